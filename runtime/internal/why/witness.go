package why

import (
	"slices"
	"strconv"

	"github.com/p3-lang/p3/runtime/internal/likely"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// What a theory is certain of cannot be flipped, and its doubts may have no words. The form itself still says what is
// true of the answer. So it is followed through "and", "or", "not" and "some" to its tests and relations, which are
// called on the entities in hand. Any other part of it proves nothing.

// proof shows claims to be true or false. vars has the entities of the variables in scope, innermost first.
type proof struct {
	*search
	vars []value.Word
}

// witnesses states what a form's own words say of a member, or of the entities that settle a claim.
func (s *search) witnesses(g goal) (claims []claim) {
	form := s.program.Form
	switch {
	case g.Only != nil && s.program.Item.Is(logic.KindEntity):
		if s.program.Gather == program.Tallied {
			form = form.Args[0]
		}
		claims, _ = proof{search: s, vars: g.Only}.show(bodyOf(form), true, true)
	case s.program.Type.Is(logic.KindBool):
		claims, _ = proof{search: s}.show(form, g.value.Bool(), true)
	}
	if len(claims) == 1 && len(claims[0].args) == 1 {
		return nil // it only says the answer again
	}
	return claims
}

// bodyOf is what a test says of variable 0. It is nil for a set that is no test.
func bodyOf(test *logic.Term) *logic.Term {
	if test.Shape == logic.ShapeLambda {
		return test.Args[0]
	}
	if test.Shape != logic.ShapeCall || len(test.Args) >= test.Const.Arity {
		return nil
	}
	return logic.Apply(test.Shift(1), logic.Var(0))
}

// show finds claims that give t a truth. If it is known to have it, any that are part of the reason will do.
func (p proof) show(t *logic.Term, truth, isKnown bool) (claims []claim, ok bool) {
	switch {
	case t == nil:
		return nil, false
	case t.Shape == logic.ShapeAnd && truth, t.Shape == logic.ShapeOr && !truth:
		for _, operand := range t.Args {
			own, ok := p.show(operand, truth, isKnown)
			if !ok && !isKnown {
				return nil, false
			}
			claims = append(claims, own...)
		}
		return claims, true
	case t.Shape == logic.ShapeAnd, t.Shape == logic.ShapeOr:
		for _, operand := range t.Args {
			if claims, ok = p.show(operand, truth, false); ok {
				return claims, true
			}
		}
		return nil, false
	case t.Shape != logic.ShapeCall:
		return nil, false
	case t.Const == logic.Not:
		return p.show(t.Args[0], !truth, isKnown)
	case t.Const == logic.Exists && truth:
		return p.showSome(p.entities(), bodyOf(t.Args[0]))
	case t.Const.Name == anyOf && len(t.Args) == 2 && truth:
		return p.showAnyOf(t.Args[0], bodyOf(t.Args[1]))
	case t.Const == logic.Equal:
		return p.showValue(t, truth)
	}
	c, result, ok := p.call(t)
	if !ok || !result.Is(logic.KindBool) || c.value != strconv.FormatBool(truth) {
		return nil, false
	}
	return p.stated(c), true
}

// anyOf is the standard function by which the grammar says that some of a set pass a test.
const anyOf = "any_of"

func (p proof) showAnyOf(set, body *logic.Term) ([]claim, bool) {
	if !set.Closed() {
		return nil, false
	}
	compiled := p.compile(set)
	if compiled == nil {
		return nil, false
	}
	outcome, ok := p.Run(likely.Trial{Program: compiled})
	if !ok {
		return nil, false
	}
	return p.showSome(entitiesIn(p.machine.Describe(outcome.Value, compiled.Type)), body)
}

func (p proof) showSome(among []value.Word, body *logic.Term) ([]claim, bool) {
	for _, entity := range among {
		inner := proof{search: p.search, vars: append([]value.Word{entity}, p.vars...)}
		if claims, ok := inner.show(body, true, false); ok {
			return claims, true
		}
	}
	return nil, false
}

// showValue takes the comparison of an attribute with an enum's value or a class, and states the value that it has.
func (p proof) showValue(t *logic.Term, truth bool) ([]claim, bool) {
	for i, side := range t.Args {
		other := t.Args[1-i]
		wanted := other.Text
		if other.Shape == logic.ShapeCall && other.Const.Entry == 0 && other.Const.Type.Is(logic.KindEnum) {
			wanted = other.Const.Type.Values[other.Const.Ordinal]
		} else if other.Literal != logic.String {
			continue
		}
		if c, _, ok := p.call(side); ok && (c.value == wanted) == truth {
			return p.stated(c), true
		}
	}
	return nil, false
}

// stated leaves out a claim that has no words, or that goes without saying.
func (p proof) stated(c claim) []claim {
	isPresumed := func(word vm.Lexeme) bool { return word.Everything && word.Name == c.name }
	if c.name == vm.IsReal || slices.ContainsFunc(p.machine.Theory.Language.Words, isPresumed) || !p.hasWords(c) {
		return nil
	}
	return []claim{c}
}

// call runs one of the theory's functions of one or two entities.
func (p proof) call(t *logic.Term) (c claim, result *logic.Type, ok bool) {
	isWhole := t.Shape == logic.ShapeCall && !t.Const.Builtin && len(t.Args) == t.Const.Arity
	if !isWhole || len(t.Args) == 0 || len(t.Args) > 2 {
		return c, nil, false
	}
	params, result := t.Const.Type.Split(t.Const.Arity)
	c = claim{name: t.Const.Name, member: t.Text, chance: 1}
	for i, arg := range t.Args {
		entity, ok := p.argument(arg)
		if !ok || !params[i].Is(logic.KindEntity) {
			return c, nil, false
		}
		c.args = append(c.args, entity)
	}
	entry, args := value.Word(t.Const.Entry), c.args
	if t.Const.Family {
		args = append([]value.Word{p.machine.String(t.Text)}, args...)
	}
	got, ok := p.Call(entry, args, nil)
	if !ok || got == value.None {
		return c, nil, false
	}
	c.value = p.machine.Describe(got, result).Plain()
	// It is as sure as the doubts that could each change it.
	for _, instance := range p.Read() {
		changes := func(v int) bool {
			other, ok := p.Call(entry, args, flipped(instance, v))
			return !ok || other != got
		}
		if !p.IsFixed(instance) && slices.ContainsFunc(p.rivals(instance), changes) {
			c.chance *= p.Chance(instance)
		}
	}
	return c, result, true
}

func (p proof) argument(t *logic.Term) (value.Word, bool) {
	for index, entity := range p.vars {
		if t.IsVar(index) {
			return entity, true
		}
	}
	if !t.Closed() {
		return value.None, false
	}
	return p.entity(t)
}
