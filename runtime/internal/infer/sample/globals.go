package sample

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/value"
)

// A firing is a change that an execution made to a global feature.
type firing struct {
	group *vm.Group
	vm.Fired
}

func (f firing) feature() weights.Feature { return f.group.Weights(value.True).Feature(f.Offset) }

// isTied reports whether an instance has a global feature that is switched on.
func isTied(in *vm.Instance) bool { return in.Group != nil && (in.Group.Sized || in.Group.Related) }

// scoreGlobals describes a choice to generated code, which adds its global features to the execution's weight.
func (p *plain) scoreGlobals(instance int, truth bool) {
	m := p.m
	group := m.Instances[instance].Group
	others, complete := p.countOthers(group, instance)
	relates := truth && group.Related
	if !complete && !relates {
		return
	}
	d := &p.decision
	*d = vm.Decision{
		Group: group, Instance: instance, True: truth, Earlier: d.Earlier[:0],
		Complete: complete, Size: others + value.Bit(truth), Fired: d.Fired[:0],
	}
	if relates {
		for _, earlier := range slices.Backward(p.truths) {
			if m.Instances[earlier].Group == group {
				d.Earlier = append(d.Earlier, earlier)
			}
		}
		p.truths = append(p.truths, int32(instance))
	}
	m.Code.Decide(d)
	p.steps += len(d.Earlier)
	p.logWeight += d.Score
	p.score += d.Score
	for _, fired := range d.Fired {
		p.firings = append(p.firings, firing{group, fired})
	}
}

// countOthers counts the true members of a group with a size feature, if only instance has yet to be decided.
func (p *plain) countOthers(group *vm.Group, instance int) (size int, complete bool) {
	if !group.Sized || len(group.Members) != group.Total {
		return 0, false
	}
	for _, member := range slices.Backward(group.Members) { // the latest is the likeliest to be open
		switch v := p.m.Instances[member].Fixed; {
		case int(member) == instance:
		case v == vm.Open:
			return 0, false
		default:
			size += int(v)
		}
	}
	return size, true
}
