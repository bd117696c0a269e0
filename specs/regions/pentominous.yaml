title: Pentominous
about: >
  Cut the grid into pentominoes, so that two of one shape, however turned or flipped, touch only at
  corners. A letter names the shape of its pentomino.

parameters:
  clues:
    type: grid
    about: "`#` is a hole in the grid"
    blank: [".", "-"]
    marks: [F, I, L, N, P, T, U, V, W, X, Y, Z, "#", "?"]
    default: |
      . . . . .
      . . V . L
      . . . P .
      . . . . .
      L . . . .
  borders:
    type: list of cells
    about: pairs of neighbouring cells with a given border between them
    default: []
  shapes:
    type: map of grid
    default:
      F: [.xx, xx., .x.]
      I: [xxxxx]
      L: [xxxx, x...]
      N: [xxx., ..xx]
      P: [xxx, xx.]
      T: [xxx, .x., .x.]
      U: [xxx, x.x]
      V: [xxx, x.., x..]
      W: [xx., .xx, ..x]
      X: [.x., xxx, .x.]
      Y: [xxxx, .x..]
      Z: [xx., .x., .xx]

board: clues

define:
  field: cells - find(clues, "#")
  shape(letter): find(shapes[letter])

needs:
  a border lies between two neighbours:
    for: pair in borders
    require: len(pair) == 2 and last(pair) in neighbours(first(pair))

variables:
  piece: {partition: field}

constraints:
  a piece has five cells:
    for: c in field
    require: len(piece[c]) == 5
  pieces of one shape do not touch:
    for: a, b in windows(1, 2) + windows(2, 1)
    if: a in field and b in field
    require: piece[a] == piece[b] or not same_shape(piece[a], piece[b])
  a letter names its piece:
    for: c in find(clues)
    if: clues[c] in shapes
    require: same_shape(piece[c], shape(clues[c]))
  a given border parts two pieces:
    for: a, b in borders
    if: a in field and b in field
    require: piece[a] != piece[b]

style: grid
show:
  holes: {at: cells - field, fill: black}
  pieces: {for: r in regions(piece), at: r, outline: bold}
  borders: {for: "a, b in borders", line: "first(s for s in sides(a) if s in sides(b))", colour: black}
  letters: {for: c in field, at: c, text: "clues[c]"}

generate:
  clues:
    for: c in field
    clue: first(letter for letter in shapes if same_shape(piece[c], shape(letter)))

link:
  name: pentominous
  body:
    - hex: clues
      codes: {0: F, 1: I, 2: L, 3: N, 4: P, 5: T, 6: U, 7: V, 8: W, 9: X, 10: Y, 11: Z, 12: "#"}
    - walls: borders

expect:
  - {unique: true, slow: true}
  - {with: {clues: [....., .....]}, solvable: false}
