// Package sexpr reads S-expressions, in which many data sets give their logical forms.
// It knows only parentheses and white space: there are no strings, comments or escapes.
package sexpr

import (
	"errors"
	"strings"

	"github.com/p3-lang/p3/runtime/limit"
)

// Expr is an atom, or with no Atom a list.
type Expr struct {
	Atom  string
	Items []Expr
}

// Head is the atom that a list starts with, if any.
func (e Expr) Head() string {
	if len(e.Items) == 0 {
		return ""
	}
	return e.Items[0].Atom
}

var spaced = strings.NewReplacer("(", " ( ", ")", " ) ")

// Parse reads one expression.
func Parse(source string) (Expr, error) {
	// current has the items so far of the innermost open list, and outer those of the lists around it.
	var current []Expr
	var outer [][]Expr
	for token := range strings.FieldsSeq(spaced.Replace(source)) {
		switch token {
		case "(":
			if len(outer) >= limit.Nesting.Max {
				return Expr{}, limit.Nesting
			}
			outer = append(outer, current)
			current = nil
		case ")":
			if len(outer) == 0 {
				return Expr{}, errors.New("a ) closes nothing")
			}
			last := len(outer) - 1
			current = append(outer[last], Expr{Items: current})
			outer = outer[:last]
		default:
			current = append(current, Expr{Atom: token})
		}
	}
	if len(outer) > 0 {
		return Expr{}, errors.New("a ( is not closed")
	}
	if len(current) != 1 {
		return Expr{}, errors.New("expected one expression")
	}
	return current[0], nil
}
