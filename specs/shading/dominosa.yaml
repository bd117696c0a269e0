title: Dominosa
about: >
  The grid is a full set of dominoes, laid without their outlines. Find them: each pair of numbers,
  the doubles too, comes exactly once.

parameters:
  clues:
    type: grid
    marks: [numbers]
    default: |
      1 0 2 0 0
      1 1 1 0 0
      3 3 3 2 3
      3 2 2 2 1

board: clues

define:
  numbers: min(clues[cells])..max(clues[cells])
  kinds: ([[min(clues[pair]), max(clues[pair])], pair] for pair in windows(1, 2) + windows(2, 1))
  # For `generate`: a set is shuffled, and dealt to the dominoes of the hidden solution.
  tiling: pair for pair in windows(1, 2) + windows(2, 1) if laid[pair]
  top: min(len(rows), len(columns)) - 1
  set(seed): sample([a, b], 2, [a, b, seed]) for a in 0..top for b in a..top
  dealt(seed): zip(tiling, sample(set(seed), len(set(seed)), [tiling, seed]))

needs:
  every cell has a number: find(clues) == cells
  the grid is as large as a full set: len(cells) == len(numbers) * (len(numbers) + 1)

variables:
  laid:
    over: windows(1, 2) + windows(2, 1)
    domain: bool

constraints:
  a cell is in one domino:
    for: c in cells
    require: count(laid[pair] for pair in windows(1, 2, c) + windows(2, 1, c)) == 1
  each domino comes once:
    for: a in numbers, b in a..last(numbers)
    require: count(laid[pair] for pair in partners(kinds, [a, b])) == 1

show:
  numbers:
    for: c in cells
    at: c
    text: clues[c]
  dominoes:
    for: pair in windows(1, 2) + windows(2, 1)
    if: laid[pair]
    at: pair
    outline: bold

generate:
  clues:
    mark: none
    for: c in cells
    clue: first(ends[position(pair, c)] for pair, ends in dealt(luck) if c in pair)

expect:
  - unique: true
  - {with: {clues: [[0, 0, 1], [0, 1, 1]]}, count: 3}
