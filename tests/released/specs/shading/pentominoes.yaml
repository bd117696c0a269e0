title: Pentominoes
about: >
  Fill a tray with the pieces, using each once. A piece may be turned and flipped. Turned and
  flipped trays count as different.

parameters:
  height: {default: 5, min: 1}
  width: {default: 12, min: 1}
  tray:
    type: grid
    about: a tray of any shape, in place of `height` and `width`; `#` is outside it
    blank: [".", "-"]
    marks: ["#"]
  pieces: {type: list of word, default: [F, I, L, N, P, T, U, V, W, X, Y, Z]}
  shapes:
    type: map of grid
    default:
      F: [[., F, F], [F, F, .], [., F, .]]
      I: [[I, I, I, I, I]]
      L: [[L, L, L, L], [L, ., ., .]]
      N: [[N, N, N, .], [., ., N, N]]
      P: [[P, P, P], [P, P, .]]
      T: [[T, T, T], [., T, .], [., T, .]]
      U: [[U, ., U], [U, U, U]]
      V: [[V, ., .], [V, ., .], [V, V, V]]
      W: [[W, ., .], [W, W, .], [., W, W]]
      X: [[., X, .], [X, X, X], [., X, .]]
      Y: [[Y, Y, Y, Y], [., Y, ., .]]
      Z: [[Z, Z, .], [., Z, .], [., Z, Z]]

board:
  rows: height if tray == none else height(tray)
  columns: width if tray == none else width(tray)

define:
  inside: cells if tray == none else find(tray, none)
  spots(p): spot for spot in placements(find(shapes[p])) if all(c in inside for c in spot)

needs:
  every piece has a shape: all(p in shapes for p in pieces)
  no piece is listed twice: all_different(pieces)

variables:
  place:
    over: p in pieces
    domain: spots(p)

constraints:
  a cell is covered once:
    for: c in inside
    require: count(c in place[p] for p in pieces) == 1

show:
  pieces:
    for: p in pieces
    at: place[p]
    fill: p
    outline: bold

expect:
  - {with: {height: 3, width: 5, pieces: [P, U, V]}, count: 4}
  - {solvable: true, slow: true}
