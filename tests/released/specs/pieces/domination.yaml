title: Domination
about: >
  Cover an n x n board with the fewest pieces of one kind. A square is covered when a piece attacks
  it or stands on it. With `guarded`, only an attack counts. Attacks pass through other pieces.

parameters:
  piece: {default: queen, options: [king, queen, rook, bishop, knight]}
  n: {default: 8, min: 1}
  guarded: {default: false, about: whether the occupied squares must be attacked too}
  placed: {type: cells, default: [], about: pieces that are put down first}

board: {rows: n, columns: n}

variables:
  occupied: {over: cells, domain: bool}

constraints:
  every square is covered:
    for: square in cells
    require: any(occupied[attacks(piece, square)]) or (occupied[square] and not guarded)
  a placed piece stays:
    for: square in placed
    require: occupied[square]

minimize: count(occupied)

show:
  pieces:
    for: square in cells
    if: occupied[square]
    at: square
    piece: piece

expect:
  - best: 5
  - {with: {piece: bishop}, best: 8}
  - {with: {piece: knight}, best: 12}
  - {with: {piece: king}, best: 9}
  - {with: {piece: knight, guarded: true}, best: 14}
