package logic

import (
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/p3-lang/p3/runtime/internal/text"
)

var operators = map[syntax.Token]*Const{
	syntax.EQL: Equal, syntax.NEQ: NotEqual, syntax.LT: Less, syntax.LE: LessEqual, syntax.GT: More,
	syntax.GE: MoreEqual, syntax.PLUS: Plus, syntax.MINUS: Minus, syntax.STAR: Times, syntax.SLASH: Divide,
	syntax.IN: In, syntax.NOT_IN: In,
}

var straightQuotes = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`)

// Parse reads a logical form, without checking its type.
func (s *Signature) Parse(source string) (*Term, error) {
	source = strings.TrimSpace(source)
	expr, err := ParseExpression(source)
	if err != nil && straightQuotes.Replace(source) != source {
		expr, err = ParseExpression(straightQuotes.Replace(source))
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

type reader struct {
	signature *Signature
	scope     []string // innermost first
	err       *Error
}

func (r *reader) fail(n syntax.Node, format string, args ...any) *Term {
	if r.err == nil {
		r.err = errorAt(n, format, args...)
	}
	return Var(0)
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
		if owner, ok := e.X.(*syntax.Ident); ok && !slices.Contains(r.scope, owner.Name) {
			return r.name(e, owner.Name+"."+e.Name.Name)
		}
	case *syntax.Literal:
		if e.Token == syntax.STRING {
			return Text(e.Value.(string))
		}
		n, _, err := NumberOf(e)
		if err != nil {
			return r.fail(e, "%v", err)
		}
		return Number(n)
	case *syntax.ListExpr:
		return ListOf(r.terms(e.List...)...)
	case *syntax.IndexExpr:
		return r.member(e)
	case *syntax.LambdaExpr:
		return r.lambda(e)
	case *syntax.CallExpr:
		return r.call(e)
	case *syntax.UnaryExpr:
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
	case *syntax.BinaryExpr:
		switch {
		case e.Op == syntax.AND:
			return And(r.terms(e.X, e.Y)...)
		case e.Op == syntax.OR:
			return Or(r.terms(e.X, e.Y)...)
		case e.Op == syntax.NOT_IN:
			return Call(Not, "", Call(In, "", r.terms(e.X, e.Y)...))
		case operators[e.Op] != nil:
			return Call(operators[e.Op], "", r.terms(e.X, e.Y)...)
		}
	}
	return r.fail(expr, "a logical form has only names, literals, calls, lambdas and operators; put this in a function of the theory")
}

func (r *reader) name(at syntax.Node, name string) *Term {
	if i := slices.Index(r.scope, name); i >= 0 {
		return Var(i)
	}
	if b, ok := BoolOf(name); ok && b {
		return True
	} else if ok {
		return False
	}
	switch c := r.signature.Lookup(name); {
	case c == nil:
		return r.fail(at, "unknown name %q%s", name, text.Suggest(name, append(r.signature.Names(), r.scope...)))
	case c.Family:
		return r.fail(at, "%q is a family of predicates and needs a word, as in %s['word']", name, name)
	default:
		return Call(c, "")
	}
}

func (r *reader) member(e *syntax.IndexExpr) *Term {
	if family, ok := e.X.(*syntax.Ident); ok {
		c := r.signature.Lookup(family.Name)
		if c == nil {
			return r.name(family, family.Name)
		}
		if word := r.term(e.Y); c.Family && word.Literal == String {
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
	f, args := r.term(e.Fn), r.terms(e.Args...)
	if r.err != nil {
		return f
	}
	if name, ok := e.Fn.(*syntax.Ident); ok && name.Name == Choose.Name && len(args) != 1 {
		args = []*Term{ListOf(args...)}
	}
	t := Apply(f, args...)
	if t == nil || t.Shape == ShapeCall && strength(t) < bindAtom && len(t.Args) > t.Const.Arity {
		return r.fail(e, "this cannot be applied to these arguments")
	}
	return t
}
