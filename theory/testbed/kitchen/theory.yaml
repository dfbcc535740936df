theory: kitchen
doc: A little of everything that the language has, for tests.

imports: [std/quantifiers, std/spatial]

environment:
  entity: {size: float, box: optional(box), looks: vector, tags: set(string), holder: optional(entity)}
  pair: {gap: float, wire: optional(id)}
  values: {temperature: int}
  facts:
    beside: {x: entity, y: entity}

types:
  heat: [cold, warm, hot]
  reading: {who: entity, heat: heat}

predicates:
  # YAML 1.1 would read on, y and n as booleans.
  on:
    args: {x: entity, y: entity}
    features:
      gap: {value: "pair(x, y).gap", bins: [0, 0.5, 1]}
      under: x.box != None and y.box != None and above(x.box, y.box)
      held: x.holder == y
    global_features:
      cycles: {template: cycles, lengths: [2, 3]}
      wires: {template: reuse, of: "pair(x, y).wire", counts: [2]}
  clean:
    args: {x: entity}
    features: {n: 1, size: x.size, tag: {key: x.tags}, letters: letters(x.name)}
    global_features:
      number: {template: size, up_to: 2}
      near: {template: pairs, when: "beside(x, other_x)"}
  warmth:
    args: {x: entity}
    returns: heat
    features: {looks: x.looks, room: values.temperature / 10}
  seems:
    family: true
    args: {x: entity}
    features: {looks: x.looks}

domains:
  reading: "[reading(x, h) for x in entities for h in heat]"
  func[entity, bool]: [clean, is_hot]

functions:
  is_hot: {args: {x: entity}, returns: bool, body: warmth(x) == hot}
  true_reading: {args: {r: reading}, returns: bool, body: warmth(r.who) == r.heat}
  supports:
    args: {x: entity, y: entity, depth: int}
    returns: bool
    helper: true
    body: depth > 0 and (on(y, x) or any([on(z, x) and supports(z, y, depth - 1) for z in entities]))
  burden: {args: {x: entity}, returns: float, body: "sum([y.size for y in entities if on(y, x)])"}
  stacked: {args: {x: entity}, returns: set(entity), body: "lambda y: supports(x, y, 2)"}
  coin: {returns: bool, helper: true, body: "choose(True, False)"}
  tosses: {returns: int, helper: true, body: 0 if coin() else 1 + tosses()}
  factorial: {args: {n: int}, returns: int, helper: true, body: 1 if n == 0 else n * factorial(n - 1)}
  share:
    args: {a: int, b: int}
    returns: int
    helper: true
    body: |
      whole = a
      whole // b
  spin:
    args: {x: entity}
    returns: int
    helper: true
    body: |
      while clean(x):
          pass
      0
  letters: {args: {name: string}, returns: int, go: true, helper: true}
  hottest: {args: {readings: list(reading), fallback: optional(entity)}, returns: optional(entity), go: true, helper: true}
  hottest_seen: {returns: entity, helper: true, body: "hottest([reading(x, warmth(x)) for x in entities], None)"}

denotation_features:
  size: {template: size, up_to: 2}
  count: {template: count, up_to: 2}
  value: {template: elements}
  usual: {template: pairing, functions: [clean, is_hot]}

answers:
  heat: {cold: [chilly], hot: [boiling, too warm]}

language:
  mentions:
    - {category: NP, form: entity}

examples:
  - {environment: table.json, form: factorial(5), expect: 120}
  - {environment: table.json, form: "share(7, 2) + spin(entity('kettle'))", expect: 3}
  - {environment: table.json, form: tosses, expect: 0}
  - {environment: table.json, form: letters('kettle'), expect: 6}
  - {environment: table.json, form: hottest_seen, expect: kettle}
  - {environment: table.json, form: stacked(entity('table')), expect: [kettle, cup]}
  - {environment: table.json, form: "most(entities, clean)", expect: true}
  - {environment: table.json, form: "lambda r: true_reading(r) and r != reading(entity('table'), cold)", expect: [{who: kettle, heat: hot}, {who: cup, heat: warm}]}
