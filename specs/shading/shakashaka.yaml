title: Shakashaka
about: >
  Blacken half of some white cells, from corner to corner, so that every white area is a rectangle,
  upright or aslant. A number counts the triangles that share a side with its cell.

parameters:
  clues:
    type: grid
    about: "`#`, `x` or `5` is a black cell with no number"
    blank: [".", "-"]
    marks: ["#", x, 0, 1, 2, 3, 4, 5]
    default: |
      . . . . . .
      . . . # . .
      . . # . . .
      . . # 0 . .
      . . . . . .
      . . 0 # . .

board: clues

define:
  open: find(clues, none)
  # Whether a cell is white along one of its sides.
  top(c): c in open and triangle[c] not in [northwest, northeast]
  left(c): c in open and triangle[c] not in [northwest, southwest]
  right(c): c in open and triangle[c] not in [northeast, southeast]
  bottom(c): c in open and triangle[c] not in [southwest, southeast]
  # Which eighths of the turn round a corner are white, clockwise from the north.
  between(a, b, c, d): ([left(b), bottom(b), top(d), left(d), right(c), top(c), bottom(a), right(a)])
  near(p, i, j): cell(p.row - i, p.column - j)
  eighths(p): between(near(p, 1, 1), near(p, 1, 0), near(p, 0, 1), near(p, 0, 0))
  # All the ways for them to make angles of a quarter, a half or a whole turn.
  patterns: ((n // bit % 2 == 1 for bit in [1, 2, 4, 8, 16, 32, 64, 128]) for n in 0..255)
  right_angled: row for row in patterns if ring_lengths(row) - [2, 4, 8] == []

variables:
  triangle: {over: open, domain: [none, northwest, northeast, southeast, southwest]}

constraints:
  a white area has only right angles:
    for: p in corners
    require: allowed(eighths(p), right_angled)
  a number counts the triangles beside it:
    for: c in find(clues, 0..4)
    require: count(triangle[d] != none for d in neighbours(c) if d in open) == clues[c]

show:
  black cells: {at: find(clues), fill: black}
  numbers:
    for: c in find(clues, 0..4)
    at: c
    text: clues[c]
  triangles:
    for: c in open
    if: triangle[c] != none
    at: c
    piece: '"triangle"'
    towards: triangle[c]

generate:
  clues:
    aside: len(cells) // 5
    for: c in find(clues)
    clue: count(triangle[d] != none for d in neighbours(c) if d in open)
    blank: "#"

link:
  name: shakashaka
  body: {counts: clues, codes: {"?": ["#", x, 5]}}

expect:
  - unique: true
  - {with: {clues: [[., .], [., .]]}, count: 2}
