theory: market
doc: Traders and their goods, with a word of every kind that the English grammar has for plain facts.

types:
  kind: [trader, stall, crate, basket]
  colour: [red, green, blue]

environment:
  entity:
    kind: kind
    colour: optional(colour)
    origin: optional(string)
    weight: optional(float)
    age: optional(int)
    owner: optional(entity)
    damp: optional(float)
  facts:
    on: {x: entity, y: entity}
    beside: {x: entity, y: entity}
    supplies: {x: entity, y: entity}

predicates:
  mouldy:
    args: {x: entity}
    features:
      damp: {value: x.damp, bins: [0, 0.5, 1]}

functions:
  rotten: {args: {x: entity}, returns: bool, body: x.damp != None and mouldy(x)}

language:
  setting: [market]
  words:
    trader: {noun: [trader, merchant]}
    stall: {noun: stall}
    crate: {noun: [crate, box]}
    basket: {noun: basket}
    colour: {attribute: [colour, color]}
    origin: {attribute: origin}
    weight: {measure: weight, more: heavy, less: light, unit: kilogram}
    age: {measure: age, more: old, less: young}
    owner: {noun: owner}
    on: {preposition: [on, on top of], reverse_verb: carry}
    beside: {preposition: [beside, next to], symmetric: true}
    supplies: {verb: [supply, sell to], subject_noun: supplier, object_noun: customer}
    rotten: {adjective: [rotten, spoilt]}
    mouldy: {}

examples:
  - {environment: square.json, question: "Which crates are rotten?", form: "lambda x: rotten(x) and kind(x) == crate"}
