theory: paper
doc: The theory of the paper's Figure 3, and the lexicon of its Figure 2.

types:
  direction: [up, down, level]
  event: {direction: direction, who: entity}

predicates:
  organism: {args: {x: entity}, features: {bias: 1}}
  eats: {args: {x: entity, y: entity}, features: {bias: 1}}

domains:
  func[entity, event]: [decrease, increase, unchanged]

functions:
  get_organism:
    args: {name: string}
    returns: entity
    body: entity(name) if organism(entity(name)) else choose()
  decrease: &change {args: {x: entity}, returns: event, body: "event(down, x)"}
  increase: {<<: *change, body: "event(up, x)"}
  unchanged: {<<: *change, body: "event(level, x)"}
  cause:
    args: {e1: event, e2: event}
    returns: bool
    body: |
      e12 = eats(e1.who, e2.who)
      e21 = eats(e2.who, e1.who)
      if e12 == e21:
          return e2.direction == level
      e2.direction != level and (e1.direction == e2.direction) == e21

language:
  lexicon: lexicon.txt
  mentions:
    - {category: N, form: get_organism}
