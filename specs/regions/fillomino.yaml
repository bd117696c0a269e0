title: Fillomino
about: >
  Cut the grid into blocks. A number is the size of its block, and a block may hold several numbers
  or none. Blocks of one size touch only at corners.

parameters:
  clues:
    type: grid
    blank: [".", "-"]
    marks: [numbers]
    default: |
      . . 6 2 . .
      . 6 6 . . .
      3 6 . 6 4 .
      1 . 2 2 3 .
      . 5 . . . .
      2 1 . . . 6
  borders:
    type: list of cells
    about: pairs of neighbouring cells with a given border between them
    default: []

board: clues

needs:
  a border lies between two neighbours:
    for: pair in borders
    require: len(pair) == 2 and last(pair) in neighbours(first(pair))

variables:
  block: {partition: cells}

constraints:
  a number is its block's size:
    for: c in find(clues)
    require: len(block[c]) == clues[c]
  blocks of one size do not touch:
    for: a, b in windows(1, 2) + windows(2, 1)
    require: block[a] == block[b] or len(block[a]) != len(block[b])
  a given border parts two blocks:
    for: a, b in borders
    require: block[a] != block[b]

style: grid
show:
  blocks: {for: r in regions(block), at: r, outline: bold}
  borders: {for: "a, b in borders", line: "first(s for s in sides(a) if s in sides(b))", colour: black}
  sizes: {for: "c in find(clues, none)", at: c, text: "len(block[c])"}
  numbers: {for: c in find(clues), at: c, text: "clues[c]"}

generate:
  clues: {for: c in cells, clue: "len(block[c])"}
  blocks are small: all(len(block[c]) <= min(9, len(rows)) for c in cells)

link:
  name: [fillomino, fillomino01]
  body: [{hex: clues, codes: {"?": "."}}, {walls: borders}]

expect:
  - unique: true
