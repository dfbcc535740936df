# A starter theory: fruit seen by a camera that cannot always tell what is ripe.
# Change it, and the files in data/, to your own domain. Then run make.
# For completion in an editor, save the output of `go tool p3 schema` and point it there.

theory: {{name}}
doc: Questions about a bowl of fruit.

# What each environment gives. Every entity also has a name.
environment:
  entity:
    kind: kind
    redness: float

types:
  kind: [apple, plum]

# What is uncertain. Training finds a weight for each feature.
predicates:
  ripe:
    args: {x: entity}
    features:
      bias: 1
      redness: x.redness

# What follows from that. Bodies have Python's syntax, and the last expression is the result.
# Quote a body, or put it in a | block, if it has a colon or starts with a bracket.
functions:
  is_apple:
    args: {x: entity}
    returns: bool
    body: x.kind == apple
  is_plum:
    args: {x: entity}
    returns: bool
    body: x.kind == plum

# There is no lexicon here: training learns one from the questions in data/.
# This lets a question name an entity.
language:
  mentions:
    - {category: NP, form: entity}

data: data

# Each example becomes a test, which go test runs. The first question is also the binary's example.
examples:
  - {environment: example.json, question: how many apples are ripe, expect: 2}
  - {environment: example.json, question: which plums are ripe, form: "lambda x: is_plum(x) and ripe(x)"}
  - {environment: example.json, question: is damson ripe, options: [yes, no], expect: no}
  - {environment: example.json, form: count(ripe), expect: 3}
  - {accuracy: 0.7, folds: 4}
