title: Hamiltonian cycle
about: Go along the edges of a graph through every node once, and come back.

parameters:
  network:
    type: graph
    about: by default the corners of a cube
    default:
      A: [B, D, E]
      B: [C, F]
      C: [D, G]
      D: [H]
      E: [F, H]
      F: [G]
      G: [H]

variables:
  tour:
    path: {through: network, visits: all, closed: true}

show:
  cycle:
    line: tour
  order: tour

expect:
  - count: 6
  - {with: {network: {A: [X, Y, Z], B: [X, Y, Z]}}, solvable: false}
