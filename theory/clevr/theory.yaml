theory: clevr
doc: Questions about simple shapes on a table, as they are or as a detector sees them.

types:
  hue: [gray, red, blue, green, brown, purple, cyan, yellow]
  solid: [cube, sphere, cylinder]
  stuff: [rubber, metal]
  bulk: [small, large]
  aspect: [of_color, of_shape, of_material, of_size]
  axis: [across, toward]

environment:
  entity:
    seen_color: hue
    seen_shape: solid
    seen_material: stuff
    seen_size: bulk
    rightward: float               # its place, to the right
    forward: float                 # and toward the camera
    confidence: optional(float)    # the detector's, if it was detected; otherwise all is certain

# Each starts from the detector's confidence, which training then calibrates.
predicates:
  genuine:
    doc: Whether a detection is an object of its own, and not a second sighting of one.
    args: {x: entity}
    probability: 1 - doubt(x) / 2
    features:
      bias: 1
      doubt: log(doubt(x)) / 4
      doubled: any([apart(x, y) < 0.8 and doubt(y) < doubt(x) for y in entities])
  misread:
    args: {x: entity, what: aspect}
    probability: doubt(x) / 8
    features:
      bias: 1
      doubt: log(doubt(x)) / 4
      aspect: {key: what}
  instead_color: {args: {x: entity}, returns: hue, features: {bias: 1}}
  instead_shape: {args: {x: entity}, returns: solid, features: {bias: 1}}
  swapped:
    doc: Whether x, which seems further along an axis than y, is not.
    args: {x: entity, y: entity, along: axis}
    probability: 1 / (1 + exp(12 * min(abs(lead(x, y, along)), 2)))
    features:
      bias: 1
      lead: abs(lead(x, y, along))
      axis: {key: along}
      itself: x == y
      doubt: log(doubt(x) + doubt(y)) / 4

functions:
  detected: {args: {x: entity}, returns: bool, helper: true, body: x.confidence != None}
  doubt: {args: {x: entity}, returns: float, helper: true, body: 1.005 - x.confidence if detected(x) else 0.005}
  lead:
    args: {x: entity, y: entity, along: axis}
    returns: float
    helper: true
    body: x.rightward - y.rightward if along == across else x.forward - y.forward
  apart:
    args: {x: entity, y: entity}
    returns: float
    helper: true
    body: sqrt(lead(x, y, across) * lead(x, y, across) + lead(x, y, toward) * lead(x, y, toward))
  wrong:
    args: {x: entity, what: aspect}
    returns: bool
    helper: true
    body: detected(x) and misread(x, what)
  further:
    args: {x: entity, y: entity, along: axis}
    returns: bool
    helper: true
    body: |
      if x == y or not thing(x) or not thing(y):
          return False
      gap = lead(x, y, along)
      if not detected(x) and not detected(y) or abs(gap) > 1:
          return gap > 0
      not swapped(x, y, along) if gap > 0 else swapped(y, x, along)

  thing: {args: {x: entity}, returns: bool, body: not detected(x) or genuine(x)}
  color: {args: {x: entity}, returns: hue, body: "instead_color(x) if wrong(x, of_color) else x.seen_color"}
  shape: {args: {x: entity}, returns: solid, body: "instead_shape(x) if wrong(x, of_shape) else x.seen_shape"}
  material:
    args: {x: entity}
    returns: stuff
    body: metal if (x.seen_material == metal) != wrong(x, of_material) else rubber
  size:
    args: {x: entity}
    returns: bulk
    body: large if (x.seen_size == large) != wrong(x, of_size) else small
  right_of: {<<: &relation {args: {x: entity, y: entity}, returns: bool}, body: "further(x, y, across)"}
  left_of: {<<: *relation, body: "further(y, x, across)"}
  in_front_of: {<<: *relation, body: "further(x, y, toward)"}
  behind: {<<: *relation, body: "further(y, x, toward)"}

language:
  setting: [scene, image]
  proper_names: false
  mentions: []
  words:
    thing: {noun: [object, thing], everything: true}
    color: {attribute: [color, colour]}
    shape: {attribute: shape}
    material: {attribute: material}
    size: {attribute: size}
    gray: {adjective: [gray, grey]}
    cube: {noun: [cube, block]}
    sphere: {noun: [sphere, ball]}
    cylinder: {noun: cylinder}
    rubber: {adjective: [rubber, matte]}
    metal: {adjective: [metal, metallic, shiny]}
    small: {adjective: [small, tiny, little]}
    large: {adjective: [large, big]}
    left_of: {preposition: [left of, to the left of]}
    right_of: {preposition: [right of, to the right of]}
    in_front_of: {preposition: in front of}
    behind: {preposition: behind}
    genuine: {}
    misread: {}
    instead_color: {}
    instead_shape: {}
    swapped: {}

training:
  composition: false
  parse_beam: 24
  beam: 16
  epochs: 3

model: clevr.model

examples:
  - environment: &table table.json
    question: What color is the cube that is left of the large ball?
    expect: red
  - {environment: *table, question: "How many shiny things are there?", expect: 3}
  - {environment: *table, question: "There is a green cylinder; what is it made of?", expect: rubber}
  - {environment: *table, question: "Is anything else the same shape as the red block?", expect: true}
  - {environment: *table, question: "How big is the thing behind the blue sphere?", expect: small}
  - {environment: *table, question: "What shape is the purple thing?", declined: true}
