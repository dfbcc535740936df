theory: puzzles
doc: Textbook problems of inference, with given probabilities.

environment:
  entity: {p: optional(float), size: float, legs: int}
  pair: {p: float}

predicates:
  # Networks. A road is one choice, usable both ways, so only one of its directions is listed.
  link: {args: {x: entity, y: entity}, probability: "pair(x, y).p"}

  # Coins.
  heads: {args: {x: entity}, probability: x.p}

  # A burglar alarm, and neighbours who may call when it rings.
  burglary: {probability: 0.001}
  earthquake: {probability: 0.002}
  rings:
    args: {burgled: bool, shaken: bool}
    probability: (0.95 if shaken else 0.94) if burgled else (0.29 if shaken else 0.001)
  hears: {args: {x: entity}, probability: x.p}
  imagines: {args: {x: entity}, probability: "pair(x, x).p"}

  # Friends who take up smoking.
  stressed: {args: {x: entity}, probability: x.p}
  influences: {args: {x: entity, y: entity}, probability: "pair(x, y).p"}

  # Things that a detector has seen.
  real: {args: {x: entity}, probability: x.p}
  near: {args: {x: entity, y: entity}, probability: "pair(x, y).p"}

functions:
  reaches:
    args: {x: entity, y: entity}
    returns: bool
    body: x == y or any([link(x, z) and reaches(z, y) for z in entities if pair(x, z).p > 0])
  connected:
    args: {x: entity, y: entity}
    returns: bool
    body: x == y or any([road(x, z) and connected(z, y) for z in entities if pair(x, z).p + pair(z, x).p > 0])
  road:
    args: {x: entity, y: entity}
    returns: bool
    body: link(x, y) or link(y, x)

  alarm:
    returns: bool
    body: rings(burglary, earthquake)
  calls:
    args: {x: entity}
    returns: bool
    body: hears(x) if alarm else imagines(x)

  smokes:
    args: {x: entity}
    returns: bool
    body: stressed(x) or any([influences(y, x) and smokes(y) for y in entities])

  size: {args: {x: entity}, returns: float, body: x.size}
  legs: {args: {x: entity}, returns: int, body: x.legs}
  accompanied:
    args: {x: entity}
    returns: bool
    body: real(x) and any([near(x, y) and real(y) for y in entities])
  neighbours:
    args: {x: entity}
    returns: int
    body: count([y for y in entities if near(x, y) and real(y)])
  how_many_accompanied:
    returns: int
    body: count([x for x in entities if accompanied(x)])
  how_many_pairs:
    returns: int
    body: count([x for x in entities for y in entities if real(x) and near(x, y) and real(y)])
  crowded:
    args: {most: int}
    returns: bool
    body: count([x for x in entities for y in entities if near(x, y) and real(y)]) > most
  legs_accompanied:
    returns: int
    body: sum([x.legs for x in entities if accompanied(x)])
  largest_accompanied:
    returns: entity
    body: "argmax([x for x in entities if accompanied(x)], lambda x: x.size)"
  best_accompanied:
    returns: entity
    body: "argmax([x for x in entities if real(x)], lambda x: neighbours(x))"
