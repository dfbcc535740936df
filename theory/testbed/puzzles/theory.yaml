theory: puzzles
doc: Textbook problems of inference, with given probabilities.

environment:
  entity: {p: optional(float)}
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
