package vm

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// Policy says how instances are scored, and what is known of them in advance.
type Policy struct {
	Weights *weights.Table
	Inputs  *Inputs
	// Normalise makes each instance's scores log probabilities.
	Normalise bool
	// Certain is the probability below which a value is not tried. It needs Normalise.
	Certain float64
	// Labels lets a search see the environment's labels. Given also makes them facts.
	Labels, Given bool
	Forced        []Fact
	// Without names features that do not fire: see Off.
	Without []string
	// EagerBodies makes functions evaluate every operand that can make a choice.
	EagerBodies bool
	// Spent is what earlier work has used of the limits on steps and states.
	Spent Work
}

// Work is an amount of computation, in the units of the limits.
type Work struct{ Steps, States int }

// Off reports whether a feature is switched off, by its own name or its kind.
func (p *Policy) Off(kind, owner, name string) bool {
	return len(p.Without) > 0 && (slices.Contains(p.Without, kind) || slices.Contains(p.Without, owner+"."+name))
}

// Open stands for no value in an Instance.
const Open = -1

// Instance is a remembered choice: a predicate with its arguments, or which
// entity a name refers to.
type Instance struct {
	// Group is nil for a name.
	Group *Group
	// First places the instance's Values values in Scores and Counts.
	First, Values int32
	// Fixed is the value in every execution, and Label the one that the oracle wants.
	Fixed, Label int32
	// Bit places it in a Memory for the present search, under Mask.
	Bit  int32
	Mask uint64

	meanings Word // the entities that a name may mean
	doubt    float64
	search   int
	firings  [2]int32
}

// Group is a predicate, or one word of a family.
type Group struct {
	Predicate int
	// Names has a name per value; for a boolean, both are the predicate's.
	Names []*weights.Name
	// Globals are the features that are switched on.
	Globals []*Global
	// Members are the instances made so far, out of Total.
	Members []int32
	Total   int
	// Sized is set if a size feature is on, and Related if any other is.
	Sized, Related bool
}

type instances struct {
	Policy    *Policy
	Instances []Instance
	// Scores holds each value's log weight; a value that is not tried has -Inf.
	Scores []float64
	// Counts gathers each value's coefficient in a gradient.
	Counts []float64
	// Doubt bounds the probability that this search set aside as all but impossible.
	Doubt float64
	// Settled lists the instances with a Fixed value that this search has read.
	Settled []int

	features
	table, groupTable value.Table
	groups            []*Group
	index             []int32
	chances           []float64
	key, words, keys  []Word
	search            int
}

func (m *Machine) resetInstances(policy *Policy) {
	m.Policy = policy
	if n := len(m.Env.IDs); n <= indexedEntities {
		m.index = append(m.index[:0], make([]int32, len(m.Theory.Predicates)*n*n)...)
	}
	m.table.Reset()
	m.groupTable.Reset()
	m.Instances, m.Scores, m.Counts, m.chances = m.Instances[:0], m.Scores[:0], m.Counts[:0], m.chances[:0]
	m.firings, m.words, m.keys, m.vectors = m.firings[:0], m.words[:0], m.keys[:0], nil
}

func (m *Machine) newSearch() {
	m.search++
	m.Doubt, m.Settled = 0, m.Settled[:0]
}

// These keys begin instances that belong to no predicate.
const (
	nameInstance = -1
	// falseInstance stands for every instance that a large environment knows to be false.
	falseInstance = -2
)

// Instance returns the number of a predicate's instance, and scores it when it
// is first touched. A family's first argument is its word.
func (m *Machine) Instance(predicate Word, args ...Word) int {
	m.key = append(append(m.key[:0], predicate), args...)
	if m.isLarge() && m.knownFalse(m.key) {
		m.key = append(m.key[:0], falseInstance)
	}
	i, added := m.table.Intern(m.key)
	if added {
		m.Instances = append(m.Instances, Instance{First: int32(len(m.Scores)), Fixed: Open, Label: Open, Bit: Open})
	}
	if m.Instances[i].Mask == 0 { // it is new, or one of its features faulted and will do so again
		m.score(i)
	}
	return i
}

