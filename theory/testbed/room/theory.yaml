theory: room
doc: Questions about what a detector found in a room.
imports: [std/layout]

environment:
  entity: {box: box, classes: vector, colours: optional(vector), states: optional(vector)}
  pair: {actions: vector}
  values: {vocabulary: list(string)}

predicates:
  category:
    args: {x: entity}
    one_of: x.classes
    vocabulary: values.vocabulary
    features: {width: box_width(x.box) / 100}
  colour: {args: {x: entity}, one_of: x.colours, scores: logits, as: adjectives, vocabulary: [red, green, blue]}
  state: {args: {x: entity}, one_of: x.states, scores: confidences, as: adjectives}
  action: {args: {x: entity, y: entity}, when: x != y, one_of: "pair(x, y).actions"}

examples:
  - {environment: room.json, question: "How many chairs are there?", expect: 2}
  - {environment: room.json, question: "Is there a person left of the dining table?", expect: true}
  - {environment: room.json, question: "What is on the table?", expect: ["cup"]}
  - {environment: room.json, question: "What is the object left of the cup?", expect: ["person"]}
  - {environment: room.json, question: "How many things are there?", expect: 4}
  - {environment: room.json, question: "What is the smallest object?", expect: [cup]}
  - {environment: room.json, question: "How many knives are there?", expect: 0}
  - {environment: room.json, question: "Are there any dogs?", expect: false}
  - {environment: room.json, question: "How many people are there?", expect: 1}
  - {environment: room.json, question: "Is there a traffic light?", expect: false}
  - {environment: room.json, question: "What kind of object is on the table?", expect: ["cup"]}
  - {environment: room.json, question: "Is the object on the table a cup or a knife?", expect: "cup"}
  - {environment: room.json, question: "What colour is the cup?", expect: "red"}
  - {environment: room.json, question: "How many blue chairs are there?", expect: 1}
  - {environment: room.json, question: "How many kinds of objects are there?", expect: 4}
  - {environment: room.json, question: "How many unicorns are there?", declined: true}
  - {environment: room.json, question: "how many dining tables", reading: "How many dining tables are there?"}
  - {environment: room.json, question: "What is the largest object?", expect: [dining table]}
  - {environment: room.json, question: "What is the leftmost object?", expect: [person]}
  - {environment: room.json, question: "How many chairs are to the right of the cup?", expect: 2}
  - {environment: room.json, question: "What is inside the dining table?", expect: [cup]}
  - {environment: room.json, question: "Is there a chair next to the table?", expect: true}
  - {environment: room.json, question: "Where is the cup?", expect: [dining table], reading: "What is the cup inside or on?"}
  - {environment: room.json, question: "What is under the cup?", expect: [dining table]}
  - {environment: room.json, question: "What is closest to the person?", expect: [cup]}
  - {environment: room.json, question: "Is the object nearest the cup a table?", expect: true}
  - {environment: room.json, question: "What colour is the chair closest to the table?", expect: blue}
  - {environment: room.json, question: "What colour is the chair on the left?", expect: blue}
  - {environment: room.json, question: "Is the cup between the person and a chair?", expect: true}
  - {environment: room.json, question: "Is the person between the cup and the table?", expect: false}
  - {environment: room.json, question: "How many chairs are on the left?", declined: true}
  - {environment: room.json, question: "which chair is nearest the cup", reading: "Which chair is closest to the cup?"}
  - {environment: room.json, question: "what is between two chairs", reading: "What is between a chair and a chair?"}
  - {environment: room.json, question: "Is anyone on the table?", expect: false}
  - {environment: room.json, question: "Who is left of the chair on the left?", expect: [person]}
  - {environment: room.json, question: "Is the cup orange?", declined: true}
  - {environment: room.json, question: "Is the cup an orange?", expect: false}
  - {environment: room.json, question: "Is the person behind the table?", expect: false}
  - {environment: room.json, question: "are there skis", reading: "Are there some skis?"}
  - {environment: yard.json, question: "Is the cat left of the man?", declined: true}
  - {environment: yard.json, question: "Is anyone left of a cat?", declined: true}
