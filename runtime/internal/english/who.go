package english

import (
	"fmt"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

// whoMark is what "who" says of a variable, before the rest of the question is known.
var whoMark = logic.Call(logic.Equal, "", logic.Var(0), logic.Var(0))

// personTest says that x is a person. It is empty unless the theory has people among other things.
func (v *vocabulary) personTest() string {
	person := v.Person()
	if classifier := v.NounClassifier(); person == nil && classifier != "" {
		return fmt.Sprintf("%s(x) == '%s'", classifier, vm.PersonClass)
	}
	if person == nil || person.Everything {
		return ""
	}
	if person.Shape == vm.ShapeTest {
		return symbol(person) + "(x)"
	}
	for i := range v.Words {
		word := &v.Words[i]
		if word.Shape == vm.ShapeAttribute && strings.HasPrefix(person.Name, v.result(word).Name+".") {
			return fmt.Sprintf("%s(x) == %s", symbol(word), person.Name)
		}
	}
	return ""
}

// onlyPeople keeps a test that has the mark to people, if nothing else says what passes it: "who owns no boat" lists
// no piers, but "who tows Dora" may still be a tug. Among a detector's classes, it always means a person.
func (f *finisher) onlyPeople(test *logic.Term) *logic.Term {
	parts := conjuncts(test.Args[0])
	if f.person == nil || !slices.ContainsFunc(parts, whoMark.Equal) {
		return test
	}
	rest := logic.And(slices.DeleteFunc(slices.Clone(parts), whoMark.Equal)...)
	if f.classifier == "" && restricts(rest, 0) {
		return logic.Lambda(rest)
	}
	return logic.Lambda(logic.And(f.person.Args[0], rest))
}