// Up to this many entities, Instance1 and Instance2 index a table and do not hash.
const indexedEntities = 64

// Instance1 is Instance for a predicate of one entity.
func (m *Machine) Instance1(predicate, x Word) int { return m.indexed(predicate, x, 0, 1) }

// Instance2 is Instance for a predicate of two entities.
func (m *Machine) Instance2(predicate, x, y Word) int { return m.indexed(predicate, x, y, 2) }

func (m *Machine) indexed(predicate, x, y Word, arity int) int {
	n := Word(len(m.Env.IDs))
	if n > indexedEntities {
		return m.Instance(predicate, []Word{x, y}[:arity]...)
	}
	known := &m.index[(predicate*n+y)*n+x]
	if *known == 0 {
		*known = int32(m.Instance(predicate, []Word{x, y}[:arity]...) + 1)
	}
	return int(*known - 1)
}

// Reference is the instance that chooses among the entities called name.
func (m *Machine) Reference(name Word) int { return m.Instance(nameInstance, name) }

// Key returns an instance's arguments, after its word if it has one.
func (m *Machine) Key(instance int) []Word { return m.table.At(instance)[1:] }

// ArgsOf returns a predicate instance's arguments.
func (m *Machine) ArgsOf(instance int) []Word {
	key := m.table.At(instance)
	return key[len(key)-len(m.Theory.Schema.Predicates[key[0]].Args):]
}

// Recall puts an instance's value in Result, if the execution has no choice.
func (m *Machine) Recall(instance int) bool {
	in := &m.Instances[instance]
	if in.search != m.search {
		in.search, in.Bit = m.search, Open
		if m.Doubt += in.doubt; in.Fixed != Open {
			m.Settled = append(m.Settled, instance)
		}
	}
	if in.Fixed != Open {
		m.Result = m.Meaning(in, int(in.Fixed))
		return true
	}
	if m.Memory == nil || in.Bit == Open {
		return false
	}
	v, decided := m.Chunks.Get(m.Memory, in.Bit, in.Mask)
	m.Result = m.Meaning(in, int(v))
	return decided
}

// Ask suspends the execution until the search gives the instance a value.
func (m *Machine) Ask(instance int) { m.Status, m.Result = Asking, Word(instance) }

// Meaning is the word for an instance's value number v.
func (m *Machine) Meaning(in *Instance, v int) Word {
	if in.Group == nil {
		return m.Items(in.meanings)[v]
	}
	return Word(v)
}

func (m *Machine) score(i int) {
	if i > limit.Instances.Max {
		m.fault(0, limit.Instances)
	}
	in, key := m.Instances[i], m.table.At(i)
	switch key[0] {
	case nameInstance:
		in.meanings = m.Tuple(m.Env.Called(m.Text(key[1]))...)
		in.Values = int32(m.Len(in.meanings))
	case falseInstance:
		in.meanings, in.Values = m.Tuple(value.False), 1
	default:
		in.Group = m.group(key)
		// The features of what is known serve only explanations, and may take time for each entity.
		if _, known := m.Env.Known[key[0]].Value(key[1:]); !known || !m.isLarge() {
			in.firings = m.fire(in.Group.Predicate, m.ArgsOf(i))
		}
		in.Values, in.Group.Members = int32(len(in.Group.Names)), append(in.Group.Members, int32(i))
	}
	in.Mask = 1<<bits.Len32(uint32(max(in.Values-1, 1))) - 1
	for v := range int(in.Values) {
		score := 0.0
		m.EachFiring(&in, v, func(f weights.Firing) { score += m.Policy.Weights.Score(f) })
		m.Scores, m.Counts, m.chances = append(m.Scores, score), append(m.Counts, 0), append(m.chances, 0)
	}
	if in.Values > 0 {
		m.settle(&in, key)
	}
	m.Instances[i] = in
}

