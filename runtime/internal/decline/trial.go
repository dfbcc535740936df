package decline

import (
	"context"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/denote"
	"github.com/p3-lang/p3/runtime/internal/form"
	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// What one refusal may cost.
const (
	mostParses = 10
	mostRuns   = 24
	// mostSteps and mostStates are for each run.
	mostSteps  = 40_000
	mostStates = 4_000
	// longestProbed is the number of words up to which a question is parsed again.
	longestProbed = 40
	// probeBeam is enough parses to get past some that ask nothing.
	probeBeam = 8
)

// trial tries the stages in the environment that is open. A trial that fails or costs too much only finds nothing,
// since the refusal stands whatever comes of it.
type trial struct {
	ctx          context.Context
	stages       *pipeline.Pipeline
	parses, runs int
	result       denote.Result // kept only for its memory
	// readings outlive the trial, and environment is what they know the open one by.
	readings    *readings
	environment nameSource
}

// outcome is what came of running a form.
type outcome struct {
	// ran is false if the form is ill-typed or too costly.
	ran bool
	// value is the likeliest, or null if the form more likely fails than not.
	value value.Datum
}

func (o outcome) hasValue() bool { return o.value.Sort != value.SortNull }

func (o outcome) isEmpty() bool { return o.value.IsCollection() && len(o.value.Items) == 0 }

func (t *trial) run(term *logic.Term) outcome {
	f, err := t.stages.Given(term).Form(0)
	if err != nil || t.runs >= mostRuns {
		return outcome{}
	}
	t.runs++
	runner := t.stages.Runner
	runner.Reset()
	runner.Load(f, infer.Work{Steps: max(0, limit.Steps.Max-mostSteps), States: max(0, limit.States.Max-mostStates)})
	if err := runner.Run(t.ctx, infer.Request{Purpose: infer.ForAnswer}, &t.result); err != nil {
		t.runs += mostRuns / 4 // others are likely to cost as much
		return outcome{}
	}
	if t.stages.Chance(&t.result) < 0.5 {
		return outcome{ran: true}
	}
	return outcome{ran: true, value: runner.Denotations.Describe(t.result.Likeliest())}
}

func (t *trial) mayParse(words int) bool {
	t.parses++
	return t.parses <= mostParses && words <= longestProbed
}

// probe returns the leaves and the form of the best parse of a changed sentence, if any. It need not be well-typed.
func (t *trial) probe(s *ccg.Sentence, skipCost float64) ([]*ccg.Derivation, *logic.Term) {
	if !t.mayParse(len(s.Words)) {
		return nil, nil
	}
	options := t.stages.ParseOptions()
	options.Beam = probeBeam
	options.SkipCost += skipCost
	parses, err := t.stages.Parser.Parse(t.ctx, s, options)
	if err != nil || len(parses) == 0 {
		return nil, nil
	}
	return t.stages.Parser.Derivation(parses[0]).Leaves(), parses[0].Term
}

// read returns the form that a question is understood as, or nil.
func (t *trial) read(question string) *logic.Term {
	key := readingKey{question: question, names: t.environment}
	r, isKnown := t.readings.find(key)
	if isKnown {
		if r.words == 0 || !t.mayParse(r.words) {
			return nil
		}
		return r.form
	}
	s, err := t.stages.Sentence(question, true)
	if err != nil {
		return nil
	}
	if len(strangeTokens(t.stages.Params.Lexicon, s)) == 0 {
		if !t.mayParse(len(s.Words)) {
			return nil
		}
		forms, err := t.stages.Forms(t.ctx, s)
		if err != nil {
			return nil
		}
		r = reading{words: len(s.Words), form: firstWellTyped(forms)}
	}
	t.readings.keep(key, r)
	return r.form
}

func firstWellTyped(forms form.List) *logic.Term {
	for rank := range forms.Parses {
		if f, err := forms.Form(rank); err == nil {
			return f.Program.Form
		}
	}
	return nil
}
