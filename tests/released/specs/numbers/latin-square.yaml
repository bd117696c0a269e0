title: Latin square
about: Fill an n x n grid with the numbers 1 to n, so that no row or column repeats one.

parameters:
  n: {default: 4, min: 1, about: "the size, unless there are clues"}
  clues:
    type: grid
    about: numbers that are in place already
    blank: [".", "-", "0"]
    marks: [numbers]

define:
  size: n if clues == none else height(clues)

board: {rows: size, columns: size}

variables:
  number: {over: cells, domain: 1..len(rows), given: clues}

constraints:
  a row repeats no number:
    for: row in rows
    require: all_different(number[row])
  a column repeats no number:
    for: column in columns
    require: all_different(number[column])

show:
  numbers:
    for: c in cells
    at: c
    text: number[c]

expect:
  - count: 576
  - {with: {n: 3}, count: 12}
  - {with: {clues: [[1, .], [., 2]]}, solvable: false}
