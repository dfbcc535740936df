theory: geoquery
doc: Questions about states, cities, rivers and mountains, answered from a database.

types:
  kind: [state, city, river, lake, mountain, place, country, road, nothing]

environment:
  entity:
    kind: kind
    short_name: string      # what it is called, without its state or "river"
    population: optional(float)
    area: optional(float)
    length: optional(float)
    elevation: optional(float)
    capital: optional(entity)
  facts:
    loc: {x: entity, container: entity}
    next_to: {x: entity, y: entity}
    high_point: {region: entity, point: entity}
    low_point: {region: entity, point: entity}

domains:
  float: |
    [known(n) for x in entities for n in [x.population, x.area, x.length, x.elevation, density(x)] if n != None]
  string: "[x.short_name for x in entities if x.kind != nothing]"

functions:
  # Names. Each kind has its own function, so that the parser can learn what goes with what.
  lookup:
    doc: The entity of a kind with this name, or the one that stands for nothing.
    args: {name: string, kinds: set(kind)}
    returns: entity
    helper: true
    body: "the(lambda x: x.name == name and x.kind in kinds)"
  the_state: &name
    args: {name: string}
    returns: entity
    helper: true
    body: lookup(name, [kind.state])
  the_city: {<<: *name, body: "lookup(name, [kind.city])"}
  the_river: {<<: *name, body: "lookup(name, [kind.river])"}
  the_lake: {<<: *name, body: "lookup(name, [kind.lake])"}
  the_mountain: {<<: *name, body: "lookup(name, [kind.mountain, kind.place])"}
  the_place: {<<: *name, body: "lookup(name, [kind.mountain, kind.place])"}
  the_country: {<<: *name, body: "lookup(name, [kind.country])"}

  # Kinds of thing.
  state: &test
    args: {x: entity}
    returns: bool
    body: x.kind == kind.state
  city: {<<: *test, body: x.kind == kind.city}
  town: {<<: *test, body: city(x)}
  river: {<<: *test, body: x.kind == kind.river}
  lake: {<<: *test, body: x.kind == kind.lake}
  mountain: {<<: *test, body: x.kind == kind.mountain}
  place: {<<: *test, body: x.kind == kind.place or mountain(x)}
  country: {<<: *test, body: x.kind == kind.country}
  road: {<<: *test, body: x.kind == kind.road}
  absent: {<<: *test, helper: true, body: x.kind == kind.nothing}
  present: {<<: *test, helper: true, body: not absent(x)}
  capital: {<<: *test, body: "city(x) and any([s.capital == x for s in entities])"}
  major:
    <<: *test
    body: size(x) != None and (city(x) and size(x) > 150000 or (river(x) or lake(x)) and size(x) > 750)

  # Measures. One that the database lacks is None: it is no answer, and no comparison with it holds.
  population: &measure
    args: {x: entity}
    returns: optional(float)
    body: x.population
  area: {<<: *measure, body: x.area}
  length: {<<: *measure, body: x.length}
  elevation: {<<: *measure, body: x.elevation}
  density:
    <<: *measure
    body: x.population / x.area if x.population != None and x.area != None and x.area > 0 else None
  size:
    <<: *measure
    body: |
      if city(x):
          return x.population
      if river(x):
          return x.length
      x.elevation if place(x) else x.area
  known:
    doc: A measure that has been seen to be there.
    args: {n: optional(float)}
    returns: float
    helper: true
    body: n

  # Measures as relations, for questions that ask for several.
  has_population: &measured
    args: {x: entity, n: float}
    returns: bool
    body: x.population == n
  has_area: {<<: *measured, body: x.area == n}
  has_length: {<<: *measured, body: x.length == n}
  has_elevation: {<<: *measured, body: x.elevation == n}
  has_density: {<<: *measured, body: density(x) == n}
  has_size: {<<: *measured, body: size(x) == n}

  capital_of:
    args: {x: entity}
    returns: entity
    body: x.capital if x.capital != None else none()
  has_capital:
    args: {x: entity, y: entity}
    returns: bool
    body: x.capital == y
  named:
    args: {x: entity, name: string}
    returns: bool
    body: x.short_name == name

  # A description that fits nothing denotes the entity of kind nothing, so that the question still has a form.
  # As with a tie, the question is then declined, since these functions stand for the grammar's parts.
  none:
    returns: entity
    helper: true
    body: "[x for x in entities if x.kind == nothing][0]"
  the:
    args: {items: set(entity)}
    returns: entity
    body: items[0] if len(items) > 0 else none()
  argmax: &superlative
    args: {items: set(entity), key: "func[entity, optional[float]]"}
    returns: entity
    body: extreme(items, key, 1)
  argmin: {<<: *superlative, body: "extreme(items, key, -1)"}
  extreme:
    doc: The first item whose measure, times sign, is the greatest. Items that lack it are passed over.
    args: {items: set(entity), key: "func[entity, optional[float]]", sign: float}
    returns: entity
    helper: true
    body: |
      best = none()
      most = None
      for item in items:
          measure = key(item)
          if measure != None and (most == None or sign * measure > most):
              best = item
              most = sign * measure
      best
  sum_of:
    doc: The total over the items that have the measure, or None if there are items and none has it.
    args: {items: list(T), key: "func[T, optional[float]]"}
    returns: optional(float)
    helper: true
    body: |
      measures = [key(item) for item in items]
      stated = [known(n) for n in measures if n != None]
      None if len(items) > 0 and len(stated) == 0 else sum(stated)