// settle normalises an instance's scores and removes the values that need no trying.
func (m *Machine) settle(in *Instance, key []Word) {
	scores, policy := m.Scores[in.First:], m.Policy
	total := floats.LogSumExp(scores)
	for v := range scores {
		m.chances[int(in.First)+v] = math.Exp(scores[v] - total)
	}
	if policy.Normalise {
		floats.AddConst(-total, scores)
	}
	if in.Group == nil {
		if in.Values == 1 {
			in.Fixed = 0
		}
		return
	}
	if policy.Labels || policy.Given {
		if label, ok := m.Env.Labels[key[0]].Value(key[1:]); ok {
			in.Label = int32(label)
		}
	}
	if forced := m.forced(key); forced != Open {
		in.Fixed = forced
	} else if known, ok := m.Env.Known[key[0]].Value(key[1:]); ok {
		in.Fixed, in.Label = int32(known), Open
	} else if policy.Given && in.Label != Open {
		in.Fixed = in.Label
	} else if policy.Certain > 0 && policy.Normalise {
		m.dropUnlikely(in, scores)
	}
}

func (m *Machine) dropUnlikely(in *Instance, scores []float64) {
	best, left := floats.MaxIdx(scores), len(scores)
	for v, chance := range m.Chances(in) {
		if chance < m.Policy.Certain && v != best && v != int(in.Label) {
			in.doubt += chance
			scores[v], left = math.Inf(-1), left-1
		}
	}
	// Global features have to see a choice being made, unless it changes none of them.
	if left == 1 && !in.Group.Sized && (!in.Group.Related || best == 0) {
		in.Fixed = int32(best)
	}
}

// Changes reports whether choosing value v now can change a global feature.
func (g *Group) Changes(v int32) bool {
	return g.Related && v != 0 || g.Sized && len(g.Members) == g.Total
}

// Chances are the probabilities of an instance's values, on its own features.
func (m *Machine) Chances(in *Instance) []float64 { return m.chances[in.First : in.First+in.Values] }

func (m *Machine) group(key []Word) *Group {
	relation := &m.Theory.Schema.Predicates[key[0]]
	prefix := key[:len(key)-len(relation.Args)]
	i, added := m.groupTable.Intern(prefix)
	if i == len(m.groups) {
		m.groups = append(m.groups, &Group{})
	}
	g := m.groups[i]
	if added {
		name := relation.Name
		if relation.Family {
			name += "[" + logic.Quote(m.Text(prefix[1])) + "]"
		}
		*g = Group{Predicate: int(key[0]), Names: m.valueNames(name, relation.Result), Globals: g.Globals[:0], Members: g.Members[:0], Total: 1}
		for _, arg := range relation.Args {
			g.Total *= m.DomainSize(arg.Type)
		}
		globals := m.Theory.Predicates[g.Predicate].Globals
		for j := range globals {
			if !m.Policy.Off("global", relation.Name, globals[j].Name.Text) {
				g.Globals = append(g.Globals, &globals[j])
				g.Sized, g.Related = g.Sized || globals[j].Template == Size, g.Related || globals[j].Template != Size
			}
		}
	}
	return g
}

// DomainSize counts the entities, or the values of a bool or an enum. It is 0 for other types.
func (m *Machine) DomainSize(t *logic.Type) int {
	switch t.Kind {
	case logic.KindEntity:
		return int(m.Len(m.Env.Entities))
	case logic.KindBool:
		return 2
	}
	return len(t.Values)
}

// Gradient turns Counts into feature coefficients, once per instance, and clears it.
func (m *Machine) Gradient(g *weights.Gradient) {
	for i := range m.Instances {
		in := &m.Instances[i]
		counts := m.Counts[in.First : in.First+in.Values]
		if m.Policy.Normalise {
			floats.AddScaled(counts, -floats.Sum(counts), m.Chances(in))
		}
		for v, count := range counts {
			if math.Abs(count) > 1e-12 {
				m.EachFiring(in, v, func(f weights.Firing) {
					f.Value *= count
					*g = append(*g, f)
				})
			}
		}
		clear(counts)
	}
}
