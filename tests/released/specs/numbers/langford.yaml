title: Langford pairs
about: >
  Put two each of the numbers 1 to n in a row, with one number between the 1s, two between the 2s,
  and so on. A row and its reverse count as one.

parameters:
  n: {default: 7, min: 1}

define:
  right(k): left[k] + k + 1

variables:
  left: {over: k in 1..n, domain: 1..2 * n - k - 1}   # the place of the first k

constraints:
  a place holds one number: all_different(left + [right(k) for k in 1..n])
  the 1s are nearer the left end than the right: left[1] < n

show:
  row: first(k for k in 1..n if place in [left[k], right(k)]) for place in 1..2 * n

expect:
  - count: 26
  - {with: {n: 4}, unique: true}
  - {with: {n: 5}, solvable: false}
  - {with: {n: 8}, count: 150, slow: true}
