package pipeline

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/denote"
	"github.com/p3-lang/p3/runtime/internal/ground"
	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
)

// Evidence is compiled into each form, as a first test that fails the execution. Normalising then conditions on it,
// whatever the engine. Only the rules about a form's chance of having a value need the evidence's own weight.

// observe conditions the forms that follow on evidence, and weighs it in the open environment.
func (p *Pipeline) observe(ctx context.Context, evidence []*logic.Term, request infer.Request) error {
	p.forgetEvidence()
	if len(evidence) == 0 {
		return nil
	}
	p.Ranker.Observe(evidence)
	f, err := p.Given(logic.True).Form(0)
	if err != nil {
		return err
	}
	var result denote.Result
	p.Runner.Reset()
	p.Runner.Load(f, infer.Work{})
	if err := p.Runner.Run(ctx, request, &result); err != nil {
		return fmt.Errorf("the evidence %s: %w", spellEvidence(evidence), err)
	}
	switch {
	case len(result.Outcomes) > 0:
	case result.Exact:
		return fmt.Errorf("the evidence is impossible: %s cannot be true in this environment", spellEvidence(evidence))
	default:
		return fmt.Errorf("the evidence is impossible, or too unlikely to find: %s held in no sample",
			spellEvidence(evidence))
	}
	p.observing = true
	p.logEvidence = result.LogTotal()
	return nil
}

// ChanceGiven turns the probability of some facts into that given the evidence of the query that was just asked,
// by Bayes' rule. It leaves the probability alone if they cannot be forced.
func (p *Pipeline) ChanceGiven(ctx context.Context, q Query, facts []machine.Fact, prior float64) float64 {
	if !p.observing || prior == 1 {
		return prior
	}
	other := p.pool.Get()
	chance := prior
	assume, err := other.Grounding.Resolve(q.Env, ground.Assumptions{Forced: q.Force})
	isDerived := func(f machine.Fact) bool { return q.Env.Schema.Predicate(f.Predicate) < 0 }
	if err == nil && !slices.ContainsFunc(facts, isDerived) {
		assume = ground.Assumptions{GivenLabels: q.Labelled, Forced: slices.Concat(assume.Forced, facts), TryAll: true}
		other.Grounding.Open(ctx, q.Env, assume)
		if other.observe(ctx, q.Observe, infer.Request{Purpose: infer.ForAnswer, Threads: q.Threads}) == nil {
			chance *= math.Exp(other.logEvidence - p.logEvidence)
		}
	}
	p.pool.Put(other)
	return chance
}

func (p *Pipeline) forgetEvidence() {
	p.Ranker.Observe(nil)
	p.observing = false
	p.logEvidence = 0
}

func spellEvidence(evidence []*logic.Term) string {
	forms := make([]string, len(evidence))
	for i, term := range evidence {
		forms[i] = term.String()
	}
	return strings.Join(forms, " together with ")
}
