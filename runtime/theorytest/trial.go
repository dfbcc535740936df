package theorytest

import (
	"context"
	"errors"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/infer/beam"
	"github.com/p3-lang/p3/runtime/internal/pal"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/world"
)

// Mode is a way to score executions.
type Mode struct {
	// Raw scores are not normalised, and a form evaluates every operand. With EagerBodies, so do functions.
	Raw, EagerBodies bool
	// Without names the features and switches that are off.
	Without []string
}

// Trial runs generated code with chosen weights, so that a test can compare it with another implementation.
type Trial struct {
	theory *machine.Theory
	env    *world.Env
	policy vm.Policy
}

// NewTrial returns a trial in which every weight is zero.
func NewTrial(theory *machine.Theory, env *world.Env, mode Mode) *Trial {
	names := map[string][]string{}
	for _, v := range env.Vectors {
		names[v.Field] = append(names[v.Field], v.Names...)
	}
	inputs := &vm.Inputs{Columns: map[string]*weights.Columns{}}
	for field, columns := range names {
		slices.Sort(columns)
		inputs.Columns[field] = weights.NewColumns(field, slices.Compact(columns))
	}
	policy := vm.Policy{
		Weights:     &weights.Table{},
		Inputs:      inputs,
		Normalise:   !mode.Raw,
		EagerBodies: mode.EagerBodies,
		Without:     mode.Without,
	}
	return &Trial{theory: theory, env: env, policy: policy}
}

// Blank returns a trial like t, in which every weight is zero again.
func (t *Trial) Blank() *Trial {
	blank := *t
	blank.policy.Weights = &weights.Table{}
	return &blank
}

// SetWeight gives a weight to the feature whose name has these pieces.
func (t *Trial) SetWeight(weight float64, pieces ...string) {
	t.policy.Weights.Set(weights.Named(pieces...), weight)
}

// SetVectorWeight gives a weight to one column of a feature whose value is the vector in field.
func (t *Trial) SetVectorWeight(weight float64, owner, feature, field, column string) {
	columns := t.policy.Inputs.Columns[field]
	block := t.policy.Weights.Place(weights.Named(owner, feature, field), columns)
	t.policy.Weights.Values[block+slices.Index(columns.Names, column)] = weight
}

// mergedNodes is a graph large enough for any form that a test can check by brute force. The graph of a fixed point may
// have no end, and what is explored of it must leave the search some of the limit on states.
const mergedNodes = 1 << 14

// open compiles a form, and opens a machine to run it.
func (t *Trial) open(source string) (*vm.Machine, *program.Program, error) {
	form, err := t.theory.Signature.Parse(source)
	if err != nil {
		return nil, nil, err
	}
	compiled, err := program.Compile(t.theory, form, !t.policy.Normalise)
	if err != nil {
		return nil, nil, err
	}
	m := vm.New(t.theory)
	policy := t.policy // an engine notes in it what has been spent
	m.Open(context.Background(), t.env, &policy)
	return m, compiled, nil
}

// Enumerate finds every execution of a form, and returns the log weight of each denotation by its spelling.
func (t *Trial) Enumerate(source string, merge bool) (map[string]float64, error) {
	m, compiled, err := t.open(source)
	if err != nil {
		return nil, err
	}
	options := beam.Options{Untraced: true} // as for an answer
	if merge {
		options = beam.Options{Merge: mergedNodes, Eagerly: true}
	}
	searcher := beam.New(m)
	searcher.Load(compiled)
	var result beam.Result
	if err := searcher.Run(context.Background(), options, &result); err != nil {
		return nil, err
	}
	if !result.Exact {
		return nil, errors.New("a search with no beam says that it is not exact")
	}
	found := map[string]float64{}
	for _, outcome := range result.Outcomes {
		addScore(found, m.Describe(outcome.Value, compiled.Type).String(), outcome.Score)
	}
	return found, nil
}

// addScore adds to the log weight of a spelling, which distinct values may share.
func addScore(scores map[string]float64, spelling string, score float64) {
	if earlier, seen := scores[spelling]; seen {
		score = weights.LogAdd(earlier, score)
	}
	scores[spelling] = score
}

// Forms lists a theory's forms of one size that use an entity's name. Each family has the one word given.
func Forms(signature *logic.Signature, size int, name *logic.Term, word string) []*logic.Term {
	var members []ccg.Symbol
	for _, c := range signature.Consts {
		if c.Family {
			members = append(members, ccg.Symbol{Const: c, Word: word})
		}
	}
	return pal.NewEnumerator(signature, members, []*logic.Type{logic.Entity}).Forms(size, []*logic.Term{name})
}
