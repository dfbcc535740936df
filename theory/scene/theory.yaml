theory: scene
doc: Which objects in a scene does a description pick out?

environment:
  entity:
    features: vector
  pair:
    features: vector

predicates:
  category:
    doc: Whether a word, such as a noun or a colour, is true of an object.
    family: true
    args: {x: entity}
    features:
      input: x.features
      bias: 1
    global_features:
      size: {template: size, up_to: 4}
  relation:
    doc: Whether a word, such as a preposition, holds between two objects.
    family: true
    args: {x: entity, y: entity}
    features:
      input: pair(x, y).features
      bias: 1
      same: x == y
    global_features:
      size: {template: size, up_to: 4}

functions:
  called:
    doc: True of no object if the scene lacks the name.
    args: {x: entity, name: string}
    returns: bool
    body: words(x.name) == words(name)

denotation_features:
  size: {template: size, up_to: 4}

language:
  setting: [scene, room]
  mentions: [] # the objects' ids may give their classes away
  words: # those of the desks that the embedded model knows; training adds any other that its labels have
    category: {noun: [cup, lamp, book, plant, desk], adjective: [red, green, blue]}
    relation['left']: {preposition: [to the left of, on the left of, left of]}
    relation['right']: {preposition: [to the right of, on the right of, right of]}
    relation['on']: {preposition: ["on", on top of], verb: ["(sit | stand | lie | rest) on"]}

training:
  composition: false
  average: false # the mean of the weights is too unsure of its answers here
  without: [global]
  presets:
    paper:
      composition: false
      skip_certain_forms: true
      without: [denotation, category.bias, relation.bias, relation.same]
    kk2013: # Krishnamurthy and Kollar's model, on the paper preset's features and search
      baseline: kk2013
      grammar: false
      decline: false
      parse_beam: 100
      form_margin: 0
      skip_certain_forms: true
      skip_cost: 0
      share: false
      certain: 0
      standardise: false
      optimiser: sgd
      batch: 1
      rate: 1
      vector_rate: 1
      clip: 1
      epochs: 10
      average: true
      without: [category.bias, relation.bias, relation.same]

model: scene.model

examples:
  - {environment: desk.json, question: the red cup to the left of the lamp, expect: [object 1]}
  - {environment: desk.json, question: the things on the desk, expect: [object 1, object 2, object 3, object 4]}
  - {environment: desk.json, question: a blue book, form: "lambda x: category['blue'](x) and category['book'](x)"}
  - {environment: desk.json, question: which cups are not red, expect: [object 4]}
  - {environment: desk.json, question: how many books are on the desk, expect: 1}
  - {environment: desk.json, question: is the lamp red, expect: false}
  - {environment: desk.json, question: the purple cup, declined: true}
  - {environment: desk.json, form: "category['cup']", expect: [object 1, object 4]}
  - {environment: desk.json, form: "lambda x: called(x, 'no such thing')", expect: []}
