theory: flowchart
doc: Questions about the picture of a flow chart.

reads: [diagrams]

environment:
  entity: {box: box, score: float}
  pair: {link: float, arrow: optional(id)}

predicates:
  leads_to:
    args: {x: entity, y: entity}
    probability: pair(x, y).link

functions:
  step:
    doc: A title has no arrow, and is no step.
    args: {x: entity}
    returns: bool
    body: any([leads_to(x, y) or leads_to(y, x) for y in entities])
  legible: {args: {x: entity}, returns: bool, body: x.score >= 0.5}
  either_way:
    doc: Whether one arrow may be read in both directions.
    args: {x: entity, y: entity}
    returns: bool
    body: pair(x, y).arrow != None and pair(x, y).arrow == pair(y, x).arrow

language:
  setting: [flow chart, chart]
  words:
    step: {noun: step}
    legible: {adjective: legible}
    either_way: {}
    leads_to: {verb: lead to, reverse_verb: follow}

examples:
  - {environment: tea.json, question: "What follows boil?", expect: [pour]}
  - {environment: tea.json, question: "What leads to drink?", expect: [pour]}
  - {environment: tea.json, question: "How many steps are there?", expect: 3}
  - {environment: tea.json, form: "lambda x: either_way(x, entity('pour'))", expect: [drink]}
