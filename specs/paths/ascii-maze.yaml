title: ASCII maze
about: >
  The shortest route from S to E, or from A to B, where # is a wall and a space or a dot is free. G
  will do for E. It also reads mazes with thin walls (+--+), and Moving AI maps, whose ends are given
  by `start` and `goal`.

parameters:
  maze:
    type: grid
    legend:
      free: [" ", "."]
      wall: ["#", "@", "\u2588", T, O, W]
      entrance: [S, A]
      exit: [E, B]
      spare_exit: G
      water: "~"
    marks: []
    walls: true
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

define:
  exits: find(maze, exit) if len(find(maze, exit)) > 0 else find(maze, spare_exit)
  afloat: start != none and maze[start] == water
  floor: find(maze, water) if afloat else find(maze, free, entrance, exit, spare_exit)
  stranded: goal != none and maze[goal] != wall and goal not in floor

needs:
  the maze has an entrance (an S), or else `start` is given: start != none or len(find(maze, entrance)) > 0
  the maze has an exit (an E), or else `goal` is given: goal != none or len(exits) > 0

variables:
  route:
    path:
      through: cells if stranded else floor
      walls: walls(maze)
      from: find(maze, entrance) if start == none else start
      to: exits if goal == none else goal

constraints:
  water joins only water: not stranded

minimize: length(route)

show:
  walls:
    at: find(maze, wall)
    fill: black
  water:
    at: find(maze, water)
    fill: blue
  thin walls:
    for: wall in walls(maze)
    line: wall
    colour: black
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
