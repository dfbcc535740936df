package glean

import (
	"context"
	"math"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/denote"
	"github.com/p3-lang/p3/runtime/internal/ground"
	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/world"
)

// reader parses sentences and runs their forms, on one thread.
type reader struct {
	stages    *pipeline.Pipeline
	supposer  *ccg.Supposer
	seeLabels bool
	// result is kept only for its memory.
	result denote.Result
}

// reading is one form of a sentence, with its weight beside the best.
type reading struct {
	form   *logic.Term
	weight float64
}

// readings are the plausible ones of a sentence, the best first.
type readings []reading

const (
	mostReadings = 3
	// stepShare is the part of a question's budget that one form gets. Most of those that are tried are wrong.
	stepShare = 20
)

func (r *reader) open(ctx context.Context, env *world.Env) {
	r.stages.Grounding.Open(ctx, env, ground.Assumptions{GivenLabels: r.seeLabels && env.Labelled()})
}

// lookUp finds a sentence's words, and its names in the first of its environments.
func (r *reader) lookUp(ctx context.Context, s *sentence) (*ccg.Sentence, error) {
	r.open(ctx, s.askings[0].Env)
	return r.stages.Sentence(s.askings[0].Wording, true)
}

func (r *reader) parse(ctx context.Context, s *ccg.Sentence) (found readings, err error) {
	forms, err := r.stages.Forms(ctx, s)
	if limit.Exceeded(err) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	forms = pipeline.Plausible(forms)
	best := 0.0
	for rank, parse := range forms.Parses {
		if _, illTyped := forms.Form(rank); illTyped != nil {
			continue
		}
		if len(found) == 0 {
			best = parse.Score
		}
		found = append(found, reading{form: parse.Term, weight: math.Exp(parse.Score - best)})
		if len(found) == mostReadings {
			break
		}
	}
	return found, nil
}

// judge runs several parses of a sentence in all of its environments, and each form only once.
func (r *reader) judge(ctx context.Context, s *sentence, parses []readings) []outcome {
	records := map[uint64]*record{}
	var forms []*logic.Term
	for _, parse := range parses {
		for _, read := range parse {
			if records[read.form.Hash] == nil {
				records[read.form.Hash] = &record{}
				forms = append(forms, read.form)
			}
		}
	}
	for _, a := range s.askings {
		if len(forms) > 0 {
			r.open(ctx, a.Env)
		}
		for _, form := range forms {
			records[form.Hash].add(a.chance, r.run(ctx, form, a))
		}
	}
	outcomes := make([]outcome, len(parses))
	for i, parse := range parses {
		outcomes[i] = outcomeOf(parse, records)
	}
	return outcomes
}

// run finds how a form answers in the open environment. One that faults or costs too much has no value.
func (r *reader) run(ctx context.Context, term *logic.Term, a *asking) (found answer) {
	f, illTyped := r.stages.Given(term).Form(0)
	if illTyped != nil {
		return found
	}
	runner, result := r.stages.Runner, &r.result
	runner.Reset()
	runner.Load(f, infer.Work{Steps: limit.Steps.Max - limit.Steps.Max/stepShare})
	request := infer.Request{Purpose: infer.ForValues, Width: r.stages.Params.Settings.Beam}
	if err := runner.Run(ctx, request, result); err != nil || len(result.Outcomes) == 0 {
		return found
	}
	found.hasValue = true
	total, likeliest := result.LogSum(), result.Likeliest()
	for i, denotation := range result.Denotations {
		probability := math.Exp(result.Scores[i] - total)
		isTelling := probability > negligible || denotation == likeliest
		if isTelling && a.accepts(runner.Denotations.Describe(denotation)) {
			found.probability += probability
			found.isRight = found.isRight || denotation == likeliest
		}
	}
	return found
}

// negligible is the probability below which a denotation is not worth comparing with the answer.
const negligible = 0.005
