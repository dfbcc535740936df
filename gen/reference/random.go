package reference

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/p3-lang/p3/gen"
	"github.com/p3-lang/p3/runtime/machine"
)

// Random is a random well-typed theory, with an environment and forms to run in it.
type Random struct {
	Theory, Environment string
	Forms               []string
}

// A pattern is source in which <type> stands for an expression, and <type x:T> for one that may use a new variable.
var (
	formPatterns = map[string][]string{
		"bool": {"p(<entity>)", "r(<entity>, <entity>)", "tag['a b'](<entity>)", "link(<entity>, <entity>)", "(not <bool>)", "(<bool> and <bool>)",
			"(<bool> or <bool>)", "(<int> == <int>)", "(<int> <= <float>)", "(<float> > <int>)", "(<entity> != <entity>)", "(<hue> == <hue>)",
			"exists(lambda x: <bool x:entity>)", "forall(lambda x: <bool x:entity>)", "(<entity> in <set>)", "exists(lambda x: x == <hue> and <bool x:hue>)"},
		"int":    {"count(<set>)", "(<int> + <int>)", "(<int> * <int>)", "(<int> - <int>)", "choose(<int>, <int>)", "count(lambda x: <bool x:entity>)"},
		"float":  {"(<float> + <int>)", "(<int> / 4)", "(<float> * <float>)", "sum_of(<set>, lambda x: <float x:entity>)"},
		"entity": {"argmax(entities, lambda x: <float x:entity>)", "choose(<set>)", "same(<entity>)"},
		"hue":    {"colour(<entity>)", "same(<hue>)"},
		"set":    {"members(lambda x: <bool x:entity>)", "members(p)"},
		"dot":    {"dot(<entity>, <int>)"},
	}
	bodyPatterns = map[string][]string{
		"bool": {"any([<bool x:entity> for x in <set>])", "all([<bool x:int> for x in <ints>])", "(<bool> if <bool> else <bool>)", "<test>(<entity>)",
			"(<entity>.maybe != None)", "(<dot> == <dot>)", "(<int> not in <ints>)", "(<entity>.name == 'b')", "tag[<entity>.name](<entity>)", "(<set> == <set>)"},
		"int": {"len(<ints>)", "(<int> % 3)", "(<int> // 2)", "sum([<int x:int> for x in <ints>])", "<dot>.n", "int(<float>)", "min(<int>, <int>)",
			"abs(<int>)", "(<int> if <bool> else <int>)", "(<ints> + [1])[-1]", "int(<bool>)", "(1 if <bool> else choose())", "-<int>"},
		"float":  {"<entity>.weight", "pair(<entity>, <entity>).gap", "max(<float>, <int>)", "sqrt(abs(<float>))", "values.level", "(<float> - <float>)", "(1 / <int>)"},
		"entity": {"<dot>.who", "(<entity> if <bool> else <entity>)", "twice(lambda x: <entity x:entity>, <entity>)"},
		"hue":    {"choose(hue)", "<entity>.shade"},
		"set":    {"set([x for x in <set> if <bool x:entity>])", "(<set> | <set>)", "(<set> & <set>)", "(<set> - <set>)", "set([<entity>, <entity>])", "members(<test>)"},
		"ints":   {"[<int>, <int>]", "range(<int> % 3)", "[<int x:int> for x in <ints> for y in [1, 2] if <bool x:int>]", "(<ints> + <ints>)"},
		"test":   {"(lambda x: <bool x:entity>)", "both(<test>, <test>)", "(<test> if <bool> else <test>)"},
	}
	leaves = map[string][]string{
		"bool": {"True", "False", "p(entity('a'))"}, "int": {"0", "1", "2", "(-3)"}, "float": {"0.5", "(-1.25)"}, "entity": {"entity('a')", "entity('b')"},
		"hue": {"red", "green", "hue.blue"}, "set": {"entities"}, "ints": {"[1, 2]"}, "test": {"p", "tag['c']"}, "dot": {"dot(entity('a'), 1)"},
	}
	spellings = map[string]string{"set": "set[entity]", "ints": "list[int]", "test": "func[entity, bool]"}
	formTypes = []string{"bool", "int", "float", "entity", "hue", "set", "dot"}
	allTypes  = append([]string{"ints", "test"}, formTypes...)
)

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
    features: {bias: 1, maybe: x.maybe, vec: x.vec, bin: {value: x.weight, bins: [0, 0.5, 1]}, shade: {key: x.shade}}
    global_features: {size: {template: size, up_to: 2}, alike: {template: pairs, when: x.weight < other_x.weight}}
  r:
    args: {x: entity, y: entity}
    features: {gap: "pair(x, y).gap", self: x == y, heavy: "twice(lambda z: z * x.weight, 2.0)"}
    global_features: {cycles: {template: cycles, lengths: [2, 3]}, reuse: {template: reuse, of: "pair(x, y).arrow", counts: [1, 2]}}
  colour: {args: {x: entity}, returns: hue, features: {name: {key: words(x.name), value: x.weight}}}
  tag: {family: true, args: {x: entity}, features: {weight: x.weight}}
