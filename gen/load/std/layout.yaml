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
