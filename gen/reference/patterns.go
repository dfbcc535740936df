package reference

// This file has the material that random theories are made of.
//
// A pattern is source with holes. <int> stands for an expression of that type, and <int x:entity> for one that may
// also use the entity x, which the pattern binds. The tables list patterns by the type of their result.

// preamble begins every random theory. It has each kind of predicate and feature, and what the patterns call.
const preamble = `theory: random
environment:
  entity: {weight: float, shade: hue, maybe: optional(int), vec: vector}
  pair: {gap: float, arrow: optional(id)}
  values: {level: float}
  facts: {link: {x: entity, y: entity}}
types: {hue: [red, green, blue], dot: {who: entity, n: int}}
predicates:
  p:
    args: {x: entity}
    features:
      bias: 1
      maybe: x.maybe
      vec: x.vec
      bin: {value: x.weight, bins: [0, 0.5, 1]}
      shade: {key: x.shade}
    global_features: {size: {template: size, up_to: 2}, alike: {template: pairs, when: x.weight < other_x.weight}}
  r:
    args: {x: entity, y: entity}
    features: {gap: "pair(x, y).gap", self: x == y, heavy: "twice(lambda z: z * x.weight, 2.0)"}
    global_features:
      cycles: {template: cycles, lengths: [2, 3]}
      reuse: {template: reuse, of: "pair(x, y).arrow", counts: [1, 2]}
  colour: {args: {x: entity}, returns: hue, features: {name: {key: words(x.name), value: x.weight}}}
  tag: {family: true, args: {x: entity}, features: {weight: x.weight}}
  lit: {args: {x: entity}, probability: "min(x.weight, 1)"}
  warm:
    args: {x: entity}
    probability: "None if x.maybe == None else min(x.weight, 1.0)"
    features: {bias: 1}
    global_features: {alike: {template: pairs, when: x.shade == other_x.shade}}
  glow: {args: {x: entity}, returns: hue, probability: {blue: "min(x.weight, 1)"}, features: {weight: x.weight}}
functions:
  same: {args: {x: T}, returns: T, body: x}
  members: {args: {s: set(entity)}, returns: set(entity), body: s}
  twice: {args: {f: "func[T, T]", x: T}, returns: T, body: f(f(x))}
  both: {args: {f: "func[T, bool]", g: "func[T, bool]"}, returns: "func[T, bool]", body: "lambda x: f(x) and g(x)"}
`

var (
	// formTypes lists the types that logical forms are made for, and allTypes adds those that only bodies have.
	formTypes = []string{"bool", "int", "float", "entity", "hue", "set", "dot"}
	allTypes  = append([]string{"ints", "test"}, formTypes...)
	// spellings gives the types that a theory spells differently from a hole.
	spellings = map[string]string{"set": "set[entity]", "ints": "list[int]", "test": "func[entity, bool]"}
)

// leaves holds the expressions that have no holes.
var leaves = map[string][]string{
	"bool":   {"True", "False", "p(entity('a'))"},
	"int":    {"0", "1", "2", "(-3)"},
	"float":  {"0.5", "(-1.25)"},
	"entity": {"entity('a')", "entity('b')"},
	"hue":    {"red", "green", "hue.blue"},
	"set":    {"entities"},
	"ints":   {"[1, 2]"},
	"test":   {"p", "tag['c']"},
	"dot":    {"dot(entity('a'), 1)"},
}

// formPatterns holds what both logical forms and bodies can say.
var formPatterns = map[string][]string{
	"bool": {
		"p(<entity>)",
		"r(<entity>, <entity>)",
		"lit(<entity>)",
		"warm(<entity>)",
		"tag['a b'](<entity>)",
		"link(<entity>, <entity>)",
		"(not <bool>)",
		"(<bool> and <bool>)",
		"(<bool> or <bool>)",
		"(<int> == <int>)",
		"(<int> <= <float>)",
		"(<float> > <int>)",
		"(<entity> != <entity>)",
		"(<hue> == <hue>)",
		"exists(lambda x: <bool x:entity>)",
		"forall(lambda x: <bool x:entity>)",
		"(<entity> in <set>)",
		"exists(lambda x: x == <hue> and <bool x:hue>)",
	},
	"int": {
		"count(<set>)",
		"(<int> + <int>)",
		"(<int> * <int>)",
		"(<int> - <int>)",
		"choose(<int>, <int>)",
		"count(lambda x: <bool x:entity>)",
	},
	"float": {
		"(<float> + <int>)",
		"(<int> / 4)",
		"(<float> * <float>)",
		"sum_of(<set>, lambda x: <float x:entity>)",
	},
	"entity": {
		"argmax(entities, lambda x: <float x:entity>)",
		"choose(<set>)",
		"same(<entity>)",
	},
	"hue": {"colour(<entity>)", "glow(<entity>)", "same(<hue>)"},
	"set": {"members(lambda x: <bool x:entity>)", "members(p)"},
	"dot": {"dot(<entity>, <int>)"},
}

// bodyPatterns holds what only a function's body can say.
var bodyPatterns = map[string][]string{
	"bool": {
		"any([<bool x:entity> for x in <set>])",
		"all([<bool x:int> for x in <ints>])",
		"(<bool> if <bool> else <bool>)",
		"<test>(<entity>)",
		"(<entity>.maybe != None)",
		"(<dot> == <dot>)",
		"(<int> not in <ints>)",
		"(<entity>.name == 'b')",
		"tag[<entity>.name](<entity>)",
		"(<set> == <set>)",
	},
	"int": {
		"len(<ints>)",
		"(<int> % 3)",
		"(<int> // 2)",
		"sum([<int x:int> for x in <ints>])",
		"<dot>.n",
		"int(<float>)",
		"min(<int>, <int>)",
		"abs(<int>)",
		"(<int> if <bool> else <int>)",
		"(<ints> + [1])[-1]",
		"int(<bool>)",
		"(1 if <bool> else choose())",
		"-<int>",
	},
	"float": {
		"<entity>.weight",
		"pair(<entity>, <entity>).gap",
		"max(<float>, <int>)",
		"sqrt(abs(<float>))",
		"values.level",
		"(<float> - <float>)",
		"(1 / <int>)",
	},
	"entity": {
		"<dot>.who",
		"(<entity> if <bool> else <entity>)",
		"twice(lambda x: <entity x:entity>, <entity>)",
	},
	"hue": {"choose(hue)", "<entity>.shade"},
	"set": {
		"set([x for x in <set> if <bool x:entity>])",
		"(<set> | <set>)",
		"(<set> & <set>)",
		"(<set> - <set>)",
		"set([<entity>, <entity>])",
		"members(<test>)",
	},
	"ints": {
		"[<int>, <int>]",
		"range(<int> % 3)",
		"[<int x:int> for x in <ints> for y in [1, 2] if <bool x:int>]",
		"(<ints> + <ints>)",
	},
	"test": {
		"(lambda x: <bool x:entity>)",
		"both(<test>, <test>)",
		"(<test> if <bool> else <test>)",
	},
}
