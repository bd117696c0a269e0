title: Weighted degree on structured problems
about: >
  Each problem joins a large easy part to a small part that has no solution. The order dom keeps
  choosing the easy part's variables, whose domains are smaller, and refutes the hard part again
  for each of its solutions. The order dom/wdeg learns where the failures come from.

instances:
  queens and knights:
    spec: queens-knights.yaml
    vary: {n: 6..12}
  on one board:
    spec: queens-knights.yaml
    with: {together: true}
    vary: {n: 6..12}

strategies:
  dom: {var-order: dom}
  dom/wdeg: {var-order: dom/wdeg}

limits: {time: 10, nodes: 50000}
