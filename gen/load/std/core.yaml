doc: What every theory has without importing it. A theory may redefine these names.

functions:
  argmax:
    doc: The first item with the largest key. The execution fails if there is none.
    args: {items: list(T), key: "func[T, float]"}
    returns: T
    helper: true
    body: |
      if len(items) == 0:
          choose()
      best = items[0]
      most = None
      for item in items:
          score = key(item)
          if most == None or score > most:
              best = item
              most = score
      best
  argmin:
    doc: The first item with the smallest key. The execution fails if there is none.
    args: {items: list(T), key: "func[T, float]"}
    returns: T
    helper: true
    body: |
      argmax(items, lambda item: -key(item))
  sum_of:
    doc: The total of a key over items.
    args: {items: list(T), key: "func[T, float]"}
    returns: float
    helper: true
    body: sum([key(item) for item in items])
