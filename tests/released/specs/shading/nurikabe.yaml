title: Nurikabe
about: >
  Shade a sea around islands. Each island holds one number, which is its size, and islands touch
  only at corners. The sea is one piece, and covers no 2 x 2 block.

parameters:
  clues:
    type: grid
    blank: [".", "-"]
    marks: [numbers]
    default: |
      . . . . . .
      . . . . . .
      . . 3 . . .
      . . . . 7 .
      . . . . . .
      2 . . . . .

board: clues

define:
  islands: find(clues)
  open: c for c in cells if count(d in islands for d in [c] + neighbours(c)) < 2
  reach(k): within(k, clues[k] - 1, open)
  claims: ([c, k] for k in islands for c in reach(k))

needs:
  a number is at least 1: all(clues[k] > 0 for k in find(clues))

variables:
  sea: {over: cells, domain: bool}
  land: {over: "k in islands, c in reach(k)", domain: bool}   # whether c is part of island k

constraints:
  a cell is sea or part of one island:
    for: c in cells
    require: sea[c] + count(land[k, c] for k in partners(claims, c)) == 1
  an island holds its number and has that size:
    for: k in islands
    require: land[k, k] and count(land[k]) == clues[k]
  an island is one piece:
    for: k in islands
    require: connected(c for c in reach(k) if land[k, c])
  an island has only sea around it:
    for: k in islands, c in reach(k), d in neighbours(c)
    require: land[k, c] implies sea[d] or (d in reach(k) and land[k, d])
  the sea is one piece: connected(c for c in cells if sea[c])
  the sea has no pool:
    for: block in windows(2, 2)
    require: not all(sea[block])

show:
  sea:
    at: c for c in cells if sea[c]
    fill: black
  numbers:
    for: k in islands
    at: k
    text: clues[k]

expect:
  - unique: true
