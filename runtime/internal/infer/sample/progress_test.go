package sample_test

import (
	"testing"

	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/infer/sample"
)

func TestContinuedDrawsKeepTheirMargin(t *testing.T) {
	const seeds, form = 200, "count(lambda x: p(x) and exists(lambda y: r(x, y)))"
	p := scored(3, 0, 0)
	want := p.enumerate(form, infer.Request{Purpose: infer.ForGradient})
	misses := 0
	for seed := range uint64(seeds) {
		r := p.open(form)
		engine := sample.NewEngine(r.m, sample.Options{Seed: seed, Full: true})
		var progress sample.Progress
		for _, margin := range []float64{0.03, 0.02, 0.015} {
			engine.Continue(&progress)
			err := r.infer(engine, infer.Request{Purpose: infer.ForGradient, Margin: margin})
			if err != nil || r.Margin > margin {
				t.Fatalf("asked for %v, and got %v (%v)", margin, r.Margin, err)
			}
			other := sample.NewEngine(r.m, sample.Options{})
			if err := (&run{form: r.form}).infer(other, infer.Request{Margin: 0.1}); err != nil {
				t.Fatal(err)
			}
		}
		if distance(r.shares(), want.shares()) > r.Margin {
			misses++
		}
		if seed == 0 && distance(r.slopes("1"), want.slopes("1")) > 0.05 {
			t.Error("the trace lacks some of the draws")
		}
	}
	if misses > seeds/50 {
		t.Errorf("the margin failed %d times in %d", misses, seeds)
	}
}