functions:
  same: {args: {x: T}, returns: T, body: x}
  members: {args: {s: set(entity)}, returns: set(entity), body: s}
  twice: {args: {f: "func[T, T]", x: T}, returns: T, body: f(f(x))}
  both: {args: {f: "func[T, bool]", g: "func[T, bool]"}, returns: "func[T, bool]", body: "lambda x: f(x) and g(x)"}
`

type variable struct{ name, typ string }

type generator struct {
	*rand.Rand
	inBody bool
	// calls has a pattern for each function so far, by its result.
	calls map[string][]string
	names int
}

func pick[T any](g *generator, choices []T) T { return choices[g.IntN(len(choices))] }

func (g *generator) fresh() string {
	g.names++
	return fmt.Sprint("v", g.names)
}

func (g *generator) expr(typ string, depth int, scope []variable) string {
	if depth <= 0 || g.IntN(6) == 0 {
		choices := slices.Clone(leaves[typ])
		for _, v := range scope {
			if v.typ == typ {
				choices = append(choices, v.name, v.name, v.name)
			}
		}
		return pick(g, choices)
	}
	patterns := slices.Concat(formPatterns[typ], g.calls[typ], g.calls[typ])
	if g.inBody {
		patterns = slices.Concat(patterns, bodyPatterns[typ], bodyPatterns[typ])
	}
	return g.fill(pick(g, patterns), depth-1, scope)
}

var (
	hole  = regexp.MustCompile(`<([a-z]+)(?: x:([a-z]+))?>`)
	bound = regexp.MustCompile(`\bx\b([^:]|: )`)
)

func (g *generator) fill(pattern string, depth int, scope []variable) string {
	x := g.fresh()
	return hole.ReplaceAllStringFunc(bound.ReplaceAllString(pattern, x+"$1"), func(found string) string {
		parts := hole.FindStringSubmatch(found)
		return g.expr(parts[1], depth, append(slices.Clone(scope), variable{x, parts[2]}))
	})
}

// block writes statements that end with a value of type result, or that may just end if inLoop.
func (g *generator) block(result string, depth int, scope []variable, indent string, inLoop bool) (lines string) {
	add := func(pattern string) { lines += indent + g.fill(pattern, 2, scope) + "\n" }
	nested := func(more ...variable) {
		lines += g.block(result, depth-1, slices.Concat(scope, more), indent+"    ", true)
	}
	for range 1 + g.IntN(2) {
		v := variable{g.fresh(), pick(g, allTypes)}
		switch kind := g.IntN(6) * min(depth, 1); kind {
		case 0, 1:
			if old := pick(g, scope); g.IntN(2) == 0 && old.name != "fuel" {
				v = old
			}
			add(v.name + " = <" + v.typ + ">")
			scope = append(slices.Clone(scope), v)
		case 2:
			add("if <bool>:")
			nested()
			add("else:")
			nested()
		case 3:
			add("if <bool>:")
			add("    return <" + result + ">")
		case 4:
			add("for " + v.name + " in <set>:")
			nested(variable{v.name, "entity"})
			add("    if <bool>:")
			add("        " + pick(g, []string{"break", "continue"}))
			nested(variable{v.name, "entity"})
		default:
			add(v.name + " = 0")
			add("while " + v.name + " < 2 and <bool>:")
			add("    " + v.name + " += 1")
			nested()
		}
	}
	if !inLoop {
		add("<" + result + ">")
	}
	return lines
}

func (g *generator) function(name string) string {
	result := pick(g, allTypes)
	scope, args, holes := []variable{{"fuel", "int"}}, "fuel: int", ""
	for range g.IntN(3) {
		v := variable{g.fresh(), pick(g, formTypes)}
		scope, args, holes = append(scope, v), fmt.Sprintf("%s, %s: %q", args, v.name, cmp.Or(spellings[v.typ], v.typ)), holes+", <"+v.typ+">"
	}
	body := "      if fuel > 0 and " + g.expr("bool", 1, scope) + ":\n          return " + g.fill(name+"(fuel - 1"+holes+")", 1, scope) + "\n"
	body = strings.Repeat(body, g.IntN(2)) + g.block(result, 2, scope, "      ", false)
	g.calls[result] = append(g.calls[result], name+"(1"+holes+")")
	return fmt.Sprintf("  %s:\n    args: {%s}\n    returns: %q\n    body: |\n%s", name, args, cmp.Or(spellings[result], result), body)
}

// NewRandom makes the theory for a seed.
func NewRandom(seed uint64) Random {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), inBody: true, calls: map[string][]string{}}
	r := Random{Theory: preamble}
	for i := range 4 {
		r.Theory += g.function(fmt.Sprint("f", i))
	}
	g.inBody = false
	for _, typ := range formTypes {
		r.Forms = append(r.Forms, g.expr(typ, 2, nil))
		for _, call := range g.calls[typ] {
			r.Forms = append(r.Forms, g.fill(call, 0, nil))
		}
	}
	r.Forms = append(r.Forms, g.fill("lambda x: <bool x:entity> and p(x)", 2, nil))
	var entities, pairs []string
	for i, name := range []string{"a", "b", pick(g, []string{"b", "C d"})}[:2+g.IntN(2)] {
		entities = append(entities, fmt.Sprintf(`{"id": "e%d", "name": %q, "weight": %g, "shade": %q, "maybe": %s, "vec": {%q: %g, "z": 1}}`,
			i, name, float64(g.IntN(6))/4, pick(g, []string{"red", "blue"}), pick(g, []string{"null", "2"}), name, g.Float64()))
		pairs = append(pairs, fmt.Sprintf(`{"from": "e%d", "to": "e%d", "gap": %g, "arrow": "A%d"}`, i, g.IntN(2), g.Float64(), g.IntN(2)))
	}
	r.Environment = fmt.Sprintf(`{"entities": [%s], "pairs": [%s], "values": {"level": 1.5}, "facts": {"link": [["e0", "e1"]]}}`,
		strings.Join(entities, ", "), strings.Join(pairs, ", "))
	return r
}

// Agree runs the forms on the theory at path and on its generated package, and counts those that were small enough.
func (r Random) Agree(path string, generated *machine.Theory, seed uint64) (compared int, err error) {
	checked, diags, err := gen.Check(path)
	if checked == nil {
		return 0, errors.Join(err, errors.New(diags.String()))
	}
	env, err := generated.Schema.Parse("random", r.Environment)
	for i := 0; i < len(r.Forms) && err == nil; i++ {
		if err = (Case{checked, generated, env, r.Forms[i], seed, 1}).Agree(); errors.Is(err, ErrTooLarge) {
			err = nil
		} else {
			compared++
		}
	}
	return compared, err
}
