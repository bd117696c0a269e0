title: Travelling salesman
about: The shortest round trip through every node of a graph whose edges have weights.
extends: hamiltonian-cycle.yaml

parameters:
  network:
    about: the towns and the lengths of the roads between them
    asymmetric: true
    default:
      Ash: {Birch: 7, Cedar: 15, Fir: 9, Holly: 14}
      Birch: {Cedar: 6, Elm: 13, Fir: 10}
      Cedar: {Elm: 8, Fir: 5}
      Elm: {Fir: 12, Hazel: 11}
      Fir: {Hazel: 4, Holly: 16}
      Hazel: {Holly: 6}

define:
  directed: any(weight(network, a, b) != weight(network, b, a) for a, b in edges(network))
  distance: >
    sum(weight(network, a, after(tour, a)) for a in network) if directed else
    sum(weight(network, a, b) for a, b in edges(network) if uses(tour, a, b))

variables:
  tour:
    path:
      from: first(network) if directed else none   # a loop with a start has a direction

minimize: distance

show:
  distance: distance

expect:
  - {best: 57, count: 2}
  - {with: {network: {A: {B: 1, C: 5}, B: {A: 4, C: 1}, C: {A: 1, B: 6}}}, best: 3, count: 1}
