title: Ripple effect
about: >
  Fill each room of n cells with the numbers 1 to n. Two equal numbers in a row or column have at
  least that many cells between them.

parameters:
  clues:
    type: grid
    about: "`#` is a hole in the grid"
    blank: [".", "-", "?"]
    marks: [numbers, "#"]
    goes_with: rooms
    default: |
      . . 3 . 4
      1 . . . .
      3 . . . .
      . . . . .
      . . . 5 .
  rooms:
    type: grid
    about: cells with the same mark make a room
    goes_with: clues
    default: |
      a b b b b
      a b c c c
      d d d c c
      e f d g g
      e f g g g

board: clues

define:
  holes: find(clues, "#")
  field: cells - holes
  size(c): len(region(rooms, c) - holes)
  largest: max(size(c) for c in cells)
  digits(line): (digit[c] if c in field else 0 for c in line)

needs:
  a room is in one piece, so two rooms have two marks: all(connected(room - holes) for room in regions(rooms))
  the rooms cover the clues' grid exactly: find(rooms) == cells and height(rooms) * width(rooms) == len(cells)

variables:
  digit:
    over: c in field
    domain: 1..size(c)
    given: clues

constraints:
  a room of n cells holds 1 to n:
    for: room in regions(rooms)
    require: all_different(digit[room - holes])
  a number does not come again within that many cells:
    for: line in rows + columns, n in 1..largest
    require: spaced((x == n for x in digits(line)), n)

show:
  holes: {at: holes, fill: black}
  rooms: {for: room in regions(rooms), at: room - holes, outline: bold}
  digits:
    for: c in field
    at: c
    text: digit[c]

generate:
  rooms:
    sizes: [1, 2, 3, 3, 4, 4, 5, 5]

link:
  name: [ripple, hakyukoka]
  body: [{borders: rooms, strays: true}, {hex: clues}, {bits: clues, codes: {1: "#"}}]

expect:
  - unique: true
