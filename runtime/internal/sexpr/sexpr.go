// Package sexpr reads S-expressions, in which many data sets give their logical forms.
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
	open := []Expr{{}}
	for token := range strings.FieldsSeq(spaced.Replace(source)) {
		last, item := len(open)-1, Expr{Atom: token}
		switch {
		case token == "(":
			if open = append(open, Expr{}); last >= limit.Nesting.Max {
				return Expr{}, limit.Nesting
			}
			continue
		case token == ")" && last == 0:
			return Expr{}, errors.New("a ) closes nothing")
		case token == ")":
			item, open, last = open[last], open[:last], last-1
		}
		open[last].Items = append(open[last].Items, item)
	}
	if len(open) > 1 {
		return Expr{}, errors.New("a ( is not closed")
	} else if len(open[0].Items) != 1 {
		return Expr{}, errors.New("expected one expression")
	}
	return open[0].Items[0], nil
}
