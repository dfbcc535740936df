package form

import (
	"strings"

	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
)

// PlainName spells an entity's name as pairing features have it: in singular tokens.
func PlainName(name string) string { return strings.Join(text.Singulars(text.Tokens(name)), " ") }

// pairings finds Compiled.Pairings: f in "lambda x: f(x) and ...", and the name in "lambda f: f(entity('name'))".
func (r *Ranker) pairings(term *logic.Term) []*weights.Name {
	if term.Shape != logic.ShapeLambda {
		return nil
	}
	tests := term.Args
	if tests[0].Shape == logic.ShapeAnd {
		tests = tests[0].Args
	}
	var halves []*weights.Name
	for _, test := range tests {
		if len(test.Args) != 1 {
			continue
		}
		arg := test.Args[0]
		switch {
		case test.Shape == logic.ShapeCall && arg.IsVar(0):
			halves = append(halves, r.options.Name(test.Const.Name))
		case test.Shape == logic.ShapeVar && len(arg.Args) == 1 && arg.Args[0].Literal == logic.String:
			halves = append(halves, r.options.Name(PlainName(arg.Args[0].Text)))
		}
	}
	return halves
}
