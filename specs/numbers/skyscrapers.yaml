title: Skyscrapers
about: >
  Build a tower 1 to n floors high in each cell of an n x n city, so that no row or column repeats
  a height. A number outside says how many towers are seen from there: a tower hides the lower
  ones behind it.

parameters:
  clues:
    type: grid
    about: the city with its rim, so n + 2 cells each way; a number inside is a known height
    blank: [".", "-", "0"]
    marks: [numbers]
    default: |
      . . 3 2 . . .
      2 . . . . . 1
      3 . . . . . 2
      . . . . . . .
      2 . . . . . .
      . . . . . . 3
      . . . 2 . 4 .

board: clues

define:
  n: len(rows) - 2
  city: c for c in cells if len(neighbours(c)) == 4
  rim: c for c in cells if len(neighbours(c)) == 3
  view(c): attacks(rook, c, city)
  seen(c): count(all(height[a] < height[b] for a in view(c)[1..i - 1]) for i, b in enumerate(view(c)))

needs:
  the grid is square: len(rows) == len(columns)
  no clue is in a corner: all(c in city + rim for c in find(clues))

variables:
  height: {over: city, domain: 1..n, given: clues}

constraints:
  a row or column repeats no height:
    for: line in rows + columns
    require: all_different(height[c] for c in line if c in city)
  a number outside counts the towers in view:
    for: c in rim
    if: clues[c] != none
    require: seen(c) == clues[c]

style: rim
show:
  city: {at: city, outline: bold}
  clues:
    for: c in rim
    at: c
    text: clues[c]
  heights:
    for: c in city
    at: c
    text: height[c]

generate:
  clues:
    for: c in rim
    clue: seen(c)

link:
  name: [skyscrapers, skyscraper, building]
  body: {rim: clues, codes: {"?": "."}}

expect:
  - unique: true
