package sample_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/infer/sample"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/theory/testbed"
)

// crowded is a kitchen of n things that are all beside one another.
func crowded(n int) problem {
	var things, pairs []string
	for i := range n {
		things = append(things, fmt.Sprintf(`{"name": "e%d", "size": 1, "looks": {}, "tags": []}`, i))
		for j := range i {
			pairs = append(pairs, fmt.Sprintf(`["e%d", "e%d"]`, i, j))
		}
	}
	source := fmt.Sprintf(`{"entities": [%s], "values": {"temperature": 1}, "facts": {"beside": [%s]}}`,
		strings.Join(things, ","), strings.Join(pairs, ","))
	p := kitchen()
	p.env = testbed.Must(p.theory.Schema.Parse("crowded", source))
	return p
}

func TestWeightWhereChancesDoNotLeadIsFound(t *testing.T) {
	const form = "count(clean) > 4"
	for name, c := range map[string]struct{ each, pair, none float64 }{
		"all or nothing":   {each: -3, pair: 0.5},
		"a bonus for none": {each: 1, none: 18},
		"conflicts":        {each: 2, pair: -1},
	} {
		p := crowded(14)
		p.policy.Weights.Set(weights.Named("clean", "n"), c.each)
		p.policy.Weights.Set(weights.Named("clean", "near"), c.pair)
		p.policy.Weights.Set(weights.Named("clean", "number", "0"), c.none)
		want := p.enumerate(form, infer.Request{}).shares()
		got := testbed.Must(p.sample(form, sample.Options{}, infer.Request{Margin: 0.05}))
		if off := distance(got.shares(), want); !(off <= got.Margin) || got.Margin > 0.05 {
			t.Errorf("%s: off by %g, with a margin of %g", name, off, got.Margin)
		}
	}
}

// A reply's margin is made from Noise, so that must allow for heavy draws which all have one outcome.
func TestNoiseCoversHeavyDrawsOfOneOutcome(t *testing.T) {
	const form, tries = "count(clean) > 4", 100
	p := crowded(14)
	p.policy.Weights.Set(weights.Named("clean", "n"), 1)
	p.policy.Weights.Set(weights.Named("clean", "near"), 0)
	p.policy.Weights.Set(weights.Named("clean", "number", "0"), 18)
	want := p.enumerate(form, infer.Request{}).shares()
	misses := 0
	for seed := range uint64(tries) {
		got := testbed.Must(p.sample(form, sample.Options{Full: true, Seed: seed}, infer.Request{Margin: 0.06}))
		if got.Noise < got.Margin {
			t.Fatalf("the noise is %g, although sampling gives a margin of %g", got.Noise, got.Margin)
		}
		if distance(got.shares(), want) > got.Noise {
			misses++
		}
	}
	if misses > 2 {
		t.Errorf("%d of %d estimates are off by more than their noise", misses, tries)
	}
}
