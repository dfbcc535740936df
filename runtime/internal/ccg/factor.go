package ccg

import (
	"fmt"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/logic"
)

// Symbol is a constant of the theory, with its word if it is a family.
type Symbol struct {
	Const *logic.Const
	Word  string
}

// String spells s as a form does.
func (s Symbol) String() string {
	if s.Const.Family {
		return s.Const.Name + "[" + logic.Quote(s.Word) + "]"
	}
	return s.Const.Name
}

// Factors splits a form into the theory's constants and a template with a
// numbered, typed hole for each.
type Factors struct {
	Symbols  []Symbol
	Template *logic.Term
}

// Factor splits form. Holes are numbered in the order that their symbols first appear.
func Factor(form *logic.Term) (f Factors) {
	var holes []*logic.Const
	f.Template = replace(form, func(s Symbol) Symbol {
		i := slices.Index(f.Symbols, s)
		if i < 0 {
			i = len(f.Symbols)
			f.Symbols = append(f.Symbols, s)
			holes = append(holes, newHole(i, s.Const))
		}
		return Symbol{Const: holes[i]}
	})
	return f
}

// newHole returns a constant that stands for any with the type of c.
func newHole(number int, c *logic.Const) *logic.Const {
	return &logic.Const{
		Name:    fmt.Sprintf("<%d %s>", number, c.Type.Loose()),
		Arity:   c.Arity,
		Ordinal: number,
		// What fills it may make a choice, so "and" and "or" must not merge two uses of it.
		Effect: logic.Chooses,
	}
}

// Fill puts other symbols, of the same types, in the template's holes.
func (f Factors) Fill(symbols []Symbol) *logic.Term {
	return replace(f.Template, func(hole Symbol) Symbol { return symbols[hole.Const.Ordinal] })
}

// Kinds is equal for factors whose symbols fit each other's templates.
func (f Factors) Kinds() string {
	return f.join(func(s Symbol) string { return fmt.Sprint(s.Const.Arity, s.Const.Type.Loose()) })
}

// Constants names the symbols.
func (f Factors) Constants() string { return f.join(Symbol.String) }

func (f Factors) join(describe func(Symbol) string) string {
	parts := make([]string, len(f.Symbols))
	for i, s := range f.Symbols {
		parts[i] = describe(s)
	}
	return strings.Join(parts, " ")
}

// replace rebuilds t with each of the theory's own constants changed, parents before their arguments.
func replace(t *logic.Term, change func(Symbol) Symbol) *logic.Term {
	own := t.Shape == logic.ShapeCall && !t.Const.Builtin
	var symbol Symbol
	if own {
		symbol = change(Symbol{Const: t.Const, Word: t.Text})
	}
	args := make([]*logic.Term, len(t.Args))
	for i, arg := range t.Args {
		args[i] = replace(arg, change)
	}
	if own {
		return logic.Call(symbol.Const, symbol.Word, args...)
	}
	return t.With(args)
}
