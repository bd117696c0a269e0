title: Binairo
about: >
  Fill the grid with two digits. Each row and column has as many of one as of the other, and never
  three alike side by side. No two rows are the same, nor two columns.

parameters:
  clues:
    type: grid
    about: the digits are 0 and 1, or 1 and 2
    blank: [".", "-"]
    marks: [0, 1, 2]
    default: |
      . . 0 . . .
      . . . . . 0
      1 . 1 . 1 .
      . . . . . .
      . . . . . 0
      . 1 . . 1 .
  repeats: {default: false, about: "whether rows or columns may be the same, as some publishers allow"}

board: clues

needs:
  the sides are even: len(rows) % 2 == 0 and len(columns) % 2 == 0
  there are only two digits: find(clues, 0) == [] or find(clues, 2) == []

variables:
  digit:
    over: cells
    domain: 0..1 if find(clues, 2) == [] else 1..2
    given: clues

constraints:
  a line has as many of each digit:
    for: line in rows + columns
    require: count(digit[c] == 1 for c in line) == len(line) / 2
  no three in a line are alike:
    for: three in windows(1, 3) + windows(3, 1)
    require: any(digit[c] == 1 for c in three) and any(digit[c] != 1 for c in three)
  no two rows or columns are the same:
    for: lines in [rows, columns]
    require: repeats or all_different(digit[line] for line in lines)

show:
  digits:
    for: c in cells
    at: c
    text: digit[c]

expect:
  - unique: true
  - {with: {clues: [[., ., ., .], [., ., ., .], [., ., ., .], [., ., ., .]]}, count: 72}
  - {with: {clues: [[., ., ., .], [., ., ., .], [., ., ., .], [., ., ., .]], repeats: true}, count: 90}
