package logic

import (
	"strconv"
	"strings"
)

// Binding strengths, as in Starlark.
const (
	bindLambda = iota
	bindOr
	bindAnd
	bindNot
	bindCompare
	bindSum
	bindProduct
	bindAtom
)

// infix has the binding strength of each constant that is written between its operands.
var infix = map[*Const]int{
	Equal: bindCompare, NotEqual: bindCompare, Less: bindCompare, LessEqual: bindCompare, More: bindCompare,
	MoreEqual: bindCompare, In: bindCompare, Plus: bindSum, Minus: bindSum, Times: bindProduct, Divide: bindProduct,
}

// String prints t in the syntax that Parse reads. Equal terms print alike.
func (t *Term) String() string {
	p := printer{taken: map[string]bool{}}
	t.Walk(func(t *Term) bool {
		if t.Shape == ShapeCall && len(t.Const.Name) <= longestVariable {
			p.taken[t.Const.Name] = true
		}
		return true
	})
	p.term(t, bindLambda)
	return p.String()
}

// longestVariable is the length beyond which a constant's name cannot clash with a variable's.
const longestVariable = 4

type printer struct {
	strings.Builder
	taken map[string]bool // the names of constants, and of the variables in scope
	scope []string        // innermost last
}

// bind names the variable of the lambda with this body: f, g or h if it is applied, and otherwise x, y
// and so on. Once the letters run out, they come again with numbers.
func (p *printer) bind(body *Term) string {
	letters := "xyzwuv"
	if isApplied(body, 0) {
		letters = "fgh"
	}
	for i := 0; ; i++ {
		name := string(letters[i%len(letters)])
		if i >= len(letters) {
			name += strconv.Itoa(i/len(letters) + 1)
		}
		if !p.taken[name] {
			p.taken[name] = true
			p.scope = append(p.scope, name)
			return name
		}
	}
}

// isApplied reports whether the variable index has arguments anywhere in t.
func isApplied(t *Term, index int) bool {
	if t.Shape == ShapeVar && int(t.Index) == index && len(t.Args) > 0 {
		return true
	}
	for _, arg := range t.Args {
		if isApplied(arg, index+t.Binds()) {
			return true
		}
	}
	return false
}

// strength says how tightly the top of t binds.
func strength(t *Term) int {
	switch {
	case t.Shape == ShapeLambda:
		return bindLambda
	case t.Shape == ShapeOr:
		return bindOr
	case t.Shape == ShapeAnd:
		return bindAnd
	case t.Const == Not:
		return bindNot
	case infix[t.Const] != 0:
		return infix[t.Const]
	}
	return bindAtom
}

// term prints t, in parentheses if it binds less tightly than its context demands.
func (p *printer) term(t *Term, context int) {
	own := strength(t)
	if own < context {
		p.WriteByte('(')
		defer p.WriteByte(')')
	}
	switch {
	case t.Shape == ShapeLambda:
		name := p.bind(t.Args[0])
		p.WriteString("lambda " + name + ": ")
		p.term(t.Args[0], bindLambda)
		p.scope = p.scope[:len(p.scope)-1]
		delete(p.taken, name)
	case t.Shape == ShapeAnd:
		p.join(t.Args, " and ", own+1)
	case t.Shape == ShapeOr:
		p.join(t.Args, " or ", own+1)
	case t.Shape == ShapeList:
		p.WriteByte('[')
		p.join(t.Args, ", ", bindLambda)
		p.WriteByte(']')
	case t.Shape == ShapeLiteral:
		p.literal(t)
	case t.Const == Not:
		p.WriteString("not ")
		p.join(t.Args, ", ", own)
	case own < bindAtom:
		p.join(t.Args, " "+t.Const.Name+" ", own+1)
	default:
		p.call(t)
	}
}

// call prints a constant or a variable with its arguments.
func (p *printer) call(t *Term) {
	switch {
	case t.Shape == ShapeCall && t.Const.Family:
		p.WriteString(t.Const.Name + "[" + Quote(t.Text) + "]")
	case t.Shape == ShapeCall:
		p.WriteString(t.Const.Name)
	case int(t.Index) < len(p.scope):
		p.WriteString(p.scope[len(p.scope)-1-int(t.Index)])
	default: // a free variable
		p.WriteString("_" + strconv.Itoa(int(t.Index)-len(p.scope)))
	}
	if len(t.Args) > 0 {
		p.WriteByte('(')
		p.join(t.Args, ", ", bindLambda)
		p.WriteByte(')')
	}
}

func (p *printer) join(terms []*Term, separator string, context int) {
	for i, t := range terms {
		if i > 0 {
			p.WriteString(separator)
		}
		p.term(t, context)
	}
}

func (p *printer) literal(t *Term) {
	switch {
	case t.Literal == String:
		p.WriteString(Quote(t.Text))
	case t.Literal == Int:
		p.WriteString(strconv.FormatInt(int64(t.Number), 10))
	case t.Literal == Float:
		p.WriteString(strconv.FormatFloat(t.Number, 'g', -1, 64))
	case t.Number != 0:
		p.WriteString("True")
	default:
		p.WriteString("False")
	}
}

// Quote writes s as a string literal. Single quotes keep forms readable in JSON.
func Quote(s string) string {
	quoted := strconv.Quote(s)
	if strings.ContainsAny(s, `'"`) {
		return quoted
	}
	return "'" + quoted[1:len(quoted)-1] + "'"
}
