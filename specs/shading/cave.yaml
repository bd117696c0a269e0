title: Cave
about: >
  Shade some cells as walls, each joined through walls to the edge of the grid. The rest is the cave,
  which is one piece. A number is in the cave, and counts the cells that it sees along its row and
  column, itself included.

parameters:
  clues:
    type: grid
    about: "`?` is a number that is not told"
    blank: [".", "-"]
    marks: [numbers, "?"]
    default: |
      . . . . 4 .
      . . 8 . . 3
      5 . . 4 . .
      . . . . . .
      . 5 . . . .
      4 . 8 . . .

board: clues

define:
  cave: c for c in cells if not shaded[c]
  walls: c for c in cells if shaded[c]
  exits: ([c, "outside"] for c in cells if len(neighbours(c)) < 4)

variables:
  shaded: {over: cells, domain: bool}

constraints:
  the cave is one piece: connected(cave)
  every wall is joined to the edge: connected(walls + ["outside"], windows(1, 2) + windows(2, 1) + exits)
  a clue is in the cave:
    for: c in find(clues)
    require: not shaded[c]
  a number counts the cells that it sees:
    for: c in find(clues) - find(clues, "?")
    require: 1 + len(seen(c, cave)) == clues[c]

show:
  walls: {at: walls, fill: grey}
  numbers:
    for: c in find(clues)
    at: c
    text: clues[c]

generate:
  clues:
    for: c in cells
    if: not shaded[c]
    clue: 1 + len(seen(c, cave))

link:
  name: [cave, bag]
  body: {hex: clues}

expect:
  - unique: true
  # One for each of the 213 loops on the grid's lines, and one with no cave.
  - with: {clues: [[., ., .], [., ., .], [., ., .]]}
    count: 214
