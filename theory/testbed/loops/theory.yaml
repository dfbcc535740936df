theory: loops
doc: Recursion over cycles, and given probabilities at their edges.

types:
  signal: [go, wait, halt]

environment:
  entity: {next: list(entity), p: optional(float), q: optional(float)}

predicates:
  open: {args: {x: entity}, probability: x.p}
  busy: {args: {x: entity}, probability: x.p, features: {bias: 1}}
  shows: {args: {x: entity}, returns: signal, probability: {go: x.p, wait: x.q}}
  near: {args: {x: entity, y: entity}, probability: 1 if y in x.next else 0}
  odd: {args: {x: entity}, probability: 1 / x.p}

functions:
  leads:
    args: {x: entity, y: entity}
    returns: bool
    body: any([z == y or leads(z, y) for z in x.next])
  ahead:
    args: {x: entity}
    returns: set(entity)
    body: |
      found = set(x.next)
      for z in x.next:
          found = found | ahead(z)
      found
  passes:
    args: {x: entity, y: entity}
    returns: bool
    body: open(x) and any([z == y or passes(z, y) for z in x.next])
  joins:
    args: {x: entity, y: entity, step: "func[entity, entity, bool]"}
    returns: bool
    body: any([step(x, z) and (z == y or joins(z, y, step)) for z in x.next])
  wins:
    args: {x: entity}
    returns: bool
    body: any([not wins(z) for z in x.next])
  may_win:
    args: {x: entity}
    returns: bool
    body: open(x) and any([not may_win(z) for z in x.next])
  relays:
    args: {x: entity, y: entity}
    returns: bool
    body: 'x == y or len(x.next) > 0 and any_of(x.next, lambda z: open(z) and relays(z, y))'
