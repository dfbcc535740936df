doc: >
  Relations between entities by where they are, with their English. An entity with no place is in none of them.
  What this builds on comes from std/layout_box or std/layout_position, whichever fits the entities' fields.
functions:
  are_placed:
    args: {x: entity, y: entity}
    returns: bool
    helper: true
    body: x != y and is_placed(x) and is_placed(y)
  is_left_of:
    args: {x: entity, y: entity}
    returns: bool
    body: are_placed(x, y) and x_of(x) < x_of(y)
  is_right_of:
    args: {x: entity, y: entity}
    returns: bool
    body: is_left_of(y, x)
  is_above:
    args: {x: entity, y: entity}
    returns: bool
    body: are_placed(x, y) and y_of(x) < y_of(y)
  is_below:
    args: {x: entity, y: entity}
    returns: bool
    body: is_above(y, x)
  is_behind:
    args: {x: entity, y: entity}
    returns: bool
    body: is_in_front_of(y, x)
  is_between:
    doc: True if x lies between something that passes one test and something that passes the other.
    args: {x: entity, first: "func[entity, bool]", second: "func[entity, bool]"}
    returns: bool
    helper: true
    body: any([lies_between(x, y, z) and first(y) and second(z) for y in entities for z in entities])
  lies_between:
    doc: True if y and z lie in directions from x that are more than 120 degrees apart.
    args: {x: entity, y: entity, z: entity}
    returns: bool
    helper: true
    body: |
      if not are_placed(x, y) or not are_placed(x, z):
          return False
      a = distance_of(x, y)
      b = distance_of(x, z)
      a * a + b * b + a * b < distance_of(y, z) * distance_of(y, z)
language:
  words:
    is_left_of: {preposition: ["(| to the) left of"]}
    is_right_of: {preposition: ["(| to the) right of"]}
    is_above: {preposition: [above]}
    is_below: {preposition: [below]}
    is_in_front_of: {preposition: in front of}
    is_behind: {preposition: behind}
    is_near: {preposition: [next to, near, near to, beside, close to], symmetric: true}
    distance_of: {noun: distance}
    x_of: {measure: horizontal position, more: rightward, less: leftward}
    y_of: {measure: vertical position, more: low, less: high}
  irregular:
    leftward: {comparative: further left, superlative: leftmost}
    rightward: {comparative: further right, superlative: rightmost}