language:
  setting: [map, atlas, database]
  unlisted: absent
  proper_names: true
  filler: [approximately, roughly]
  words:
    present: {noun: [thing, feature], everything: true}
    state: {noun: state}
    city: {noun: [city, municipality, metropolis]}
    town: {noun: town}
    river: {noun: [river, stream, waterway]}
    lake: {noun: lake}
    mountain: {noun: [mountain, peak, mountain peak, summit]}
    place: {noun: [point, place, spot, location, site]}
    country: {noun: [country, nation]}
    road: {noun: [road, highway, route, interstate]}
    capital: {noun: [capital, capital city, state capital]}
    major: {adjective: [major, big, large, main, important, principal]}
    capital_of: {noun: [capital, capital city, state capital, seat of government]}
    has_capital: {object_noun: [capital, capital city, state capital]}
    high_point: {object_noun: high point}
    low_point: {object_noun: low point}
    loc:
      preposition: [in, within, inside, inside of, of, part of, "(contained | situated) (in | within)"]
      verb: ["(lie | sit | stand | exist) in", belong to, "(run | flow | pass | go | cut | wind | travel) (through | across)",
             "(run | flow) (in | into)", traverse, traverse through, cross, "cross (over | through)", pass, wash, drain]
      reverse_verb: [contain, have, include, hold, be home to]
      reverse_preposition: [with]
    next_to:
      symmetric: true
      verb: [border, "border (on | with)", neighbor, neighbour, adjoin, surround, touch, abut, share a border with,
             "lie (next to | beside | along | on)"]
      preposition: [next to, adjacent to, beside, alongside, along, contiguous with, on the border of]
    population:
      measure: population
      more: [populous, populated]
      unit: [person, citizen, inhabitant, resident]
    density:
      measure: [population density, density, "(average |) population (per | by) square (mile | km | kilometer | kilometre)"]
      more: [dense, densely populated, crowded]
      less: [sparse, sparsely populated]
    area: {measure: [area, "(land | surface) area"]}
    size: {measure: size, more: [large, big, great], less: [small, tiny]}
    length: {measure: length, more: long, less: short}
    elevation: {measure: [elevation, height, altitude], more: [high, tall], less: low}
    the: {stands_for: the}
    argmax: {stands_for: most}
    argmin: {stands_for: least}
    # The idioms speak of these.
    named: {}
    has_population: {}
    has_area: {}
    has_length: {}
    has_elevation: {}
    has_density: {}
    has_size: {}
  lexicon: idioms.txt
  categories: {NP: entity, N: set(entity), Name: string, Num: float, Measure: "func[entity, float]"}
  mentions:
    - {category: NP, form: the_state, when: state(x), fuzzy: false}
    - {category: NP, form: the_city, when: city(x), fuzzy: false}
    - {category: NP, form: the_river, when: river(x), fuzzy: false}
    - {category: NP, form: the_lake, when: lake(x), fuzzy: false}
    - {category: NP, form: the_mountain, when: mountain(x), fuzzy: false}
    - {category: NP, form: the_place, when: x.kind == kind.place, fuzzy: false}
    - {category: NP, form: the_country, when: country(x), fuzzy: false}
    - {category: Name, form: "lambda name: name", name: x.short_name, when: state(x) or city(x) or river(x), fuzzy: false}

training:
  forms: 3
  epochs: 5
  composition: false
  presets:
    paper: {supervision: qa+env+lf, lexicon: learned} # its questions have logical forms, and no other label

model: geoquery.model

examples:
  - {environment: islands.json, question: which states border corlay, expect: [averna, belmark, dunmere, eskerland]}
  - {environment: islands.json, question: how many rivers are in dunmere, expect: 2}
  - {environment: islands.json, question: what is the capital of the largest state, form: "capital_of(argmax(state, size))"}
  - {environment: islands.json, question: which states do not border corlay, expect: [corlay, farholm]}
  - {environment: islands.json, question: which states border canada, declined: true}
  - {environment: islands.json, question: how many cities are in the state that borders corlay, declined: true}
  - {environment: islands.json, question: how many states does the longest river in farholm cross, declined: true}
  - {environment: islands.json, form: "lambda x: state(x) and not exists(lambda y: next_to(x, y))", expect: [farholm]}
  - {environment: islands.json, form: "argmax(state, lambda x: count(lambda y: city(y) and loc(y, x)))", expect: dunmere}
  - {environment: islands.json, form: "lambda n: named(capital_of(the_state('averna')), n)", expect: [port lyle]}
  - {environment: islands.json, form: "sum_of(entities, length)", expect: 3313}
  - {environment: islands.json, form: "population(the_river('wend'))", expect: null}
