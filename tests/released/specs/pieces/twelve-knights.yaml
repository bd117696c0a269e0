title: Twelve knights
about: Put down twelve knights so that every square is attacked or occupied.
extends: five-queens.yaml

parameters:
  piece: knight
  pieces: 12

expect:
  - count: 2
  - {with: {placed: [a1]}, solvable: false}
