title: A knight in a maze
about: As `maze`, by a knight's moves. The knight may jump over walls, but not land on one.
extends: maze.yaml

variables:
  route:
    path:
      moves: knight

show:
  steps:
    for: number, c in enumerate(route)
    at: c
    text: number

expect:
  - {solvable: true, holds: length(route) >= 2}
  - {count: 10412, slow: true}
