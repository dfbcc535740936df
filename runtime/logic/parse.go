package logic

import (
	"slices"
	"strings"

	"go.starlark.net/syntax"
	"golang.org/x/text/unicode/norm"

	"github.com/p3-lang/p3/runtime/internal/text"
)

// operators maps Starlark's binary operators to the constants that they call.
var operators = map[syntax.Token]*Const{
	syntax.EQL:   Equal,
	syntax.NEQ:   NotEqual,
	syntax.LT:    Less,
	syntax.LE:    LessEqual,
	syntax.GT:    More,
	syntax.GE:    MoreEqual,
	syntax.PLUS:  Plus,
	syntax.MINUS: Minus,
	syntax.STAR:  Times,
	syntax.SLASH: Divide,
	syntax.IN:    In,
}

var straightQuotes = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`)

// Parse reads a logical form, without checking its type. It accepts the curly quotes of a word
// processor, and reads an accent the same whether it is composed or decomposed.
func (s *Signature) Parse(source string) (*Term, error) {
	source = strings.TrimSpace(source)
	expr, err := ParseExpression(composeOutsideStrings(source))
	// Curly quotes are straightened only on a second try, since a string may hold some.
	if err != nil && straightQuotes.Replace(source) != source {
		expr, err = ParseExpression(composeOutsideStrings(straightQuotes.Replace(source)))
	}
	if err != nil {
		return nil, err
	}
	r := reader{signature: s}
	t := r.term(expr)
	if r.err != nil {
		return nil, r.err
	}
	return t, nil
}

// reader turns a syntax tree into a term. It keeps its first error.
type reader struct {
	signature *Signature
	scope     []string // innermost first
	err       *Error
}

// fail notes an error, and returns a term to carry on with.
func (r *reader) fail(n syntax.Node, format string, args ...any) *Term {
	if r.err == nil {
		r.err = errorAt(n, format, args...)
	}
	return Var(0)
}

func (r *reader) unsupported(n syntax.Node) *Term {
	return r.fail(n, "a logical form has only names, literals, calls, lambdas and operators; "+
		"put this in a function of the theory")
}

func (r *reader) terms(exprs ...syntax.Expr) []*Term {
	terms := make([]*Term, len(exprs))
	for i, e := range exprs {
		terms[i] = r.term(e)
	}
	return terms
}

func (r *reader) term(expr syntax.Expr) *Term {
	switch e := expr.(type) {
	case *syntax.ParenExpr:
		return r.term(e.X)
	case *syntax.Ident:
		return r.name(e, e.Name)
	case *syntax.DotExpr:
		return r.fullName(e)
	case *syntax.Literal:
		return r.literal(e)
	case *syntax.ListExpr:
		return ListOf(r.terms(e.List...)...)
	case *syntax.IndexExpr:
		return r.member(e)
	case *syntax.LambdaExpr:
		return r.lambda(e)
	case *syntax.CallExpr:
		return r.call(e)
	case *syntax.UnaryExpr:
		return r.unary(e)
	case *syntax.BinaryExpr:
		return r.binary(e)
	}
	return r.unsupported(expr)
}

func (r *reader) literal(e *syntax.Literal) *Term {
	if e.Token == syntax.STRING {
		return Text(norm.NFC.String(e.Value.(string)))
	}
	n, _, err := NumberOf(e)
	if err != nil {
		return r.fail(e, "%v", err)
	}
	return Number(n)
}

func (r *reader) unary(e *syntax.UnaryExpr) *Term {
	switch e.Op {
	case syntax.NOT:
		return Call(Not, "", r.term(e.X))
	case syntax.MINUS:
		operand := r.term(e.X)
		if operand.Literal == Int || operand.Literal == Float {
			return Number(-operand.Number)
		}
		return Call(Minus, "", Number(0), operand)
	}
	return r.unsupported(e)
}

func (r *reader) binary(e *syntax.BinaryExpr) *Term {
	switch e.Op {
	case syntax.AND:
		return And(r.terms(e.X, e.Y)...)
	case syntax.OR:
		return Or(r.terms(e.X, e.Y)...)
	case syntax.NOT_IN:
		return Call(Not, "", Call(In, "", r.terms(e.X, e.Y)...))
	}
	if operator, ok := operators[e.Op]; ok {
		return Call(operator, "", r.terms(e.X, e.Y)...)
	}
	return r.unsupported(e)
}

// name reads a variable, a bool or a constant, in that order of preference.
func (r *reader) name(at syntax.Node, name string) *Term {
	index := slices.Index(r.scope, name)
	if index >= 0 {
		return Var(index)
	}
	if truth, ok := BoolOf(name); ok {
		if truth {
			return True
		}
		return False
	}
	c := r.signature.Lookup(name)
	if c == nil {
		return r.fail(at, "unknown name %q%s", name, text.Suggest(name, append(r.signature.Names(), r.scope...)))
	}
	if c.Family {
		return r.fail(at, "%q is a family of predicates and needs a word, as in %s['word']", name, name)
	}
	return Call(c, "")
}

// fullName reads TYPE.VALUE. A form cannot read a variable's field.
func (r *reader) fullName(e *syntax.DotExpr) *Term {
	owner, ok := e.X.(*syntax.Ident)
	if !ok || slices.Contains(r.scope, owner.Name) {
		return r.unsupported(e)
	}
	return r.name(e, owner.Name+"."+e.Name.Name)
}

// member reads FAMILY['word'].
func (r *reader) member(e *syntax.IndexExpr) *Term {
	if family, ok := e.X.(*syntax.Ident); ok {
		c := r.signature.Lookup(family.Name)
		if c == nil {
			return r.name(family, family.Name) // for its suggestion
		}
		word := r.term(e.Y)
		if c.Family && word.Literal == String {
			return Call(c, text.Key(word.Text))
		}
	}
	return r.fail(e, "only a family of predicates can be indexed, and only by a quoted word")
}

func (r *reader) lambda(e *syntax.LambdaExpr) *Term {
	outer := r.scope
	defer func() { r.scope = outer }()
	for _, param := range e.Params {
		name, ok := param.(*syntax.Ident)
		if !ok {
			return r.fail(param, "a lambda's parameters are plain names")
		}
		r.scope = append([]string{name.Name}, r.scope...)
	}
	t := r.term(e.Body)
	for range e.Params {
		t = Lambda(t)
	}
	return t
}

func (r *reader) call(e *syntax.CallExpr) *Term {
	f := r.term(e.Fn)
	args := r.terms(e.Args...)
	if r.err != nil {
		return f
	}
	// choose(a, b) is short for choose([a, b]).
	name, isName := e.Fn.(*syntax.Ident)
	if isName && name.Name == Choose.Name && len(args) != 1 {
		args = []*Term{ListOf(args...)}
	}
	t := Apply(f, args...)
	if t == nil || isOverappliedOperator(t) {
		return r.fail(e, "this cannot be applied to these arguments")
	}
	return t
}

// isOverappliedOperator reports whether t is such as (a + b)(c), which would not print as itself.
func isOverappliedOperator(t *Term) bool {
	return t.Shape == ShapeCall && strength(t) < bindAtom && len(t.Args) > t.Const.Arity
}
