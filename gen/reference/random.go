package reference

// This file writes random theories. They are well typed by construction, every loop in them ends, and every recursion
// ends or has a least fixed point.

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// Random is a random well-typed theory, with an environment and forms to run in it.
type Random struct {
	// Theory is YAML, and Environment is JSON.
	Theory, Environment string
	Forms               []string
}

// NewRandom makes the theory for a seed. One seed always gives the same one.
func NewRandom(seed uint64) Random {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), calls: map[string][]string{}}
	r := Random{Theory: preamble}
	r.Theory += g.cyclicFunctions()
	g.inBody = true
	for i := range functionCount {
		r.Theory += g.function(fmt.Sprint("f", i))
	}
	g.inBody = false
	r.Forms = append(g.forms(), cyclicForms...)
	r.Environment = g.environment()
	return r
}

const (
	functionCount = 4
	// fuel is every function's first parameter. It falls at each recursive call, and nothing assigns it.
	fuel = "fuel"
	// bodyIndent is where a body begins in the YAML, and indentStep what each block within it adds.
	bodyIndent = "      "
	indentStep = "    "
)

// variable is a name in scope, with its type as a hole spells it.
type variable struct{ name, typ string }

// generator writes one theory. All its randomness comes from one stream, so the order of its draws matters.
type generator struct {
	*rand.Rand
	// inBody allows the patterns that logical forms cannot use.
	inBody bool
	// calls has a pattern for each function so far, by its result.
	calls map[string][]string
	// names counts the variables so far.
	names int
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// oneIn is true one time in n.
func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g *generator) freshName() string {
	g.names++
	return fmt.Sprint("v", g.names)
}

// expr writes an expression that nests at most depth patterns. What is listed more than once is more likely.
func (g *generator) expr(typ string, depth int, scope []variable) string {
	leaf := depth <= 0 || g.oneIn(6)
	if leaf {
		choices := slices.Clone(leaves[typ])
		for _, v := range scope {
			if v.typ == typ {
				choices = append(choices, v.name, v.name, v.name)
			}
		}
		return g.pick(choices...)
	}
	patterns := slices.Concat(formPatterns[typ], g.calls[typ], g.calls[typ])
	if g.inBody {
		patterns = slices.Concat(patterns, bodyPatterns[typ], bodyPatterns[typ])
	}
	return g.fill(g.pick(patterns...), depth-1, scope)
}

var (
	// hole matches a hole, with its type and that of its x.
	hole = regexp.MustCompile(`<([a-z]+)(?: x:([a-z]+))?>`)
	// boundX matches the x of a pattern and what follows it, except within a hole.
	boundX = regexp.MustCompile(`\bx\b([^:]|: )`)
)

// fill gives a pattern's x a fresh name, and writes an expression in each hole.
func (g *generator) fill(pattern string, depth int, scope []variable) string {
	x := g.freshName()
	pattern = boundX.ReplaceAllString(pattern, x+"$1")
	return hole.ReplaceAllStringFunc(pattern, func(found string) string {
		types := hole.FindStringSubmatch(found)
		return g.expr(types[1], depth, append(slices.Clone(scope), variable{x, types[2]}))
	})
}

// function writes a function's declaration, and lets later code call it.
func (g *generator) function(name string) string {
	result := g.pick(allTypes...)
	scope := []variable{{fuel, "int"}}
	params := fuel + ": int"
	holes := ""
	for range g.IntN(3) {
		v := variable{g.freshName(), g.pick(formTypes...)}
		scope = append(scope, v)
		params += fmt.Sprintf(", %s: %q", v.name, spell(v.typ))
		holes += ", <" + v.typ + ">"
	}

	condition := g.expr("bool", 1, scope)
	recursion := g.fill(name+"("+fuel+" - 1"+holes+")", 1, scope)
	body := &blockWriter{generator: g, result: result, depth: 2, scope: scope, indent: bodyIndent}
	recursive := !g.oneIn(2)
	if recursive {
		body.write("if " + fuel + " > 0 and " + condition + ":")
		body.write(indentStep + "return " + recursion)
	}
	body.statements()
	body.line("<" + result + ">")

	g.calls[result] = append(g.calls[result], name+"(1"+holes+")")
	return fmt.Sprintf("  %s:\n    args: {%s}\n    returns: %q\n    body: |\n%s",
		name, params, spell(result), body.text)
}

// spell gives a type as a theory writes it.
func spell(typ string) string { return cmp.Or(spellings[typ], typ) }

