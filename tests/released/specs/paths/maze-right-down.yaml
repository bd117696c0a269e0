title: Maze, right and down
about: In a matrix where 1 is a wall, go from the top left to the bottom right by moves right and down.

parameters:
  maze:
    type: grid
    legend: {free: "0", wall: "1"}
    default: |
      0 0 0 1 0
      1 0 0 1 1
      1 1 0 0 0
      0 0 0 1 1
      1 1 0 0 0

board: maze

variables:
  route:
    path:
      through: find(maze, free)
      moves: [east, south]
      from: first(cells)
      to: last(cells)

show:
  walls:
    at: find(maze, wall)
    fill: black
  route:
    line: route
  moves: ("right" if b == a + east else "down") for a, b in consecutive(route)

expect:
  - count: 2
    holds: length(route) == 8
