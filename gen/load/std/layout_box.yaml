doc: The part of std/layout for entities that have a box. Its sides and heights go by centres.
imports: [std/spatial]
functions:
  is_placed:
    args: {x: entity}
    returns: bool
    helper: true
    body: x.box != None
  x_of:
    args: {x: entity}
    returns: optional(float)
    body: centre_x(x.box) if is_placed(x) else None
  y_of:
    args: {x: entity}
    returns: optional(float)
    body: centre_y(x.box) if is_placed(x) else None
  size_of:
    args: {x: entity}
    returns: optional(float)
    body: box_area(x.box) if is_placed(x) else None
  width_of:
    args: {x: entity}
    returns: optional(float)
    body: box_width(x.box) if is_placed(x) else None
  height_of:
    args: {x: entity}
    returns: optional(float)
    body: box_height(x.box) if is_placed(x) else None
  distance_of:
    args: {x: entity, y: entity}
    returns: optional(float)
    body: centre_distance(x.box, y.box) if is_placed(x) and is_placed(y) else None
  is_in_front_of:
    args: {x: entity, y: entity}
    returns: bool
    body: are_placed(x, y) and box_in_front_of(x.box, y.box) and share_column(x, y)
  is_near:
    args: {x: entity, y: entity}
    returns: bool
    body: are_placed(x, y) and box_near(x.box, y.box)
  is_touching:
    args: {x: entity, y: entity}
    returns: bool
    body: are_placed(x, y) and box_touches(x.box, y.box)
  is_overlapping:
    args: {x: entity, y: entity}
    returns: bool
    body: are_placed(x, y) and overlaps(x.box, y.box)
  is_inside:
    args: {x: entity, y: entity}
    returns: bool
    body: are_placed(x, y) and box_contains(y.box, x.box)
  is_on:
    args: {x: entity, y: entity}
    returns: bool
    body: are_placed(x, y) and box_on(x.box, y.box)
  is_under:
    args: {x: entity, y: entity}
    returns: bool
    body: is_below(x, y) and share_column(x, y)
  share_column:
    args: {x: entity, y: entity}
    returns: bool
    helper: true
    body: x.box.left < y.box.right and y.box.left < x.box.right
language:
  words:
    is_touching: {verb: touch, symmetric: true}
    is_overlapping: {verb: [overlap, overlap with], symmetric: true}
    is_inside: {preposition: [inside, inside of, in, within], reverse_verb: contain}
    is_on: {preposition: [on, on top of]}
    is_under: {preposition: [under, underneath, beneath], reverse_preposition: over}
    size_of: {measure: [size, area], more: [large, big], less: small}
    width_of: {measure: width, more: wide, less: narrow}
    height_of: {measure: height, more: tall, less: short}
