package synth

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/world"
)

// classNouns are the tests that the classes of pick-one predicates make in one environment.
type classNouns struct {
	// all has the theory's own nouns, and then the classes that something has. absent has the other classes.
	all, absent []*logic.Term
}

// nounsHere lists the nouns of the theory and of the environment.
func (s *sampler) nounsHere() []*logic.Term { return s.sortedClasses().all }

// absentClass draws a class that nothing here has.
func (s *sampler) absentClass() *logic.Term { return pick(s.random, s.sortedClasses().absent) }

func (s *sampler) sortedClasses() *classNouns {
	if s.classes != nil {
		return s.classes
	}
	s.classes = &classNouns{all: slices.Clone(s.nouns)}
	for _, f := range s.classifiers {
		for _, class := range s.env.Classes(s.theory.Schema.Predicate(f.Bare().Const.Name)) {
			test := s.build("lambda f, class, x: f(x) == class", f, logic.Text(class))
			switch {
			case ccg.ClassPhrase(class) == "":
			case len(s.members(test)) > 0:
				s.classes.all = append(s.classes.all, test)
			default:
				s.classes.absent = append(s.classes.absent, test)
			}
		}
	}
	return s.classes
}

// isClass reports whether a question would take a name for a class, and not for an entity's.
func isClass(env *world.Env, name string) bool {
	for p, predicate := range env.Schema.Predicates {
		if predicate.OneOf != nil && slices.Contains(env.Classes(p), world.Class(name)) {
			return true
		}
	}
	return false
}
