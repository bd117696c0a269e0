title: Thermo sudoku
about: A sudoku with thermometers. Along each one the digits rise, from the bulb to the tip.
extends: sudoku.yaml

parameters:
  clues:
    goes_with: thermometers
    default: |
      . . . . . .
      . . . . . .
      . . . . 6 .
      4 . . . . .
      . . . . . .
      . . . 2 3 .
  thermometers:
    type: list of cells
    about: the cells of each, from its bulb
    goes_with: clues
    default:
      - [r1c1, r2c1, r3c1, r3c2]
      - [r1c5, r1c4, r2c4, r2c3]
      - [r5c6, r4c6, r3c6, r3c5]
      - [r6c2, r5c2, r5c3, r5c4]

needs:
  a thermometer has no gap:
    for: tube in thermometers, a, b in consecutive(tube)
    require: b in around(a)

constraints:
  the digits rise along a thermometer:
    for: tube in thermometers
    require: increasing(digit[tube])

show:
  thermometers: {for: tube in thermometers, line: tube, colour: grey}
  bulbs:
    at: first(tube) for tube in thermometers
    piece: bulb

expect:
  - unique: true
