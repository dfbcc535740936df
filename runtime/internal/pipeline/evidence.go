package pipeline

import (
	"context"
	"fmt"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/denote"
	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/logic"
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
