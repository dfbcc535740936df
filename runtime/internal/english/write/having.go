package write

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

// isAnEntity only gives a variable its type.
var isAnEntity = logic.Call(logic.In, "", it, logic.Call(logic.Entities, ""))

// having words the claim that a function gives some entity for its subject, or gives none: "has an owner".
// Both results are nil for any other claim.
func (s *speaker) having(t *logic.Term) (subject *logic.Term, p *predicate) {
	negated := calls(t, logic.Not)
	if negated {
		t = t.Args[0]
	}
	if !calls(t, logic.Exists) {
		return nil, nil
	}
	tests := slices.DeleteFunc(slices.Clone(testsOf(t.Args[0])), isAnEntity.Equal)
	if len(tests) != 1 {
		return nil, nil
	}
	owned := otherSide(tests[0], it)
	if owned == nil || owned.Uses(0) {
		return nil, nil
	}
	word := s.word(owned, vm.ShapeFunction)
	if word == nil || len(word.Noun) == 0 {
		return nil, nil
	}
	words := plainFrame("have", indefinite(s.usually(word.Noun...)))
	return owned.Args[0].Shift(-1), &predicate{frame: words, negated: negated, weight: endsInNoun}
}
