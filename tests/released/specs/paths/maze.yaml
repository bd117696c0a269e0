title: Maze
about: >
  Walk from the entrance to an exit, in four directions, never entering a cell twice. In the file 0
  is free, 1 the entrance, 2 an exit, and any other mark a wall. A file with no exit is a plain 0/1
  matrix: 1 is then a wall, and `start` and `goal` give the ends.

parameters:
  maze:
    type: grid
    legend: {free: "0", entrance: "1", exit: "2", wall: other}
    default: |
      02x100
      00x00x
      0x00x0
      000x00
      0x0000
      000xx0
  start: {type: cell, about: where to start instead of the entrance}
  goal: {type: cell, about: where to end instead of an exit}

board: maze

define:
  marked: len(find(maze, exit)) > 0
  floor: find(maze, free, entrance, exit) if marked else find(maze, free)

needs:
  the maze has an exit (a 2), or else `start` and `goal` are given: marked or goal != none
  the maze has an entrance (a 1 in a maze with an exit), or else `start` is given: >
    start != none or (marked and len(find(maze, entrance)) > 0)

variables:
  route:
    path:
      through: floor
      moves: [east, south, west, north]
      from: find(maze, entrance) if start == none else start
      to: find(maze, exit) if goal == none else goal

show:
  walls:
    at: cells - floor
    fill: black
  route:
    line: route
  moves: length(route)

expect:
  - count: 8
  - {with: {maze: "0 0 1\n1 0 0\n0 0 0", start: r1c1, goal: r3c3}, count: 2}
