theory: depot
doc: Starlark's spare keywords as names, with optionals, loops and a Go function.
environment:
  entity: {load: optional(float), class: class, count: int, open: bool, name_: optional(string)}
  pair: {with: optional(id)}
  values: {global: float}
  facts:
    import: {from: entity, to: entity}
types:
  class: [async, final]
  try: {as: entity, is: optional(class)}
predicates:
  is:
    args: {with: entity, value: class}
    returns: class
    features: {load: with.load, del: {key: value}}
  raise:
    args: {x: entity}
    features: {open: x.open and x.count > 1}
    global_features:
      both: {template: pairs, when: "import(x, other_x)"}
functions:
  load:
    args: {from: entity}
    returns: float
    body: |
      yield = 0.0  # a load of 'def'
      for def in entities:
          if def.load == None or not import(from, def):
              continue
          if raise(def) and pair(from, def).with != 'load':
              yield += def.load
      min(yield, values.global)
  except:
    args: {x: entity, n: int}
    returns: int
    body: |
      while n > 0 and x.open:
          if n == x.count:
              return n * 2
          n -= 1
      n
  await: {args: {x: entity}, returns: try, body: "try(x, is(x, async))"}
  finally: {args: {tries: list(try), n: optional(int)}, returns: set(class), go: true}
  nonlocal: {returns: float, body: "sum([x.load for x in entities if x.load != None])"}
  lead: {args: {a: try, b: try}, returns: bool, body: a.as == b.as}
language:
  setting: depot
  unlisted: open
  irregular: {bear: {past: bore}}
  words:
    load: {measure: [load, weight], more: heavy}
    name_: {attribute: brand}
    async: {adjective: late}
    import: {verb: "(buy | order) from", reverse_verb: supply}
    await: {change: wait, determiner: [fewer, no]}
    lead: {stands_for: direct_cause}
    raise: {}
