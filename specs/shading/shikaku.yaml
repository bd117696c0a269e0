title: Shikaku
about: Cut the grid into rectangles. Each holds one number, which is its area.

parameters:
  clues:
    type: grid
    about: "`?` is a number that is not told"
    blank: [".", "-"]
    marks: [numbers, "?"]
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
  widths(k, h): 1..len(columns) if clues[k] == "?" else [clues[k] // h] if clues[k] % h == 0 else []
  heights(k): 1..len(rows) if clues[k] == "?" else 1..min(len(rows), clues[k])
  blocks(k): w for h in heights(k) for wide in widths(k, h) for w in windows(h, wide, k)
  options(k): w for w in blocks(k) if len(w - numbers) == len(w) - 1   # with no other number
  claims: distinct([c, k] for k in numbers for block in options(k) for c in block)

needs:
  a number is at least 1: all(clues[k] > 0 for k in numbers - find(clues, "?"))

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

generate:
  clues:
    aside: max(len(cells) // 5, 1)
    mark: "?"
    for: k in numbers
    clue: len(box[k])
  rectangles are small, but no single cells: {for: k in numbers, require: "1 < len(box[k]) <= 16"}

link:
  name: shikaku
  body: {hex: clues}

expect:
  - unique: true
  - {with: {clues: [[2, .], [., 2]]}, count: 2}
