title: Eight bishops
about: Put down eight bishops so that every square is attacked or occupied.
extends: five-queens.yaml

parameters:
  piece: bishop
  pieces: 8

expect:
  - {with: {placed: [d1, d2, d3]}, count: 64}
  - {with: {placed: [a1, b1, c1]}, solvable: false}
