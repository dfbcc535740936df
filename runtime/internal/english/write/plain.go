package write

import (
	"strconv"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/english/inflect"
	"github.com/p3-lang/p3/runtime/logic"
)

// plainQuestion spells out a form that no construction fits, with letters for its variables.
func (s *speaker) plainQuestion(form *logic.Term) string {
	switch {
	case form.Shape == logic.ShapeLambda:
		return join("for which", letter(0), "is it true that", s.plain(form.Args[0], 1)) + "?"
	case isClaim(form):
		return join("is it true that", s.plain(form, 0)) + "?"
	}
	plural := form.Shape == logic.ShapeCall && inflect.IsPlural(spaced(form.Const.Name))
	return join("what", either(plural, "are", "is"), s.plain(form, 0)) + "?"
}

func letter(depth int) string {
	const letters = "XYZUVW"
	if depth < len(letters) {
		return letters[depth : depth+1]
	}
	return "X" + strconv.Itoa(depth)
}

var plainOperators = map[*logic.Const]string{
	logic.Equal: "is", logic.NotEqual: "is not", logic.In: "is among",
	logic.Less: "is less than", logic.LessEqual: "is at most",
	logic.More: "is more than", logic.MoreEqual: "is at least",
}

// plain spells out a term that lies under depth lambdas.
func (s *speaker) plain(t *logic.Term, depth int) string {
	if t.Closed() && t.Shape != logic.ShapeLambda && !isClaim(t) {
		if p := s.value(t); p != nil {
			return p.text
		}
	}
	if bare := t.Bare(); bare != nil {
		return quotedName(bare)
	}
	if t.Shape == logic.ShapeLambda {
		return join("each", letter(depth), "such that", s.plain(t.Args[0], depth+1))
	}
	if calls(t, logic.Exists) && t.Args[0].Shape == logic.ShapeLambda {
		return join("for some", letter(depth)+",", s.plain(t.Args[0].Args[0], depth+1))
	}
	args := make([]string, len(t.Args))
	for i, arg := range t.Args {
		args[i] = s.plain(arg, depth)
		isOpen := arg.Shape == logic.ShapeOr || calls(arg, logic.Not) || strings.Contains(args[i], " and ")
		if isOpen && (len(t.Args) > 1 || t.Const == logic.Not) {
			args[i] = "(" + args[i] + ")"
		}
	}
	switch t.Shape {
	case logic.ShapeLiteral:
		return strings.ToLower(t.String())
	case logic.ShapeVar:
		return join(letter(depth-1-int(t.Index)), when(len(args) > 0, "of"), series(args, "and"))
	case logic.ShapeOr:
		return strings.Join(args, " or ")
	case logic.ShapeCall:
		return s.plainCall(t, args)
	}
	return strings.Join(args, " and ")
}

func (s *speaker) plainCall(t *logic.Term, args []string) string {
	if operator := plainOperators[t.Const] + operators[t.Const]; operator != "" {
		return join(args[0], operator, args[1])
	}
	name := spaced(t.Const.Name)
	switch {
	case t.Const == logic.Not:
		return "it is false that " + args[0]
	case len(args) == 0:
		return "the " + name
	case !isClaim(t):
		return join("the", strings.TrimSuffix(name, " of"), "of", series(args, "and"))
	case len(args) == 2 && plainVerb(name) != name:
		return join(args[0], name, args[1])
	case len(args) == 1 && !t.Const.Builtin && t.Const.Type.Arg.Is(logic.KindEntity):
		if p := s.test(s.lexeme(t.Const, t.Text)); p != nil {
			return join(args[0], s.finite(p, false))
		}
	}
	return join(quotedName(t), "holds of", series(args, "and"))
}

func quotedName(call *logic.Term) string {
	return `"` + spaced(either(call.Const.Family, call.Text, call.Const.Name)) + `"`
}