// blockWriter writes one block of a function's body.
type blockWriter struct {
	*generator
	// result is the function's type.
	result string
	// depth is how many more blocks may nest within this one.
	depth  int
	scope  []variable
	indent string
	text   string
}

func (w *blockWriter) write(source string) { w.text += w.indent + source + "\n" }

// line fills a pattern and writes it.
func (w *blockWriter) line(pattern string) { w.write(w.fill(pattern, 2, w.scope)) }

// nested writes an inner block, which also sees the variables in more.
func (w *blockWriter) nested(more ...variable) {
	inner := &blockWriter{
		generator: w.generator,
		result:    w.result,
		depth:     w.depth - 1,
		scope:     slices.Concat(w.scope, more),
		indent:    w.indent + indentStep,
	}
	inner.statements()
	w.text += inner.text
}

// statements writes one or two statements.
func (w *blockWriter) statements() {
	for range 1 + w.IntN(2) {
		w.statement()
	}
}

// statement writes an assignment, an if, an early return or a loop.
func (w *blockWriter) statement() {
	v := variable{w.freshName(), w.pick(allTypes...)}
	kind := w.pick("assign", "assign", "if", "return", "for", "while")
	if w.depth == 0 {
		kind = "assign"
	}
	switch kind {
	case "assign":
		w.assign(v)
	case "if":
		w.line("if <bool>:")
		w.nested()
		w.line("else:")
		w.nested()
	case "return":
		w.line("if <bool>:")
		w.line(indentStep + "return <" + w.result + ">")
	case "for":
		item := variable{v.name, "entity"}
		w.line("for " + item.name + " in <set>:")
		w.nested(item)
		w.line(indentStep + "if <bool>:")
		w.line(indentStep + indentStep + w.pick("break", "continue"))
		w.nested(item)
	case "while":
		// The counter stays out of scope, so that nothing can assign it and keep the loop going.
		w.line(v.name + " = 0")
		w.line("while " + v.name + " < 2 and <bool>:")
		w.line(indentStep + v.name + " += 1")
		w.nested()
	}
}

// assign writes an assignment to the new variable v, or about as often to one that is in scope.
func (w *blockWriter) assign(v variable) {
	old := w.scope[w.IntN(len(w.scope))]
	reuse := w.oneIn(2)
	if reuse && old.name != fuel {
		v = old
	}
	w.line(v.name + " = <" + v.typ + ">")
	w.scope = append(slices.Clone(w.scope), v)
}

// forms writes a form of each type, a call of each function that a form can call, and a filter.
func (g *generator) forms() []string {
	var forms []string
	for _, typ := range formTypes {
		forms = append(forms, g.expr(typ, 2, nil))
		for _, call := range g.calls[typ] {
			forms = append(forms, g.fill(call, 0, nil))
		}
	}
	return append(forms, g.fill("lambda x: <bool x:entity> and p(x)", 2, nil))
}

// environment writes two or three entities, so that brute force stays cheap. The third may share the second's name.
func (g *generator) environment() string {
	names := []string{"a", "b", g.pick("b", "C d")}
	count := 2 + g.IntN(2)
	var entities, pairs []string
	for i, name := range names[:count] {
		entities = append(entities, g.entity(i, name))
		pairs = append(pairs, g.pair(i))
	}
	const layout = `{"entities": [%s], "pairs": [%s], "values": {"level": 1.5}, "facts": {"link": [["e0", "e1"]]}}`
	return fmt.Sprintf(layout, strings.Join(entities, ", "), strings.Join(pairs, ", "))
}

// entity writes an entity with every field that the preamble declares.
func (g *generator) entity(id int, name string) string {
	weight := float64(g.IntN(6)) / 4 // on, between and above the edges of the preamble's bins
	shade := g.pick("red", "blue")
	maybe := g.pick("null", "2")
	const layout = `{"id": "e%d", "name": %q, "weight": %g, "shade": %q, "maybe": %s, "vec": {%q: %g, "z": 1}}`
	return fmt.Sprintf(layout, id, name, weight, shade, maybe, name, g.Float64())
}

// pair writes a pair that ends at one of the first two entities. There are two arrows, so that reuse fires.
func (g *generator) pair(from int) string {
	to := g.IntN(2)
	gap := g.Float64()
	arrow := g.IntN(2)
	return fmt.Sprintf(`{"from": "e%d", "to": "e%d", "gap": %g, "arrow": "A%d"}`, from, to, gap, arrow)
}
