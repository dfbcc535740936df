package english

import (
	"fmt"
	"strings"
)

// joinable is a category whose phrases "and" and "or" can join, with the parameters that its forms await.
type joinable struct {
	category, params string
	// lists is set if three or four may be joined with only commas between the first ones.
	lists bool
	// weight breaks ties between joining large phrases and joining their parts.
	weight float64
}

var joinables = []joinable{
	{category: "DP", params: "p", lists: true},
	{category: "VP", params: "x", lists: true},
	{category: "COMP", params: "x", lists: true, weight: -0.5},
	{category: "AP", params: "x", weight: -1},
	{category: "ADJ", params: "x", weight: -1},
	{category: "MOD", params: "x", weight: -1},
	{category: "POSS", params: "x", weight: -0.5},
	{category: "TV", params: "y, x", weight: -0.5},
	{category: "TP", params: "y, x", weight: -0.5},
	{category: "BOUND", params: "m", weight: -1},
	{category: "CL", weight: -0.5},
	{category: "YN", weight: -0.5},
}

// coordination returns the entries that join phrases, which are alike at every category.
func coordination() []string {
	lines := []string{
		"and | as well as := AND : True",
		"or := OR : True",
		"but := BUT : True",
		"nor | or := NOR : True",
		// Two nouns under one determiner name the things that are either.
		"and | or := (N{h}\\N)/N{h} : lambda f, g, x: f(x) or g(x) @ -5",
		"and | or := (RN{h}\\RN)/RN{h} : lambda r, s, y, x: r(y, x) or s(y, x) @ -1.5",
	}
	for _, j := range joinables {
		lines = append(lines, j.lines()...)
	}
	return lines
}

func (j joinable) lines() []string {
	const and, or = "and | but | as well as | yet | while | plus | (along | together) with | and then", "or | and or"
	lines := []string{
		j.line(and, `(X\X)/X`, "a, b", "A and B"),
		j.line(or, `(X\X)/X`, "a, b", "A or B"),
		j.line("both", `((X/X)/AND)/X`, "a, c, b", "A and B"),
		j.line("not only", `((X/X)/BUT)/X`, "a, c, b", "A and B"),
		j.line("either", `((X/X)/OR)/X`, "a, c, b", "A or B"),
		j.line("neither", `((X/X)/NOR)/X`, "a, c, b", "not A and not B"),
	}
	if j.lists {
		lines = append(lines,
			j.line("and", `((X\X)\X)/X`, "a, b, c", "A and B and C"),
			j.line("or", `((X\X)\X)/X`, "a, b, c", "A or B or C"),
			j.line("and", `(((X\X)\X)\X)/X`, "a, b, c, d", "A and B and C and D"),
			j.line("or", `(((X\X)\X)\X)/X`, "a, b, c, d", "A or B or C or D"),
		)
	}
	return lines
}

// line writes an entry. In its category X is the one joined, and in its body A to D are the parts, applied.
func (j joinable) line(words, category, parts, body string) string {
	applied := ""
	weight := j.weight
	if strings.Count(category, "X") > 3 {
		weight -= 2 // without commas to go by, a list is the less likely reading
	}
	if words == "both" || words == "not only" {
		weight += 4 // these words seldom mean anything else where their partner follows
	}
	if j.params != "" {
		applied = "(" + j.params + ")"
		parts += ", " + j.params
	}
	for _, part := range []string{"A", "B", "C", "D"} {
		body = strings.ReplaceAll(body, part, strings.ToLower(part)+applied)
	}
	category = strings.ReplaceAll(category, "X", j.category)
	return fmt.Sprintf("%s := %s : lambda %s: %s @ %g", words, category, parts, body, weight)
}
