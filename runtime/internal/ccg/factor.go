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

// Factor splits form.
func Factor(form *logic.Term) (f Factors) {
	var holes []*logic.Const
	f.Template = replace(form, func(s Symbol) Symbol {
		i := slices.Index(f.Symbols, s)
		if i < 0 {
			i, f.Symbols = len(f.Symbols), append(f.Symbols, s)
			name := fmt.Sprintf("<%d %s>", i, s.Const.Type.Loose())
			holes = append(holes, &logic.Const{Name: name, Arity: s.Const.Arity, Ordinal: i, Effect: logic.Chooses})
		}
		return Symbol{Const: holes[i]}
	})
	return f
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

func replace(t *logic.Term, change func(Symbol) Symbol) *logic.Term {
	own := t.Shape == logic.ShapeCall && !t.Const.Builtin
	var symbol Symbol
	if own {
		symbol = change(Symbol{t.Const, t.Text})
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
