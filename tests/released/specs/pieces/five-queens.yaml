title: Five queens
about: Put down five queens so that every square is attacked or occupied.
extends: domination.yaml

parameters:
  pieces: {default: 5, min: 0, about: how many there are}

constraints:
  all the pieces are on the board: count(occupied) == pieces

minimize: none

expect:
  - {with: {pieces: 4}, solvable: false}
  - {with: {placed: [a1, c3]}, solvable: true}
  - {with: {placed: [d4]}, count: 412, slow: true}
