package write

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

// group stands for a set whose numbers change, in the place of one entity.
var group = &logic.Const{
	Name: "(group)", Type: logic.Func(logic.Set(logic.Entity), logic.Entity), Arity: 1, Builtin: true,
}

// isAboutChange reports whether t says what an event brings about.
func (s *speaker) isAboutChange(t *logic.Term) (found bool) {
	t.Walk(func(part *logic.Term) bool {
		found = found || s.isCause(part) || s.isEffect(part)
		return !found
	})
	return found
}

func (s *speaker) isCause(t *logic.Term) bool {
	part := s.part(t)
	return part == vm.PartCause || part == vm.PartDirectCause
}

func (s *speaker) isEffect(t *logic.Term) bool {
	return len(t.Args) == 2 && t.Shape == logic.ShapeCall && s.word(t, vm.ShapeEffect) != nil
}

// grouped undoes the "exists" that the grammar wraps round an event of a set, so that it reads as one of an entity.
func (s *speaker) grouped(t *logic.Term) *logic.Term {
	if !s.isAboutChange(t) {
		return t
	}
	t = t.Map(s.grouped)
	if !calls(t, logic.Exists) {
		return t
	}
	own, rest := partition(testsOf(t.Args[0]), func(test *logic.Term) bool {
		return slices.Equal(test.Free(), []int{0}) && !s.isAboutChange(test)
	})
	members := logic.Call(group, "", logic.Lambda(logic.And(own...)))
	whole := replace(logic.And(rest...), it, members)
	if whole.Uses(0) || s.makesClaim(whole, members) {
		return t
	}
	return whole.Shift(-1)
}

// makesClaim reports whether t says something of members, such as that they change. It then matters that this need
// only be true of some.
func (s *speaker) makesClaim(t, members *logic.Term) bool {
	if s.isCause(t) || s.isEffect(t) {
		isAsked := t.Args[0].Shape == logic.ShapeVar || t.Args[1].Shape == logic.ShapeVar
		return !isAsked && mentions(t.Args[1], members)
	}
	within := func(arg *logic.Term) bool { return s.makesClaim(arg, members) }
	return t.Equal(members) || slices.ContainsFunc(t.Args, within)
}

// event words a change of some entity as a clause.
func (s *speaker) event(t *logic.Term) *clause {
	word := s.word(t, vm.ShapeChange)
	if word == nil {
		return nil
	}
	subject, p := s.value(t.Args[0]), s.changing(word)
	if subject == nil || p == nil {
		return nil
	}
	if subject.weight == endsInName && subject.plural && s.sometimes(4) {
		subject = &phrase{text: join(s.pick("the population of", "the number of"), subject.text)}
	}
	return &clause{subject: subject, predicate: p}
}

func (s *speaker) changing(word *vm.Lexeme) *predicate {
	switch {
	case len(word.Change) > 0 && (len(word.Adjective) == 0 || !s.sometimes(4)):
		return &predicate{frame: s.activeFrame(side{verbs: word.Change})}
	case len(word.Adjective) > 0:
		return &predicate{frame: plainFrame("be", s.usually(word.Adjective...))}
	}
	return nil
}

// supposing notes the event that a form supposes. It is false if the form has supposed another.
func (s *speaker) supposing(event *logic.Term) bool {
	if s.condition == nil && event.Closed() {
		if s.supposed = s.event(event); s.supposed != nil {
			s.condition = event
		}
	}
	return s.condition != nil && s.condition.Equal(event)
}

// outcome words what the supposed event does to x.
func (s *speaker) outcome(t, x *logic.Term) *predicate {
	switch {
	case s.isEffect(t) && t.Args[1].Equal(x) && s.supposing(t.Args[0]):
		word := s.word(t, vm.ShapeEffect)
		if len(word.Outcome) > 0 {
			return &predicate{frame: s.activeFrame(side{verbs: word.Outcome})}
		}
		if len(word.Verb) > 0 {
			return &predicate{frame: plainFrame("be", s.Participle(s.usually(word.Verb...)))}
		}
	case s.isCause(t):
		word := s.word(t.Args[1], vm.ShapeChange)
		if word != nil && t.Args[1].Args[0].Equal(x) && s.supposing(t.Args[0]) {
			return s.changing(word)
		}
	}
	return nil
}

// conditional adds the supposed event, if there is one, to a question or statement that has no final mark yet.
func (s *speaker) conditional(main string) string {
	if s.condition == nil || main == "" {
		return main
	}
	condition := join(s.usually("if", "when"), s.statement(s.supposed))
	if s.sometimes(2) {
		return join(main, condition)
	}
	return condition + ", " + main
}
