title: Hitori
about: >
  Shade cells so that no row or column shows a number twice. Shaded cells never share a side, and
  the others stay in one piece.

parameters:
  clues:
    type: grid
    about: an empty cell repeats nothing
    blank: [".", "-"]
    default: |
      3 4 5 2 2 3
      1 3 2 6 2 5
      4 5 3 1 3 4
      3 6 1 4 5 1
      5 1 6 3 2 2
      4 4 1 5 3 5

board: clues

define:
  # For `generate`: a Latin square, shuffled.
  side: max(len(rows), len(columns))
  order(seed): sample(1..side, side, seed)
  square(c, seed): order(seed)[(order(seed + 1)[c.row] + order(seed + 2)[c.column]) % side + 1]

needs:
  each cell holds a number or a letter:
    for: c in find(clues)
    require: clues[c] in 0..999 or clues[c] in split("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz")

variables:
  shaded: {over: cells, domain: bool}

constraints:
  a row or column shows no number twice:
    for: line in rows + columns
    require: all_different(clues[c] for c in line if clues[c] != none and not shaded[c])
  shaded cells do not touch:
    for: pair in windows(1, 2) + windows(2, 1)
    require: not all(shaded[pair])
  the white cells are one piece: connected(c for c in cells if not shaded[c])

show:
  shading:
    at: c for c in cells if shaded[c]
    fill: black
  numbers:
    for: c in cells
    if: not shaded[c]
    at: c
    text: clues[c]

generate:
  clues:
    mark: none
    for: c in cells
    choices: >
      (square(d, luck) for d in attacks(rook, c) if not shaded[d]) if shaded[c] else [square(c, luck)]
  shading any white cell could break a rule:
    for: c in cells
    require: any(shaded[within(c, 1)]) or count(shaded[around(c)]) + (len(around(c)) < 8) > 1

link:
  name: hitori
  body: {base36: clues, codes: {"?": "."}, labels: true}

expect:
  - unique: true
