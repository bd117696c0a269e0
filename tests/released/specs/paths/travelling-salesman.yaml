title: Travelling salesman
about: The shortest round trip through every node of a graph whose edges have weights.
extends: hamiltonian-cycle.yaml

parameters:
  network:
    about: the towns and the lengths of the roads between them
    default:
      Ash: {Birch: 7, Cedar: 15, Fir: 9, Holly: 14}
      Birch: {Cedar: 6, Elm: 13, Fir: 10}
      Cedar: {Elm: 8, Fir: 5}
      Elm: {Fir: 12, Hazel: 11}
      Fir: {Hazel: 4, Holly: 16}
      Hazel: {Holly: 6}

define:
  distance: sum(weight(network, a, b) for a, b in edges(network) if uses(tour, a, b))

minimize: distance

show:
  distance: distance

expect:
  - {best: 57, count: 2}
