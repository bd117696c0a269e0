title: Easy, hard, easy
about: >
  Random binary problems are easy while their rules are loose, and easy again once the rules are
  tight. The hard ones lie where about half of the problems have a solution.

instances:
  random:
    spec: random-binary
    with: {n: 28, d: 10, density: 50}
    vary:
      tightness: [16, 20, 24, 27, 29, 31, 34, 38, 42]
      seed: 1..9

strategies:
  dom: {var-order: dom}
  dom/wdeg: {var-order: dom/wdeg}

limits: {time: 10}
