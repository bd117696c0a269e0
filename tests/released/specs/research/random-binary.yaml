title: Random binary problem
about: >
  Model B. Of all pairs of n variables, a fixed share is constrained, and each such pair is
  forbidden a fixed share of its d x d pairs of values. Both are drawn by the seed, and shares are
  rounded to the nearest whole number. Raising the tightness takes the problems from easy and
  solvable, through hard, to easy and unsolvable.

parameters:
  n: {type: int, default: 20, min: 1, about: the number of variables}
  d: {type: int, default: 10, min: 1, about: the number of values of each}
  density: {type: int, default: 50, min: 0, max: 100, about: percent of pairs with a rule}
  tightness: {type: int, default: 35, min: 0, max: 100, about: percent of value pairs forbidden}
  seed: {type: int, default: 1, about: which problem of this kind}

define:
  share(percent, total): (percent * total + 50) // 100
  links: sample(pairs(1..n), share(density, n * (n - 1) // 2), seed)
  combinations: "[[a, b] for a in 1..d for b in 1..d]"
  kept: d * d - share(tightness, d * d)

variables:
  x: {over: 1..n, domain: 1..d}

constraints:
  linked variables take an allowed pair of values:
    for: i, j in links
    require: allowed([x[i], x[j]], sample(combinations, kept, [seed, i, j]))

expect:
  - {with: {n: 4, d: 3, tightness: 0}, count: 81}
  - {with: {n: 2, d: 10, density: 100, tightness: 37}, count: 63}
  - {with: {n: 4, d: 3, tightness: 100}, solvable: false}
