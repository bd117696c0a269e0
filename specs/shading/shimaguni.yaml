title: Shimaguni
about: >
  Shade one island in each room. A number is the size of its room's island. Islands share no side,
  and those of rooms that share a border differ in size.

parameters:
  clues:
    type: grid
    about: a room's number may stand in any of its cells
    blank: [".", "-", "?"]
    marks: [numbers]
    goes_with: rooms
    default: |
      5 . . . . .
      . . . . . .
      . . . . . .
      . . . . . .
      . . . . . .
      . . . 2 . .
  rooms:
    type: grid
    about: cells with the same mark make a room
    goes_with: clues
    default: |
      a a a b b c
      a a a b b c
      d d d b b c
      e e d b f c
      e g g f f f
      e g g h h h

board: clues

define:
  borders: ([a, b] for a, b in windows(1, 2) + windows(2, 1) if rooms[a] != rooms[b])
  size(room): count(shaded[room])

needs:
  a room is in one piece, so two rooms have two marks: all(connected(room) for room in regions(rooms))
  the rooms cover the clues' grid exactly: find(rooms) == cells and height(rooms) * width(rooms) == len(cells)

variables:
  shaded: {over: cells, domain: bool}

constraints:
  a room has one island:
    for: room in regions(rooms)
    require: any(shaded[room]) and connected(c for c in room if shaded[c])
  a number is the size of its island:
    for: c in find(clues)
    require: size(region(rooms, c)) == clues[c]
  islands do not touch:
    for: pair in borders
    require: not all(shaded[pair])
  islands of neighbouring rooms differ in size:
    for: room, neighbour in distinct([region(rooms, a), region(rooms, b)] for a, b in borders)
    require: size(room) != size(neighbour)

show:
  rooms: {for: room in regions(rooms), at: room, outline: bold}
  shading:
    at: c for c in cells if shaded[c]
    fill: grey
  numbers:
    for: c in find(clues)
    at: c
    text: clues[c]

generate:
  rooms: {sizes: 3..8}
  clues:
    for: room in regions(rooms)
    clue: count(shaded[room])

link:
  name: shimaguni
  body: [{borders: rooms}, {room-numbers: clues}]

expect:
  - unique: true
