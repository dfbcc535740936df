package model

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/learn"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// labelling is one predicate, or one word of a family, in a labelled environment.
type labelling struct {
	env       *world.Env
	predicate int
	word      string
}

// labellings lists what can be fitted directly: predicates whose arguments can be enumerated.
func (m *Model) labellings(envs []*world.Env) (all []labelling) {
	for p, relation := range m.Theory.Schema.Predicates {
		if !countable(relation) {
			continue
		}
		words := []string{""}
		if relation.Family {
			words = labelledWords(envs, p)
		}
		for _, env := range envs {
			for _, word := range words {
				if env.Labels[p] != nil {
					all = append(all, labelling{env, p, word})
				}
			}
		}
	}
	return all
}

func labelledWords(envs []*world.Env, predicate int) []string {
	words := map[string]bool{}
	for _, env := range envs {
		for i := 0; env.Labels[predicate] != nil && i < env.Labels[predicate].Keys.Len(); i++ {
			words[env.Heap.Text(env.Labels[predicate].Keys.At(i)[0])] = true
		}
	}
	return slices.Sorted(maps.Keys(words))
}

// maxFitted bounds the instances in one labelling. Past it, they are sampled at even steps.
const maxFitted = 4096

// fit computes the gradient of the log probability of a labelling's instances, each on its own.
func (w *worker) fit(e labelling, l *lesson) error {
	policy := w.policy
	defer func() { w.policy = policy }()
	w.policy.Normalise, w.policy.Labels, w.policy.Given, w.policy.Certain = true, true, false, 0
	w.open(e.env)
	m := w.machine
	err := w.eachInstance(e.predicate, e.word, maxFitted, func(instance int) {
		in := &m.Instances[instance]
		if in.Label == vm.Open {
			return
		}
		counts := m.Counts[in.First : in.First+in.Values]
		if margin := w.baseline.Margin; margin > 0 {
			// The rival of the label is the best value once each wrong one has the margin added.
			copy(counts, m.Scores[in.First:])
			counts[in.Label] -= margin
			floats.Scale(-1, learn.Softmax(counts))
		}
		counts[in.Label]++
		l.loss -= m.Scores[in.First+in.Label]
	})
	m.Gradient(&l.gradient)
	return err
}

func countable(relation world.Relation) bool {
	return !slices.ContainsFunc(relation.Args, func(arg logic.Field) bool { return !arg.Type.Is(logic.KindEntity, logic.KindBool, logic.KindEnum) })
}

// eachInstance visits a countable predicate's instances, or about most of them at even steps.
func (w *worker) eachInstance(predicate int, word string, most int, visit func(instance int)) error {
	m, relation, total := w.machine, w.Theory.Schema.Predicates[predicate], 1
	for _, arg := range relation.Args {
		total = min(total*m.DomainSize(arg.Type), math.MaxInt32)
	}
	return m.Guard(func() {
		var key []value.Word
		for n := 0; n < total; n += total/most | 1 {
			if key = key[:0]; relation.Family {
				key = append(key, m.String(word))
			}
			for rest, i := n, 0; i < len(relation.Args); i++ {
				size := m.DomainSize(relation.Args[i].Type)
				arg := value.Word(rest % size)
				if relation.Args[i].Type.Kind == logic.KindEntity {
					arg = m.Items(m.Env.Entities)[arg]
				}
				key, rest = append(key, arg), rest/size
			}
			visit(m.Instance(value.Word(predicate), key...))
		}
	})
}

// findInputs fixes the columns of each vector field, and their scaling, from the training environments.
func findInputs(envs []*world.Env, standardise bool) *vm.Inputs {
	type column struct{ sum, squares, nonZero float64 }
	fields, vectors := map[string]map[string]*column{}, map[string]float64{}
	for _, env := range envs {
		for _, v := range env.Vectors[1:] {
			if vectors[v.Field]++; fields[v.Field] == nil {
				fields[v.Field] = map[string]*column{}
			}
			columns := fields[v.Field]
			for i, name := range v.Names {
				c, x := columns[name], v.Values[i]
				if x == 0 {
					continue
				} else if c == nil {
					c = &column{}
					columns[name] = c
				}
				c.sum, c.squares, c.nonZero = c.sum+x, c.squares+x*x, c.nonZero+1
			}
		}
	}
	inputs := &vm.Inputs{Columns: map[string]*weights.Columns{}}
	for field, found := range fields {
		columns, n := weights.NewColumns(field, slices.Sorted(maps.Keys(found))), vectors[field]
		inputs.Columns[field] = columns
		if !standardise || len(found) == 0 {
			continue
		}
		means, squares, filled := make([]float64, len(found)), make([]float64, len(found)), 0.0
		for i, name := range columns.Names {
			means[i], squares[i], filled = found[name].sum/n, found[name].squares/n, filled+found[name].nonZero/n
		}
		columns.Standardise(means, squares, filled > float64(len(found))/8)
	}
	return inputs
}
