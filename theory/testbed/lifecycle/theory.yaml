theory: lifecycle
doc: Questions about the diagram of a life cycle.

environment:
  entity:
    days: int
    aquatic: bool
    looks_winged: float            # a detector's score
  facts:
    arrow: {x: entity, y: entity}

predicates:
  winged:
    args: {x: entity}
    probability: x.looks_winged
    features: {bias: 1}

functions:
  stage: {args: {x: entity}, returns: bool, body: x.days > 0}

# The words are few on purpose: the tests learn the rest from answers.
language:
  setting: [life cycle, cycle]
  words:
    stage: {noun: stage, everything: true}
    arrow: {verb: become}
    days: {measure: duration, more: long}
    aquatic: {adjective: aquatic}
    winged: {adjective: winged}
