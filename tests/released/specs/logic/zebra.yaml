title: Who owns the zebra?
about: >
  Five houses stand in a row, numbered from the left. Each has its own colour, and an owner with
  their own nationality, pet, drink and brand of cigarettes. Who drinks water, and who owns the zebra?

parameters:
  kinds:
    colour: [red, green, ivory, yellow, blue]
    owner: [Englishman, Spaniard, Ukrainian, Norwegian, Japanese]
    pet: [dog, snails, fox, horse, zebra]
    drink: [coffee, tea, milk, juice, water]
    brand: [Old Gold, Kools, Chesterfields, Lucky Strike, Parliaments]

define:
  things: thing for kind in kinds for thing in kinds[kind]
  beside(a, b): abs(house[a] - house[b]) == 1
  inside(h, kind): first(thing for thing in kinds[kind] if house[thing] == h)

variables:
  house: {over: things, domain: 1..5}

constraints:
  each house has one thing of each kind:
    for: kind in kinds
    require: all_different(house[kinds[kind]])
  the Englishman's house is red: house[Englishman] == house[red]
  the Spaniard has the dog: house[Spaniard] == house[dog]
  the green house drinks coffee: house[green] == house[coffee]
  the Ukrainian drinks tea: house[Ukrainian] == house[tea]
  the green house is just right of the ivory one: house[green] == house[ivory] + 1
  the snails' owner smokes Old Gold: house[snails] == house["Old Gold"]
  the yellow house smokes Kools: house[yellow] == house[Kools]
  the middle house drinks milk: house[milk] == 3
  the Norwegian has the first house: house[Norwegian] == 1
  Chesterfields are smoked beside the fox: beside(Chesterfields, fox)
  Kools are smoked beside the horse: beside(Kools, horse)
  Lucky Strike goes with juice: house["Lucky Strike"] == house[juice]
  the Japanese smokes Parliaments: house[Japanese] == house[Parliaments]
  the Norwegian lives beside the blue house: beside(Norwegian, blue)

show:
  houses: ([h] + [inside(h, kind) for kind in kinds] for h in 1..5)
  drinks water: inside(house[water], owner)
  owns the zebra: inside(house[zebra], owner)

expect:
  - unique: true
    holds: house[zebra] == house[Japanese] and house[water] == house[Norwegian]
