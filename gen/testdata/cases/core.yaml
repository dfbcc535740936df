theory: core
doc: The functions of std/core, with keys of every type that they take.
environment:
  entity: {legs: int, wings: optional(int), weight: optional(float), home: optional(string)}
functions:
  flies: {args: {x: entity}, returns: bool, body: x.wings != None}
  walks: {args: {x: entity}, returns: bool, body: x.legs > 0}
  nothing: {returns: set(entity), body: "[]"}
  legs_of: {args: {x: entity}, returns: int, body: x.legs}
  wings_of: {args: {x: entity}, returns: optional(int), body: x.wings}
  most_legs: {returns: set(entity), body: "with_most(entities, legs_of)"}
  fewest_wings: {returns: set(entity), body: "with_least(entities, wings_of)"}
  mean_wings: {returns: float, body: "mean_of(entities, lambda x: x.wings)"}
  leg_counts: {returns: set(int), body: "values_of(entities, legs_of)"}
language:
  words:
    weight: {measure: weight}
    home: {attribute: home}
examples:
  - {environment: core.json, form: "with_most(entities, legs_of)", expect: [ant, bee]}
  - {environment: core.json, form: "with_least(entities, wings_of)", expect: [hen]}
  - {environment: core.json, form: "with_least(entities, weight)", expect: [bee]}
  - {environment: core.json, form: "with_most(nothing, weight)", expect: []}
  - {environment: core.json, form: "lambda x: with_most(entities, legs_of)(x) and flies(x)", expect: [bee]}
  - {environment: core.json, form: "mean_of(entities, wings_of)", expect: 3}
  - {environment: core.json, form: "mean_of(nothing, weight)", expect: null}
  - {environment: core.json, form: "values_of(entities, wings_of)", expect: [2, 4]}
  - {environment: core.json, form: "values_of(entities, home)", expect: [hive, nest]}
  - {environment: core.json, form: "the_one(with_most(entities, weight))", expect: hen}
  - {environment: core.json, form: "the_one(flies)", expect: null}
  - {environment: core.json, form: "any_of(walks, flies)", expect: true}
  - {environment: core.json, form: "all_of(walks, flies)", expect: false}
  - {environment: core.json, form: "any_of(nothing, flies)", expect: null}
  - {environment: core.json, form: "all_of(nothing, flies)", expect: null}
  - {environment: core.json, form: "which_of([flies, walks], entity('ant'))", expect: [walks]}
  - {environment: core.json, form: defined(flies), expect: [bee, hen]}
  - {environment: core.json, form: "why(flies(entity('hen')), 2)", expect: 2}
  - {environment: core.json, form: "why(flies(entity('ant')), 2)", expect: null}
  - {environment: core.json, form: most_legs, expect: [ant, bee]}
  - {environment: core.json, form: fewest_wings, expect: [hen]}
  - {environment: core.json, form: mean_wings, expect: 3}
  - {environment: core.json, form: leg_counts, expect: [2, 6]}
  - {environment: core.json, question: "Does the hen fly?", expect: true, reading: "Does the hen fly?"}
  - {environment: core.json, question: "Does the yak fly?", declined: true}
