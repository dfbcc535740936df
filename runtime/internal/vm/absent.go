package vm

import (
	"fmt"

	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// Absent is Find for arguments that fail their predicate's `when`. They have no instance of their own: all share one
// that is false, or one that is None if the predicate is no bool.
func (m *Machine) Absent(site, predicate int, args ...Word) int {
	p := &m.pending
	p.key = append(append(p.key[:0], Word(predicate)), args...)
	shared, spelled, nothing := Word(falseInstance), "false", value.False
	if !m.Theory.Schema.Predicates[predicate].Result.Is(logic.KindBool) {
		shared, spelled, nothing = noneInstance, world.NoClass, value.None
	}
	contradicts := func(labels *world.Labels) bool {
		label, ok := labels.Value(args)
		return ok && label != nothing
	}
	forced, isForced := m.forcedValue(p.key)
	switch {
	case isForced && forced != spelled:
		m.refuseAbsent(site, "it is forced to be "+forced)
	case contradicts(m.Env.Known[predicate]):
		m.refuseAbsent(site, `the environment lists it under "known"`)
	case (m.Policy.Labels || m.Policy.Given) && contradicts(m.Env.Labels[predicate]):
		m.refuseAbsent(site, fmt.Sprintf(`the environment %q lists it under "labels"`, m.Env.ID))
	}
	p.key = append(p.key[:0], shared)
	return m.findPlain()
}

func (m *Machine) refuseAbsent(site int, claim string) {
	m.fault(site, fmt.Errorf("%s fails its `when`, but %s", m.fact(m.pending.key, 0).Call(), claim))
}
