theory: yard
doc: Questions about the boxes and items in a yard.
imports: [std/layout]

types:
  state: [dry, wet]

environment:
  kinds:
    box: {capacity: int, position: point}
    item: {weight: int, position: point, damp: optional(float)}
    note: {}
  pair: {score: float}
  facts:
    describes: {n: note, b: box}

predicates:
  holds:
    args: {b: box, i: item}
    when: i.weight <= b.capacity
    probability: pair(b, i).score
    features: {slack: b.capacity - i.weight}
  condition: {args: {i: item}, returns: state, probability: {wet: i.damp}}

language:
  words:
    holds: {verb: hold}
    weight: {measure: weight, more: heavy, less: light}

examples:
  - {environment: yard.json, question: "How many items are there?", expect: 3}
  - {environment: yard.json, question: "How many things are there?", expect: 6}
  - {environment: yard.json, question: "Which boxes hold an item?", expect: [crate]}
  - {environment: yard.json, question: "What is the heaviest thing?", expect: [anvil]}
  - {environment: yard.json, question: "What is wet?", expect: [rope]}
  - {environment: yard.json, question: "Which items are left of the tin?", expect: [rope, nail]}
  - {environment: yard.json, question: "What is behind the tin?", expect: [anvil]}
  - {environment: yard.json, question: "What is next to the crate?", expect: [rope]}
  - {environment: yard.json, question: "What is the rightmost item?", expect: [anvil]}
  - {environment: yard.json, question: "What is the distance between the crate and the tin?", expect: 10}
  - {environment: yard.json, form: "condition(entity('crate'))", expect: null}
