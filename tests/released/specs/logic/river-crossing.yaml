title: River crossing
about: >
  A farmer must ferry some goods over a river in the fewest trips. The boat takes the farmer and up
  to `seats` of the goods. Two foes may not be left on a bank without the farmer.

parameters:
  goods: [wolf, goat, cabbage]
  foes: {type: list of list, default: [[wolf, goat], [goat, cabbage]]}
  seats: {default: 1, min: 0}

define:
  longest: 2 * len(goods) + 1   # if there is a plan at all, there is one this short
  farmer(t): far if t % 2 == 1 or t > trips else near
  cargo(t): g for g in goods if bank[t, g] != bank[t - 1, g]

needs:
  foes are pairs of goods: all(len(pair) == 2 and len(pair - goods) == 0 for pair in foes)

variables:
  trips: {domain: t for t in 1..longest if t % 2 == 1}
  bank:   # where each thing is after t trips
    over: t in 0..longest, g in goods
    domain: [near, far]

constraints:
  everything starts on the near bank: all(bank[0, g] == near for g in goods)
  everything ends on the far bank:
    for: t in 1..longest, g in goods
    require: t >= trips implies bank[t, g] == far
  goods move only with the farmer:
    for: t in 1..longest, g in cargo(t)
    require: bank[t, g] == farmer(t)
  the boat is not overloaded: all(len(cargo(t)) <= seats for t in 1..longest)
  foes are never left alone:
    for: t in 1..longest, a, b in foes
    require: bank[t, a] == bank[t, b] implies bank[t, a] == farmer(t)

minimize: trips

show:
  trips: ([t, "over" if t % 2 == 1 else "back", cargo(t)] for t in 1..trips)

expect:
  - {best: 7, count: 2}
  - {with: {seats: 2}, best: 3}
  - with: {foes: [[wolf, goat], [goat, cabbage], [wolf, cabbage]]}
    solvable: false
