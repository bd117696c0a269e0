title: Shikaku
about: Cut the grid into rectangles. Each holds one number, which is its area.

parameters:
  clues:
    type: grid
    blank: [".", "-"]
    marks: [numbers]
    default: |
      . . . . . . 4
      . . 6 . . 4 .
      . . . . . . .
      4 . 4 . 6 . .
      . . 4 . . . .
      . . . . 2 . 4
      1 . 6 . . 4 .

board: clues

define:
  numbers: find(clues)
  blocks(k): w for h in 1..len(rows) if clues[k] % h == 0 for w in windows(h, clues[k] // h, k)
  options(k): w for w in blocks(k) if len(w - numbers) == clues[k] - 1   # with no other number
  claims: distinct([c, k] for k in numbers for block in options(k) for c in block)

needs:
  a number is at least 1: all(clues[k] > 0 for k in find(clues))

variables:
  box:
    over: k in numbers
    domain: options(k)

constraints:
  a cell is in one rectangle:
    for: c in cells
    require: count(c in box[k] for k in partners(claims, c)) == 1

show:
  rectangles:
    for: k in numbers
    at: box[k]
    outline: bold
  numbers:
    for: k in numbers
    at: k
    text: clues[k]

expect:
  - unique: true
  - {with: {clues: [[2, .], [., 2]]}, count: 2}
