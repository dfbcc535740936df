theory: bench
doc: One scored property and one scored relation, for tests and benchmarks of the search.

environment:
  entity: {score: float}
  pair: {score: float}

predicates:
  p: {args: {x: entity}, features: {score: x.score}}
  r: {args: {x: entity, y: entity}, features: {score: "pair(x, y).score"}}

functions:
  how_many:
    returns: int
    body: count([x for x in entities if p(x)])
  any_pair:
    returns: bool
    body: any([r(x, y) for x in entities for y in entities])
  how_many_related:
    returns: int
    body: count([x for x in entities if any([r(x, y) for y in entities])])

language:
  mentions:
    - {category: NP, form: entity, fuzzy: false}
