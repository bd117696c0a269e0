title: Knights and knaves
about: >
  On this island a knight always tells the truth, and a knave always lies. Five islanders each say
  one thing. Who is what?

parameters:
  people: [Ada, Ben, Cleo, Dov, Eve]

define:
  says(person, claim): kind[person] == knight iff claim
  knights: count(kind[person] == knight for person in people)

variables:
  kind: {over: people, domain: [knight, knave]}

constraints:
  Ada says that Ben and Cleo are of one kind: says(Ada, kind[Ben] == kind[Cleo])
  Ben says that just two of the five are knights: says(Ben, knights == 2)
  Cleo says that Ada or Dov is a knight: says(Cleo, knight in [kind[Ada], kind[Dov]])
  Dov says that if he is a knight, so is Eve: says(Dov, kind[Dov] == knight implies kind[Eve] == knight)
  Eve says that Ben is a knave: says(Eve, kind[Ben] == knave)

show:
  islanders: kind

expect:
  - unique: true
    holds: kind == [knave, knave, knight, knight, knight]
