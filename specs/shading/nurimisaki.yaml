title: Nurimisaki
about: >
  Shade some cells, so that the white cells are one piece and no 2 x 2 block is of one colour. The
  circles mark all the capes, which are white cells with exactly one white neighbour. A number counts
  the white cells that it sees in a straight line, itself included.

parameters:
  clues:
    type: grid
    about: "`?` is a circle with no number"
    blank: [".", "-"]
    marks: [numbers, "?"]
    default: |
      . . 2 . ? .
      . . . . . .
      . . . . ? .
      . . . . . .
      . . . . . .
      . 3 . ? . 2

board: clues

define:
  white: c for c in cells if not shaded[c]
  is_cape(c): not shaded[c] and count(not shaded[d] for d in neighbours(c)) == 1

variables:
  shaded: {over: cells, domain: bool}

constraints:
  the white cells are one piece: connected(white)
  no 2 x 2 block is of one colour:
    for: block in windows(2, 2)
    require: any(shaded[block]) and not all(shaded[block])
  the capes are the circles:
    for: c in cells
    require: is_cape(c) iff clues[c] != none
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
    aside: len(cells) // 8
    for: c in find(clues)
    clue: 1 + len(seen(c, white))
    blank: "?"

link:
  name: nurimisaki
  body: {hex: clues}

expect:
  - unique: true
