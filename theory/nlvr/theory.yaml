theory: nlvr
doc: Statements about three boxes of colored shapes, some of them stacked into towers.

imports: [std/spatial]

types:
  hue: [black, blue, yellow]
  figure: [circle, square, triangle]
  bulk: [small, medium, large]

environment:
  entity:
    number: int                    # that of its box
    place: box                     # within that, where y grows downward
  kinds:
    frame: {}                      # what people call a box
    item: {hue: hue, figure: figure}
    wall: {}
    corner: {}

functions:
  contents:
    args: {x: entity}
    returns: list(entity)
    helper: true
    body: "[y for y in entities if item(y) and y.number == x.number]"
  tower:
    <<: &test {args: {x: entity}, returns: bool}
    doc: A tower is a box whose items are all in one stack.
    body: frame(x) and all([y.place.left == z.place.left for y in contents(x) for z in contents(x)])

  holds: {<<: &relation {args: {x: entity, y: entity}, returns: bool}, body: frame(x) and item(y) and x.number == y.number}
  belongs_to: {<<: *relation, body: not frame(x) and frame(y) and x.number == y.number}
  color:
    doc: A box has a color if all its items have the same.
    args: {x: entity}
    returns: optional(hue)
    body: |
      if not frame(x):
          return x.hue
      hues = set([y.hue for y in contents(x)])
      hues[0] if len(hues) == 1 else None
  shape: {args: {x: entity}, returns: optional(figure), body: x.figure}
  size:
    args: {x: entity}
    returns: optional(bulk)
    body: |
      width = box_width(x.place)
      None if not item(x) else small if width < 15 else medium if width < 25 else large
  height:
    args: {x: entity}
    returns: optional(int)
    body: len(contents(x)) if frame(x) else None

  # Walls.
  floor: {<<: *test, body: wall(x) and x.place.top > 0}
  ceiling: {<<: *test, body: wall(x) and x.place.bottom == 0}
  left_wall: {<<: *test, body: wall(x) and x.place.right == 0}
  right_wall: {<<: *test, body: wall(x) and x.place.left > 0}
  gap:
    args: {x: entity, y: entity}
    returns: float
    helper: true
    body: |
      a = x.place
      b = y.place
      max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom)
  beside: {<<: *relation, helper: true, body: item(x) and x != y and not frame(y) and x.number == y.number}
  touches: {<<: *relation, body: "beside(x, y) and gap(x, y) <= (0 if wall(y) else 1)"}
  near: {<<: *relation, body: "beside(x, y) and gap(x, y) <= 10"}
  cornered: {<<: *test, body: "any([corner(y) and touches(x, y) for y in entities])"}

  # Heights within a box.
  higher: {<<: *relation, body: "beside(x, y) and item(y) and centre_y(x.place) < centre_y(y.place)"}
  rests_on: {<<: *relation, body: "higher(x, y) and touches(x, y)"}
  stacked: {<<: *relation, body: "rests_on(x, y) or rests_on(y, x)"}
  storey:
    doc: One more than the number of items below x in its box.
    args: {x: entity}
    returns: int
    helper: true
    body: 1 + count([y for y in entities if higher(x, y)])
  lowest: {<<: *test, body: item(x) and storey(x) == 1}
  second: {<<: *test, body: item(x) and storey(x) == 2}
  third: {<<: *test, body: item(x) and storey(x) == 3}
  highest: {<<: *test, body: "item(x) and not any([higher(y, x) for y in entities])"}
  middle: {<<: *test, body: item(x) and not lowest(x) and not highest(x)}
  base_of: {<<: *relation, body: "holds(y, x) and lowest(x)"}
  top_of: {<<: *relation, body: "holds(y, x) and highest(x)"}

language:
  setting: [picture]
  proper_names: false
  mentions: []
  filler: [closely, directly]
  words:
    item: {noun: [item, object, shape, piece], everything: true}
    frame: {noun: [box, "(grey | gray) (box | square)"]}
    tower: {noun: [tower, stack]}
    wall: {noun: [wall, edge, side, border, "box (wall | edge)"]}
    corner: {noun: [corner, box corner]}
    floor: {noun: [floor, bottom, base, "bottom (wall | edge | side)"]}
    ceiling: {noun: [ceiling, top, "top (wall | edge | side)"]}
    left_wall: {noun: "left (wall | edge | side)"}
    right_wall: {noun: "right (wall | edge | side)"}
    holds: {verb: [contain, have, hold], reverse_preposition: [in, inside]}
    belongs_to: {preposition: of}
    stacked: {preposition: ["(attached | stacked) (| together) with"], symmetric: true}
    color: {attribute: [color, colour]}
    shape: {attribute: [shape, type]}
    size: {attribute: size}
    square: {noun: [square, block]}
    circle: {noun: circle}
    triangle: {noun: triangle}
    medium: {adjective: [medium, medium sized]}
    large: {adjective: [large, big]}
    height: {measure: height, more: [tall, high], less: short}
    touches: {verb: touch, preposition: ["(attach | attached) to", at, against]}
    near: {preposition: [near, close to, next to, "(nearly | almost) touching"]}
    rests_on:
      preposition: [on, "(| right) on top of", above, over, right above, stacked on]
      reverse_preposition: [below, under, "right (below | under)"]
    higher:
      preposition: [somewhere above, above, over, on top of]
      reverse_preposition: [somewhere below, below, under, beneath]
    lowest: {adjective: [bottom, base, "(at | on) the (base | bottom)", "as the (base | bottom)"]}
    second:
      adjective: [second, "second from the (base | bottom)", "(at | on | in) the second (level | position | place)"]
      noun: "second (block | item) from the (base | bottom)"
    third:
      adjective: [third, "third from the (base | bottom)", "(at | on | in) the third (level | position | place)"]
      noun: "third (block | item) from the (base | bottom)"
    highest: {adjective: [top, topmost, "(at | on) the top", as the top]}
    cornered: {adjective: in (a | the) corner}
    middle: {adjective: [middle, in the middle, in between]}
    base_of: {subject_noun: [base, bottom], preposition: "(at | on) the (base | bottom) of"}
    top_of: {subject_noun: top, preposition: "(at | on) the top of"}

training:
  composition: false
  synthesize: 500
  epochs: 5

model: nlvr.model

drawing: {box: place, panel: number}

examples:
  - environment: &towers towers.json
    question: Some tower has a yellow block at its top.
    expect: true
  - {environment: *towers, question: "How many towers have a black base?", expect: 2}
  - {environment: *towers, question: "Every box holds at least two blue items.", expect: false}
  - {environment: *towers, question: "Two of the towers are of the same height.", expect: true}
  - {environment: *towers, question: "A green block sits on a black one.", declined: true}
