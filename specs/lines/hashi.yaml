title: Hashi
about: >
  Join the islands into one group by straight bridges, across or down. An island's number counts its
  bridges. Two islands share at most two, and a bridge crosses neither an island nor a bridge.

parameters:
  clues:
    type: grid
    about: "`?` is an island whose number is not told"
    blank: [".", "-"]
    marks: [1, 2, 3, 4, 5, 6, 7, 8, "?"]
    default: |
      3 . . 6 . . 3
      . . . . . 2 .
      3 . 2 . . . .
      . . . 4 . 5 .
      . . . . 1 . 3
      2 . 2 . . 1 .
      . 2 . . 5 . 4

board: clues

define:
  islands: find(clues)
  water: find(clues, none)
  ahead(c, way): last([c] + ray(c, way, water)) + way
  facing(c): (ahead(c, way) for way in [north, west, east, south]) - [none]
  links: ([a, b] for a in islands for b in facing(a) if a < b)

variables:
  bridges:
    over: a, b in links
    domain: 0..2

constraints:
  a number counts its island's bridges:
    for: a in find(clues, 1..8)
    require: sum(bridges[min(a, b), max(a, b)] for b in facing(a)) == clues[a]
  bridges do not cross:
    for: c in water
    if: len(facing(c)) == 4
    require: 0 in [bridges[ahead(c, west), ahead(c, east)], bridges[ahead(c, north), ahead(c, south)]]
  the islands are one group: connected(islands, ([a, b] for a, b in links if bridges[a, b] > 0))

style: lattice
show:
  bridges:
    for: a, b in links
    line: [a, b]
    times: bridges[a, b]
  islands:
    for: c in islands
    at: c
    piece: circle
    text: clues[c]

generate:
  clues:
    aside: max(len(cells) // 4, 2)
    mark: "?"
    for: a in islands
    clue: sum(bridges[min(a, b), max(a, b)] for b in facing(a))

link:
  name: [hashi, hashikake, bridges]
  body: {hex: clues}

expect:
  - unique: true
  - {with: {clues: [[3, ., 3], [., ., .], [3, ., 3]]}, count: 2}
  - {with: {clues: [[1, ., 1], [., ., .], [1, ., 1]]}, solvable: false}
