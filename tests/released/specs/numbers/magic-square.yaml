title: Magic square
about: >
  Write the numbers 1 to n x n in a square, so that every row, every column and both long diagonals
  have the same sum. Turned and flipped squares count as different.

parameters:
  n: {default: 4, min: 1, about: "the size, unless there are clues"}
  clues: {type: grid, blank: [".", "-"], marks: [numbers], about: numbers that are in place already}

define:
  size: n if clues == none else height(clues)
  magic: sum(1..len(cells)) // len(rows)

board: {rows: size, columns: size}

variables:
  number: {over: cells, domain: 1..len(cells), given: clues}

constraints:
  each number is used once: all_different(number)
  every line has the magic sum:
    for: line in rows + columns + diagonals
    require: sum(number[line]) == magic

show:
  numbers:
    for: c in cells
    at: c
    text: number[c]
  each line adds up to: magic

expect:
  - {count: 7040, slow: true}
  - {with: {n: 3}, count: 8, holds: "number[r2c2] == 5"}
  - {with: {n: 2}, solvable: false}
