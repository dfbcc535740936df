doc: Quantifiers over a set, and the determiners that go with them.

functions:
  some:
    args: {among: set(T), test: "func[T, bool]"}
    returns: bool
    body: any([test(x) for x in among])
  every:
    args: {among: set(T), test: "func[T, bool]"}
    returns: bool
    body: all([test(x) for x in among])
  none_of:
    args: {among: set(T), test: "func[T, bool]"}
    returns: bool
    body: not some(among, test)
  most:
    doc: True if more than half pass the test.
    args: {among: set(T), test: "func[T, bool]"}
    returns: bool
    body: 2 * count([x for x in among if test(x)]) > len(among)
  at_least:
    args: {n: int, items: set(T)}
    returns: bool
    helper: true
    body: len(items) >= n
  at_most:
    args: {n: int, items: set(T)}
    returns: bool
    helper: true
    body: len(items) <= n
  exactly:
    args: {n: int, items: set(T)}
    returns: bool
    helper: true
    body: len(items) == n
  the:
    doc: The only item. The execution fails unless there is exactly one.
    args: {items: set(T)}
    returns: T
    body: items[0] if len(items) == 1 else choose()
