title: Suguru
about: >
  Fill each room of n cells with the numbers 1 to n. Equal numbers never touch, even at a corner.

parameters:
  clues:
    type: grid
    about: "`#` is a hole in the grid"
    blank: [".", "-", "?"]
    marks: [numbers, "#"]
    goes_with: rooms
    default: |
      . . . . 3
      . 2 . . .
      3 . . . .
      . . . . .
      . . . . .
  rooms:
    type: grid
    about: cells with the same mark make a room
    goes_with: clues
    default: |
      a a b b b
      a a c b b
      a c c d d
      e e c d d
      e e f f f

board: clues

define:
  holes: find(clues, "#")
  field: cells - holes
  size(c): len(region(rooms, c) - holes)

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
  equal numbers do not touch:
    for: c in field, d in around(c)
    if: c < d and d in field
    require: digit[c] != digit[d]

show:
  holes: {at: holes, fill: black}
  rooms: {for: room in regions(rooms), at: room - holes, outline: bold}
  digits:
    for: c in field
    at: c
    text: digit[c]

generate:
  rooms:
    sizes: [1, 2, 3, 4, 4, 5, 5, 5, 5, 5, 5, 5, 5]

link:
  name: suguru
  body: [{borders: rooms, strays: true}, {hex: clues}, {bits: clues, codes: {1: "#"}}]

expect:
  - unique: true
