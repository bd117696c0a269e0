title: A knight's shortest way through a maze
about: The fewest knight's moves from the entrance to any of the exits.
extends: knight-maze.yaml

minimize: length(route)

expect:
  - {best: 2, holds: r3c3 in route}
