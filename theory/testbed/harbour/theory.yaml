theory: harbour
doc: Questions about the boats in a harbour.

types:
  colour_name: [red, blue, white, dark_green]
  sort: [yacht, tug, ferry, pier, sailor]

environment:
  entity:
    sort: sort
    colour: optional(colour_name)
    length: optional(float)
    age: int
    x: float
    owner: optional(entity)
    rust: float
  facts:
    tows: {x: entity, y: entity}
    moored_at: {x: entity, y: entity}
    knows: {x: entity, y: entity}

predicates:
  damaged:
    args: {x: entity}
    features: {bias: 1, rust: x.rust}

functions:
  kind: {args: {x: entity}, returns: sort, body: x.sort}
  boat:
    doc: A boat is anything here that floats.
    args: {x: entity}
    returns: bool
    body: x.sort in [yacht, tug, ferry]
  left_of: {args: {x: entity, y: entity}, returns: bool, body: boat(x) and boat(y) and x.x < y.x}
  next_to: {args: {x: entity, y: entity}, returns: bool, body: boat(x) and boat(y) and abs(x.x - y.x) == 1}
  fleet: {args: {x: entity}, returns: set(entity), body: "[y for y in entities if y.owner == x]"}

# The functions with no entry here get their words from their names.
language:
  setting: [harbour]
  words:
    boat: {noun: [boat, vessel, ship]}
    sailor: {noun: [sailor, person]}
    kind: {attribute: [kind, type]}
    colour: {attribute: [colour, color]}
    length: {measure: [length, size], more: [long, big, large], less: [short, small], unit: [metre, meter]}
    age: {measure: age, more: old, less: [young, new], unit: year}
    owner: {noun: owner}
    fleet: {verb: [own, have], noun: boat}
    tows: {verb: [tow, pull]}
    moored_at: {preposition: [moored at, at, tied to]}
    knows: {verb: know, symmetric: true, subject_noun: friend}
    left_of: {preposition: [left of, to the left of], reverse_preposition: [right of, to the right of]}

examples:
  - {environment: harbour.json, question: "Which boats are red?", expect: [Ada, Bess]}
