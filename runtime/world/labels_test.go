package world_test

import (
	"testing"

	"github.com/p3-lang/p3/generated/testbed/bench"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/theory/testbed"
)

func TestAnUnlabelledInstanceIsNotFalse(t *testing.T) {
	env := testbed.Must(bench.Environment{
		Entities:   []bench.Entity{{Name: "a"}, {Name: "b"}, {Name: "c"}},
		Labels:     bench.Labels{P: []bench.PLabel{{X: "a"}}},
		Unlabelled: bench.Labels{P: []bench.PLabel{{X: "b"}}},
	}.Build())
	for entity, want := range []struct {
		label    value.Word
		labelled bool
	}{{value.True, true}, {value.False, false}, {value.False, true}} {
		label, labelled := env.Labels[0].Value([]value.Word{value.Word(entity)})
		if label != want.label || labelled != want.labelled {
			t.Errorf("%s has the label %d, %t", env.IDs[entity], label, labelled)
		}
	}
}
