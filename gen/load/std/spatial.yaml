doc: The geometry of boxes. Coordinates grow to the right and downward, as in an image.

functions:
  box_width:
    args: {a: box}
    returns: float
    helper: true
    body: a.right - a.left
  box_height:
    args: {a: box}
    returns: float
    helper: true
    body: a.bottom - a.top
  box_area:
    args: {a: box}
    returns: float
    helper: true
    body: box_width(a) * box_height(a)
  centre_x:
    args: {a: box}
    returns: float
    helper: true
    body: (a.left + a.right) / 2
  centre_y:
    args: {a: box}
    returns: float
    helper: true
    body: (a.top + a.bottom) / 2
  centre_distance:
    args: {a: box, b: box}
    returns: float
    helper: true
    body: |
      across = centre_x(a) - centre_x(b)
      down = centre_y(a) - centre_y(b)
      sqrt(across * across + down * down)
  shared_area:
    args: {a: box, b: box}
    returns: float
    helper: true
    body: |
      across = min(a.right, b.right) - max(a.left, b.left)
      down = min(a.bottom, b.bottom) - max(a.top, b.top)
      max(across, 0) * max(down, 0)
  overlaps:
    args: {a: box, b: box}
    returns: bool
    helper: true
    body: shared_area(a, b) > 0
  overlap_ratio:
    doc: Intersection over union.
    args: {a: box, b: box}
    returns: float
    helper: true
    body: |
      shared = shared_area(a, b)
      shared / (box_area(a) + box_area(b) - shared) if shared > 0 else 0
  inside:
    doc: True if b holds all of a.
    args: {a: box, b: box}
    returns: bool
    helper: true
    body: a.left >= b.left and a.right <= b.right and a.top >= b.top and a.bottom <= b.bottom
  left_of:
    args: {a: box, b: box}
    returns: bool
    helper: true
    body: a.right <= b.left
  right_of:
    args: {a: box, b: box}
    returns: bool
    helper: true
    body: left_of(b, a)
  above:
    args: {a: box, b: box}
    returns: bool
    helper: true
    body: a.bottom <= b.top
  below:
    args: {a: box, b: box}
    returns: bool
    helper: true
    body: above(b, a)
