package vm

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
)

// Group is a predicate, or one word of a family: the instances that share their weights and global features.
type Group struct {
	Predicate int
	// Members are the instances made so far, out of Total.
	Members []int32
	Total   int
	// Sized is set if a size feature is on, and Related if any other global feature is.
	Sized, Related bool

	// weights has those of each value of an enum. A bool has only those of true, since false scores zero.
	weights []Weights

	// isOpen marks a pick-one predicate, which has its weights in byClass instead.
	isOpen  bool
	byClass map[Word]*Weights
	// calibrated owns its built-in weights. It is nil if the model goes without them.
	calibrated *weights.Name
}

func (g *Group) isBool() bool { return len(g.weights) == 1 }

// Weights returns those that score the value v.
func (g *Group) Weights(v Word) *Weights {
	if g.isBool() {
		return &g.weights[0]
	}
	return &g.weights[v]
}

// group returns the group of the instance with this key. Groups are reused from one question to the next.
func (m *Machine) group(key []Word) *Group {
	relation := &m.Theory.Schema.Predicates[key[0]]
	prefix := key[:len(key)-len(relation.Args)]
	i, added := m.groupKeys.Intern(prefix)
	if i == len(m.groups) {
		m.groups = append(m.groups, &Group{})
	}
	g := m.groups[i]
	if !added {
		return g
	}
	*g = Group{Predicate: int(key[0]), Members: g.Members[:0], Total: 1, weights: g.weights[:0]}
	for _, arg := range relation.Args {
		g.Total *= m.DomainSize(arg.Type)
	}
	owner := relation.Name
	if relation.OneOf != nil {
		m.openGroup(g, owner)
		return g
	}
	if relation.Family {
		owner += "[" + logic.Quote(m.Text(prefix[1])) + "]"
	}
	m.loadWeights(g, owner, relation.Result)
	for _, global := range m.Theory.Predicates[g.Predicate].Globals {
		if m.enabled.weights[g.Predicate][global.Offset] {
			g.Sized = g.Sized || global.Template == Size
			g.Related = g.Related || global.Template != Size
		}
	}
	return g
}

func (m *Machine) loadWeights(g *Group, owner string, result *logic.Type) {
	n := max(len(result.Values), 1)
	g.weights = slices.Grow(g.weights, n)[:n]
	if g.isBool() {
		g.weights[0].load(m, g.Predicate, m.Name(owner))
		return
	}
	for v, name := range result.Values {
		g.weights[v].load(m, g.Predicate, m.Name(owner+" = "+name))
	}
}

// DomainSize counts the entities, or the values of a bool or an enum. It is 0 for other types.
func (m *Machine) DomainSize(t *logic.Type) int {
	switch t.Kind {
	case logic.KindEntity:
		return m.Count(m.Env.Entities)
	case logic.KindBool:
		return 2
	}
	return len(t.Values)
}

// HasGlobals reports whether any global feature is on. Instances are then not independent.
func (m *Machine) HasGlobals() bool {
	for i := range m.Theory.Predicates {
		for _, global := range m.Theory.Predicates[i].Globals {
			if m.enabled.weights[i][global.Offset] {
				return true
			}
		}
	}
	return false
}
