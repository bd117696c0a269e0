title: Queens
about: Put n queens on an n x n board so that none attacks another.

parameters:
  n: {default: 8, min: 1}
  placed: {type: cells, default: [], about: queens that are put down first}

board: {rows: n, columns: n}

variables:
  queen: {over: 1..n, domain: 1..n}  # for each column, its queen's row

constraints:
  each row has one queen: all_different(queen)
  no rising diagonal has two: all_different(queen[c] + c for c in 1..n)
  no falling diagonal has two: all_different(queen[c] - c for c in 1..n)
  a placed queen stays:
    for: square in placed
    require: queen[square.column] == square.row

show:
  queens:
    for: c in 1..n
    at: cell(queen[c], c)
    piece: queen

expect:
  - count: 92
  - {with: {n: 3}, solvable: false}
  - {with: {placed: [a1]}, count: 4}
  - {with: {placed: [a4]}, count: 18}
