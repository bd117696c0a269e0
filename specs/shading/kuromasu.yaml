title: Kuromasu
about: >
  Shade some cells, no two side by side, so that the white cells are one piece. A number is white,
  and counts the white cells that it sees along its row and column, itself included.

parameters:
  clues:
    type: grid
    about: "`?` is a number that is not told"
    blank: [".", "-"]
    marks: [numbers, "?"]
    default: |
      4  .  .  2  .  .
      .  11 .  .  9  .
      .  .  .  .  .  .
      .  .  .  .  5  .
      .  .  .  .  .  .
      .  .  .  4  .  .

board: clues

define:
  white: c for c in cells if not shaded[c]

variables:
  shaded: {over: cells, domain: bool}

constraints:
  shaded cells do not touch:
    for: pair in windows(1, 2) + windows(2, 1)
    require: not all(shaded[pair])
  the white cells are one piece: connected(white)
  a clue is not shaded:
    for: c in find(clues)
    require: not shaded[c]
  a number counts the cells that it sees:
    for: c in find(clues) - find(clues, "?")
    require: 1 + len(seen(c, white)) == clues[c]

show:
  shading:
    at: c for c in cells if shaded[c]
    fill: black
  circles:
    for: c in find(clues)
    at: c
    piece: circle
    text: none if clues[c] == "?" else clues[c]

generate:
  clues:
    for: c in cells
    if: not shaded[c]
    clue: 1 + len(seen(c, white))

link:
  name: kurodoko
  body: {hex: clues}

expect:
  - unique: true
