# A starter theory: fruit seen by a camera that cannot always tell what is ripe.
# Change it, example.json and data/environments.jsonl to your own domain. Then run make.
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
  is_fruit:
    args: {x: entity}
    returns: bool
    body: is_apple(x) or is_plum(x)

# The words that people use for each name above. p3 has the rest of English, and inflects these.
language:
  setting: [bowl]
  words:
    is_fruit: {noun: fruit, everything: true}
    is_apple: {noun: apple}
    is_plum: {noun: plum}
    ripe: {adjective: [ripe, ready to eat]}
    redness: {measure: redness, more: red, less: pale}

# Training writes this many questions about the environments in data/, and needs none of yours.
# Any that you add to data/questions.jsonl count for more.
data: data
training:
  synthesize: 1000

# Each example becomes a test, which go test runs. The first question is also the binary's example.
examples:
  - {environment: example.json, question: "How many apples are ripe?", expect: 2}
  - {environment: example.json, question: "Which plums are ripe?", form: "lambda x: is_plum(x) and ripe(x)"}
  - {environment: example.json, question: "Which apples are not ripe?", expect: [bramley]}
  - {environment: example.json, question: "Is the damson ripe?", expect: false}
  - {environment: example.json, question: "Which apples are sweet?", declined: true}
  - {environment: example.json, form: count(ripe), expect: 3}
  - {accuracy: 0.7, folds: 4}
