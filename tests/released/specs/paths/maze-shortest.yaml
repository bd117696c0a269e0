title: Shortest way through a maze
about: The route of `maze` that has the fewest moves.
extends: maze.yaml

minimize: length(route)

expect:
  - {best: 10, count: 2}
