title: ASCII maze
about: >
  The shortest route from S to E, where # is a wall and a space or a dot is free. It also reads
  Moving AI maps, whose ends are given by `start` and `goal`.

parameters:
  maze:
    type: grid
    legend: {free: [" ", ".", G], wall: ["#", "@", T, O, W], entrance: S, exit: E}
    default: |
      ###############
      #S    #       #
      # ### # ##### #
      #   # #   #   #
      ### # ### # ###
      #   #     #   #
      # ####### ### #
      #           #E#
      ###############
  start: {type: cell, about: where to start instead of S}
  goal: {type: cell, about: where to end instead of E}

board: maze

needs:
  the maze has an entrance (an S), or else `start` is given: start != none or len(find(maze, entrance)) > 0
  the maze has an exit (an E), or else `goal` is given: goal != none or len(find(maze, exit)) > 0

variables:
  route:
    path:
      through: find(maze, free, entrance, exit)
      from: find(maze, entrance) if start == none else start
      to: find(maze, exit) if goal == none else goal

minimize: length(route)

show:
  walls:
    at: find(maze, wall)
    fill: black
  route:
    line: route
  ends:
    for: c in [first(route), last(route)]
    at: c
    text: ("S" if c == first(route) else "E")
  moves: length(route)

expect:
  - {best: 34}
  - {with: {maze: "S #\n## \n  E"}, solvable: false}
