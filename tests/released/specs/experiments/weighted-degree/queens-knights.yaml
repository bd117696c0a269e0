title: Queens and knights
about: >
  Put n queens on a board so that none attacks another, and five knights in a ring, each a knight's
  move from the next. A knight changes colour at each move, so no ring of five exists.

parameters:
  n: {default: 8, min: 1}
  together: {default: false, about: whether a queen and a knight must be on different squares}

board: {rows: n, columns: n}

define:
  square(row, column): (row - 1) * n + column
  moves: "[[square(a.row, a.column), square(b.row, b.column)] for a in cells for b in attacks(knight, a)]"

variables:
  queen: {over: 1..n, domain: 1..n}  # for each column, its queen's row
  rider: {over: 1..5, domain: 1..n * n}  # for each knight, its square

constraints:
  no queen attacks another:
    for: a, b in pairs(1..n)
    require: queen[a] != queen[b] and abs(queen[a] - queen[b]) != b - a
  each knight is a move from the next:
    for: k in 1..5
    require: allowed([rider[k], rider[k % 5 + 1]], moves)
  no knight stands on a queen:
    for: k in 1..5, c in 1..n
    if: together
    require: rider[k] != square(queen[c], c)

expect:
  - {with: {n: 6}, solvable: false}
