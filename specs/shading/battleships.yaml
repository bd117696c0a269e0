title: Battleships
about: >
  Hide the fleet in the grid. A ship lies along a row or a column, and touches no other, even at a
  corner. A number in the margin counts the ships' cells in its line. Some cells are given.

parameters:
  clues:
    type: grid
    about: "`n`, `e`, `s` and `w` are those ends of a ship, `m` a middle, `o` a ship of one cell and `x` water"
    blank: [".", "-"]
    legend: {north: n, east: e, south: s, west: w, middle: m, single: o, water: [x, "~"]}
    marks: []
    goes_with: [down, across]
    default: |
      . . . . . .
      . . x . x .
      . . . . . .
      . . . . . .
      . . . . . .
      . . . . . .
  down: {type: list, margin: top, goes_with: clues, default: [2, 1, 2, 1, 2, 2]}
  across: {type: list, margin: left, goes_with: clues, default: [0, 1, 2, 2, 0, 5]}
  fleet:
    type: list of int
    about: how many ships there are of length 1, of length 2, and so on
    min: 0
    margin: size
    goes_with: clues
    default: [3, 2, 1]

board: clues

define:
  ships: c for c in cells if ship[c]
  goes(c, way): c + way != none and ship[c + way]
  part(c): >
    water if not ship[c]
    else middle if goes(c, north) and goes(c, south) or goes(c, east) and goes(c, west)
    else north if goes(c, south) else south if goes(c, north)
    else west if goes(c, east) else east if goes(c, west) else single

needs:
  the margins fit the grid: len(down) == len(columns) and len(across) == len(rows)

variables:
  ship: {over: cells, domain: bool}

constraints:
  ships are straight and do not touch:
    for: a, b, c, d in windows(2, 2)
    require: not (ship[a] and ship[d]) and not (ship[b] and ship[c])
  the fleet has its ships of each length:
    for: k, many in enumerate(fleet)
    require: count(len(group(c, ships)) == k for c in cells) == k * many
  there is no other ship: count(ship) == sum(k * many for k, many in enumerate(fleet))
  a number counts the ships' cells in its line:
    for: line, n in zip(columns + rows, down + across)
    if: n != none
    require: count(ship[line]) == n
  a given cell is as shown:
    for: c in find(clues)
    require: part(c) == clues[c]

show:
  ships:
    for: c in find(clues, none)
    if: ship[c]
    at: c
    piece: disc if part(c) == single else "ship"
    towards: none if part(c) in [single, middle] else part(c)
  given cells:
    for: c in find(clues)
    at: c
    piece: water if clues[c] == water else disc if clues[c] == single else "ship"
    towards: none if clues[c] in [water, single, middle] else clues[c]
  margins:
    for: line, n in zip(columns + rows, down + across)
    at: first(line)
    side: west if line in rows else north
    text: n
  the fleet:
    shapes: reversed(k for k, many in enumerate(fleet) for i in 1..many)

generate:
  clues: {for: c in cells, clue: part(c)}
  down:
    for: column in columns
    clue: count(ship[column])
  across:
    for: row in rows
    clue: count(ship[row])

link:
  name: battleship
  body:
    - margins: [down, across]
    - {hex: clues, codes: {0: x, 1: n, 2: s, 3: w, 4: e, 5: m, 6: o}}
    - fleet: fleet

expect:
  - unique: true
