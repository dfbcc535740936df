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
    doc: The total of a key over the items for which it is not None. The execution fails if it is None for them all.
    args: {items: list(T), key: "func[T, optional[float]]"}
    returns: float
    helper: true
    body: |
      total = 0.0
      known = False
      for item in items:
          score = key(item)
          if score != None:
              total += score
              known = True
      total if known or len(items) == 0 else choose()

  # The forms of the English grammar use the rest.
  the_one:
    doc: The only item. The execution fails unless there is exactly one.
    args: {items: set(T)}
    returns: T
    helper: true
    body: items[0] if len(items) == 1 else choose()
  any_of:
    doc: Whether some item passes the test. The execution fails if there are no items.
    args: {items: list(T), test: "func[T, bool]"}
    returns: bool
    helper: true
    body: |
      if len(items) == 0:
          choose()
      any([test(item) for item in items])
  all_of:
    doc: Whether every item passes the test. The execution fails if there are no items.
    args: {items: list(T), test: "func[T, bool]"}
    returns: bool
    helper: true
    body: |
      if len(items) == 0:
          choose()
      all([test(item) for item in items])
  with_most:
    doc: All the items with the largest key. An item whose key is None is passed over.
    args: {items: list(T), key: "func[T, optional[float]]"}
    returns: set(T)
    helper: true
    body: |
      best = []
      most = None
      for item in items:
          score = key(item)
          if score == None:
              continue
          if most == None or score > most:
              best = [item]
              most = score
          elif score == most:
              best += [item]
      best
  with_least:
    doc: All the items with the smallest key. An item whose key is None is passed over.
    args: {items: list(T), key: "func[T, optional[float]]"}
    returns: set(T)
    helper: true
    body: |
      # The list of one holds the key, so that it is evaluated only once.
      with_most(items, lambda item: [None if score == None else -score for score in [key(item)]][0])
  values_of:
    doc: The values that a function gives for the items, without None.
    args: {items: list(T), f: "func[T, optional[V]]"}
    returns: set(V)
    helper: true
    body: |
      [found for found in [f(item) for item in items] if found != None]
  mean_of:
    doc: The mean of a key over the items for which it is not None. The execution fails if there are none.
    args: {items: list(T), key: "func[T, optional[float]]"}
    returns: float
    helper: true
    body: |
      total = 0.0
      known = 0
      for item in items:
          score = key(item)
          if score != None:
              total += score
              known += 1
      total / known if known > 0 else choose()
  which_of:
    doc: Those of the tests that x passes.
    args: {kinds: "list[func[T, bool]]", x: T}
    returns: "set[func[T, bool]]"
    helper: true
    body: "[kind for kind in kinds if kind(x)]"
  defined:
    doc: The set itself. It marks a question that asks what a kind of thing is.
    args: {kind: set(T)}
    returns: set(T)
    helper: true
    body: kind
  why:
    doc: The reason for a claim. The execution fails if the claim is false.
    args: {claim: bool, reason: T}
    returns: T
    helper: true
    body: reason if claim else choose()
