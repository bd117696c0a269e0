title: A released study
instances:
  sizes: {spec: ../specs/pieces/queens.yaml, vary: {n: [3, 6]}}
  placed: {spec: ../specs/pieces/queens.yaml, data: placed.yaml}
strategies:
  dom: {var-order: dom}
  last: {var-order: order.py:last}
question: count
