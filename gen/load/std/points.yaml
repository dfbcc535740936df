doc: The geometry of points. x grows to the right, y downward, and z away from the viewer.
types:
  point: {x: float, y: float, z: float}
functions:
  point_distance:
    args: {a: point, b: point}
    returns: float
    helper: true
    body: sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z))
  point_near:
    args: {a: point, b: point, reach: float}
    returns: bool
    helper: true
    body: point_distance(a, b) <= reach
  point_left_of:
    args: {a: point, b: point}
    returns: bool
    helper: true
    body: a.x < b.x
  point_right_of:
    args: {a: point, b: point}
    returns: bool
    helper: true
    body: a.x > b.x
  point_above:
    args: {a: point, b: point}
    returns: bool
    helper: true
    body: a.y < b.y
  point_below:
    args: {a: point, b: point}
    returns: bool
    helper: true
    body: a.y > b.y
  point_in_front_of:
    args: {a: point, b: point}
    returns: bool
    helper: true
    body: a.z < b.z
  point_behind:
    args: {a: point, b: point}
    returns: bool
    helper: true
    body: a.z > b.z
  point_inside:
    args: {a: point, b: box}
    returns: bool
    helper: true
    body: b.left <= a.x and a.x <= b.right and b.top <= a.y and a.y <= b.bottom
  box_centre:
    args: {a: box}
    returns: point
    helper: true
    body: point((a.left + a.right) / 2, (a.top + a.bottom) / 2, 0)
