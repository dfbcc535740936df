doc: The part of std/layout for entities that have a position.
imports: [std/points]
functions:
  is_placed:
    args: {x: entity}
    returns: bool
    helper: true
    body: x.position != None
  x_of:
    args: {x: entity}
    returns: optional(float)
    body: x.position.x if is_placed(x) else None
  y_of:
    args: {x: entity}
    returns: optional(float)
    body: x.position.y if is_placed(x) else None
  distance_of:
    args: {x: entity, y: entity}
    returns: optional(float)
    body: point_distance(x.position, y.position) if is_placed(x) and is_placed(y) else None
  is_in_front_of:
    doc: By z. Where nothing has a z, the lower of two things is in front.
    args: {x: entity, y: entity}
    returns: bool
    body: |
      if not are_placed(x, y):
          return False
      is_flat = all([not is_placed(e) or e.position.z == 0 for e in entities])
      is_below(x, y) if is_flat else point_in_front_of(x.position, y.position)
  room_around:
    doc: The distance to the nearest other entity.
    args: {x: entity}
    returns: float
    helper: true
    body: |
      least = None
      for y in entities:
          if are_placed(x, y) and (least == None or distance_of(x, y) < least):
              least = distance_of(x, y)
      0 if least == None else least
  is_near:
    doc: True if neither has another neighbour that is much nearer.
    args: {x: entity, y: entity}
    returns: bool
    body: are_placed(x, y) and distance_of(x, y) <= 1.5 * min(room_around(x), room_around(y))
