package data

import (
	"cmp"
	"fmt"

	"github.com/p3-lang/p3/runtime/world"
)

// Fold is a training set and the questions held out of it.
type Fold struct {
	// Train shares its environments and questions with the whole set.
	Train *Set
	// Test has the held-out questions, each of which has an environment.
	Test []*Question
}

// unit is what a fold never splits: a group, or else one environment.
type unit struct {
	group string
	env   *world.Env
}

func unitOf(env *world.Env) unit {
	if env.Group != "" {
		return unit{group: env.Group}
	}
	return unit{env: env}
}

// defaultRuns is how many folds the questions of a single environment make.
const defaultRuns = 10

// Folds deals the environments that have questions into n folds, or with n of 0 gives each its own.
// The environments of a group stay together. A set with a single environment is cut into consecutive
// runs of questions instead, ten by default. Questions with no environment always train.
func (s *Set) Folds(n int) ([]Fold, error) {
	var asked []*Question
	places := map[unit]int{} // numbers the units in the order of their first questions
	envs := map[*world.Env]bool{}
	for _, q := range s.Questions {
		if q.Env == nil {
			continue
		}
		asked = append(asked, q)
		envs[q.Env] = true
		if _, seen := places[unitOf(q.Env)]; !seen {
			places[unitOf(q.Env)] = len(places)
		}
	}
	if len(envs) == 1 {
		return s.foldsByQuestion(asked, cmp.Or(n, min(defaultRuns, len(asked))))
	}
	n = cmp.Or(n, len(places))
	if n < 2 || n > len(places) {
		return nil, fmt.Errorf("cannot make %d folds from %d environments with questions, counting each group as one",
			n, len(places))
	}
	folds := make([]Fold, n)
	for i := range folds {
		heldOut := func(env *world.Env) bool {
			place, hasQuestions := places[unitOf(env)]
			return hasQuestions && place%n == i
		}
		folds[i] = s.split(func(q *Question) bool { return heldOut(q.Env) }, heldOut)
	}
	return folds, nil
}

// foldsByQuestion cuts the questions into n consecutive runs. Every fold trains on all the environments.
func (s *Set) foldsByQuestion(asked []*Question, n int) ([]Fold, error) {
	if n < 2 || n > len(asked) {
		return nil, fmt.Errorf("cannot make %d folds from %d questions", n, len(asked))
	}
	foldOf := map[*Question]int{}
	for i, q := range asked {
		foldOf[q] = i * n / len(asked)
	}
	folds := make([]Fold, n)
	for i := range folds {
		folds[i] = s.split(func(q *Question) bool { return foldOf[q] == i }, func(*world.Env) bool { return false })
	}
	return folds, nil
}

// split holds out some of the questions that have an environment, and hides some environments from training.
func (s *Set) split(held func(*Question) bool, hidden func(*world.Env) bool) Fold {
	fold := Fold{Train: &Set{Lexicons: s.Lexicons}}
	for _, env := range s.Envs {
		if !hidden(env) {
			fold.Train.Envs = append(fold.Train.Envs, env)
		}
	}
	for _, q := range s.Questions {
		if q.Env != nil && held(q) {
			fold.Test = append(fold.Test, q)
		} else {
			fold.Train.Questions = append(fold.Train.Questions, q)
		}
	}
	return fold
}
