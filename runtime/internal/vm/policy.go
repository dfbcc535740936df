package vm

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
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
	// Forced fixes some instances, whatever else is known of them.
	Forced []Fact
	// Without names the features, switches and entities that are left out: see Theory.CheckSwitch.
	Without []string
	// EagerBodies makes functions evaluate every operand that can make a choice.
	EagerBodies bool
	// Unexplained says that no one will ask what was read, or for the features of what is known.
	Unexplained bool
	// Spent is what earlier work has used of the limits on steps and states.
	Spent Work
}

// Work is an amount of computation, in the units of the limits.
type Work struct{ Steps, States int }

// Inputs holds the columns of each vector field, by the field's name.
type Inputs struct{ Columns map[string]*weights.Columns }

// Off reports whether a feature is switched off, by its own name or its kind.
func (p *Policy) Off(kind, owner, name string) bool { return isOff(p.Without, kind, owner+"."+name) }

func isOff(without []string, kind, name string) bool {
	return slices.Contains(without, kind) || slices.Contains(without, name)
}

// enabled is a policy's Without, with its names turned into positions once and for all.
type enabled struct {
	resolved bool
	without  []string
	// weights says, for each predicate, which of its weights count.
	weights  [][]bool
	switches []bool
	// switchesOff names the switches that are off, to tell one setting of them from another.
	switchesOff string
	// hidingFields are the bool fields whose entities are left out.
	hidingFields []int
}

func (e *enabled) resolve(theory *Theory, layouts []layout, without []string) {
	if e.resolved && slices.Equal(e.without, without) {
		return
	}
	*e = enabled{resolved: true, without: slices.Clone(without)}
	for _, slots := range layouts {
		counts := make([]bool, len(slots))
		for offset, slot := range slots {
			counts[offset] = offset != NoWeight && !isOff(without, slot.kind, slot.switchName)
		}
		e.weights = append(e.weights, counts)
	}
	for _, name := range theory.Switches {
		off := slices.Contains(without, name)
		e.switches = append(e.switches, !off)
		if off {
			e.switchesOff += name + " "
		}
	}
	for i, field := range theory.Schema.Entity {
		if field.Type == logic.Bool && slices.Contains(without, "entity."+field.Name) {
			e.hidingFields = append(e.hidingFields, i)
		}
	}
}

// Switch reports whether one of the theory's switches is on.
func (m *Machine) Switch(i int) bool { return m.enabled.switches[i] }

// Eager reports whether functions evaluate every operand that can make a choice.
func (m *Machine) Eager() bool { return m.Policy.EagerBodies }
