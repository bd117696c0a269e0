title: Canal view
about: >
  Shade a canal that is one piece and covers no 2 x 2 block. A number is white, and counts the shaded
  cells that run from it in straight lines along its row and column.

parameters:
  clues:
    type: grid
    about: "`?` is a number that is not told"
    blank: [".", "-"]
    marks: [numbers, "?"]
    default: |
      . . . . . 1
      . 8 . . . .
      . . 5 . . .
      7 . . . . .
      0 . . . . 1
      . . . 0 0 .

board: clues

define:
  canal: c for c in cells if shaded[c]

variables:
  shaded: {over: cells, domain: bool}

constraints:
  the canal is one piece: connected(canal)
  no 2 x 2 block is shaded:
    for: block in windows(2, 2)
    require: not all(shaded[block])
  a clue is not shaded:
    for: c in find(clues)
    require: not shaded[c]
  a number counts the canal cells that it sees:
    for: c in find(clues) - find(clues, "?")
    require: len(seen(c, canal)) == clues[c]

show:
  canal: {at: canal, fill: black}
  numbers:
    for: c in find(clues)
    at: c
    text: clues[c]

generate:
  clues:
    for: c in cells
    if: not shaded[c]
    clue: len(seen(c, canal))

link:
  name: canal
  body: {hex: clues}

expect:
  - unique: true
