package reference

// This file writes the random functions that call each other in cycles. They neither fault nor choose anew.

import (
	"fmt"
	"regexp"
)

// cyclicPatterns holds the bodies' parts, by type. Each can only grow as its holes do. A <link> joins x to z, and
// a <far> is a bool about z.
var cyclicPatterns = map[string][]string{
	"bool": {
		"any([<link> and <far> for z in entities])",
		"all([<far> for z in entities if <link>])",
		"exists(lambda z: <link> and <far>)",
		"(not any([<link> and not <far> for z in entities]))",
		"(count([z for z in entities if <link> and <far>]) >= 2)",
		"(<base> or <bool>)",
		"(x == y or <bool>)",
		"(<bool> or <bool>)",
		"(<bool> if <base> else <bool>)",
		"(y in <set>)",
	},
	"set": {
		"set([z for z in entities if <link> or <far>])",
		"set([w for z in entities if <link> for w in spreads(z, y)])",
		"(set([x]) | <set>)",
		"(<set> | <set>)",
		"(spreads(y, x) | <set>)",
		"(<set> - set([y]))",
	},
}

// cyclicLeaves holds the parts that have no holes. Those that are certain come first.
var cyclicLeaves = map[string][]string{
	"link": {"link(x, z)", "(pair(x, z).gap > 0)", "(x != z)", "r(x, z)", "(x != z and r(z, x))"},
	"base": {"(x == y)", "(x.weight > 0.5)", "link(x, y)", "p(x)", "lit(y)"},
	"far":  {"leads(z, y)", "(z == y or leads(z, y))", "(y in spreads(z, x))", "leads(y, z)", "(z in spreads(x, y))"},
	"bool": {"leads(y, x)", "(x == y)", "(x in spreads(y, y))"},
	"set":  {"set([y])", "set([x])", "spreads(y, x)"},
}

var cyclicForms = []string{
	"leads(entity('a'), entity('b'))",
	"spreads(entity('b'), entity('a'))",
	"count(lambda x: not leads(x, x))",
}

const certainLeaves = 3

var cyclicHole = regexp.MustCompile(`<[a-z]+>`)

// cyclicFunctions writes a bool function and a set function, which only cyclicForms call.
// In one theory in three they are certain, and so compile to plain Go.
func (g *generator) cyclicFunctions() string {
	certain := g.oneIn(3)
	const layout = "  %s: {args: {x: entity, y: entity}, returns: %q, body: %q}\n"
	return fmt.Sprintf(layout, "leads", "bool", g.cyclic("bool", 3, certain)) +
		fmt.Sprintf(layout, "spreads", spell("set"), g.cyclic("set", 3, certain))
}

func (g *generator) cyclic(typ string, depth int, certain bool) string {
	if depth > 0 && cyclicPatterns[typ] != nil {
		return cyclicHole.ReplaceAllStringFunc(g.pick(cyclicPatterns[typ]...), func(found string) string {
			return g.cyclic(found[1:len(found)-1], depth-1, certain)
		})
	}
	choices := cyclicLeaves[typ]
	if certain {
		choices = choices[:certainLeaves]
	}
	return g.pick(choices...)
}
