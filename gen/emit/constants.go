package emit

import (
	"fmt"
	"path"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/gen/lower"
	"github.com/p3-lang/p3/runtime/logic"
)

// constants names some strings in the order that they are first used.
type constants struct {
	texts, names []string
	byText       map[string]string
}

// name returns the constant for text, and calls choose to name a new one.
func (c *constants) name(text string, choose func() string) *jen.Statement {
	if c.byText == nil {
		c.byText = map[string]string{}
	}
	if c.byText[text] == "" {
		c.byText[text] = choose()
		c.texts = append(c.texts, text)
		c.names = append(c.names, c.byText[text])
	}
	return jen.Id(c.byText[text])
}

// site names a place that a fault may come from.
func (e *Emitter) site(at diag.Pos) *jen.Statement {
	if at.File == nil || at.File.Name == "" {
		return rt("machine.SiteForm") // an operator of logical forms
	}
	return e.sites.name(at.Portable(), func() string {
		name := fmt.Sprintf("line%d_col%d", at.Line, at.Column)
		if at.File != e.Spec.Files[0] {
			name = strings.TrimSuffix(path.Base(at.File.Name), path.Ext(at.File.Name)) + "_" + name
		}
		return e.globals.private(name)
	})
}

// longestTextName bounds the part of a string that its constant is named after.
const longestTextName = 24

// text names a string literal. Every environment interns these first, so their words are constants.
func (e *Emitter) text(s string) code {
	if s == "" {
		return constant(asWord, rt("value.FirstString"))
	}
	return constant(asWord, e.literals.name(s, func() string {
		letters := []rune(s)
		return e.globals.private("text_" + string(letters[:min(len(letters), longestTextName)]))
	}))
}

func (e *Emitter) constantsFile() *jen.File {
	file := e.describedFile("This file names the numbers that the executor uses.")
	var predicates, states []string
	for _, p := range e.predicates {
		predicates = append(predicates, p.number)
	}
	for _, f := range e.funcs {
		states = append(states, e.statesOf(f)...)
	}
	fromZero, fromOne := jen.Iota(), jen.Iota().Op("+").Lit(1)
	enumerate(file, "The predicates.", fromZero, predicates)
	enumerate(file, "The facts.", fromZero, e.facts)
	enumerate(file, "The switches.", fromZero, e.switches)
	for _, t := range e.Types {
		if t.Kind == logic.KindEnum {
			names := e.types[t]
			declare(file, jen.Type().Id(names.own).Op("=").Add(word()), "%s is a value of %q.", names.own, t.Name)
			enumerate(file, "Its values.", jen.Id(names.own).Call(jen.Iota()), names.values)
		}
	}
	enumerate(file, "Each function starts at a state, and resumes at one after each call or choice.", fromOne, states)
	enumerate(file, "The theory's strings, in the order of schema.Literals.",
		rt("value.FirstString").Op("+").Add(fromOne), e.literals.names)
	enumerate(file, "The places in the theory that an error can name.", fromOne, e.sites.names)
	return file
}

// statesOf names a function's states in order. A pure function has none.
func (e *Emitter) statesOf(f *lower.Func) (names []string) {
	if f.Pure {
		return nil
	}
	names = append(names, e.entries[f.Func])
	for _, s := range f.Suspends {
		names = append(names, e.states[s])
	}
	return names
}

// afterName says what a function has stopped for, to name the state at which it resumes.
func (e *Emitter) afterName(s *ir.Stmt) string {
	switch s.Expr.Op {
	case ir.Call:
		return "after_" + s.Expr.Func.Name
	case ir.Read:
		return "after_" + e.Runtime.Schema.Predicates[s.Expr.Index].Name
	case ir.Named:
		return "after_entity"
	case ir.Choose:
		return "after_choose"
	}
	function := s.Expr.Args[0]
	if function.Op == ir.Variable {
		return "after_" + function.Var.Name
	}
	return "after_call"
}
