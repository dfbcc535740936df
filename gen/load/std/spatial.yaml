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
  box_gap:
    doc: The distance between their nearest points.
    args: {a: box, b: box}
    returns: float
    helper: true
    body: |
      across = max(a.left - b.right, b.left - a.right, 0)
      down = max(a.top - b.bottom, b.top - a.bottom, 0)
      sqrt(across * across + down * down)
  box_touches:
    doc: True if they meet or overlap.
    args: {a: box, b: box}
    returns: bool
    helper: true
    body: box_gap(a, b) == 0
  box_near:
    doc: True if the gap is at most half the mean of their longer sides.
    args: {a: box, b: box}
    returns: bool
    helper: true
    body: 4 * box_gap(a, b) <= max(box_width(a), box_height(a)) + max(box_width(b), box_height(b))
  box_contains:
    doc: True if a is the larger, and holds over nine tenths of b.
    args: {a: box, b: box}
    returns: bool
    helper: true
    body: box_area(a) > box_area(b) and (inside(b, a) or shared_area(a, b) > 0.9 * box_area(b))
  box_on:
    doc: True if a is centred over b, and its bottom edge is within b or just above it.
    args: {a: box, b: box}
    returns: bool
    helper: true
    body: |
      is_over = b.left <= centre_x(a) and centre_x(a) <= b.right and centre_y(a) < centre_y(b)
      rests = b.top - box_height(b) / 10 <= a.bottom and a.bottom < b.bottom
      is_over and rests
  box_in_front_of:
    doc: True if a reaches lower, as the nearer of two things on the ground does.
    args: {a: box, b: box}
    returns: bool
    helper: true
    body: a.bottom > b.bottom
  box_behind:
    args: {a: box, b: box}
    returns: bool
    helper: true
    body: box_in_front_of(b, a)
