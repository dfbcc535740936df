package pipeline

import (
	"context"

	"github.com/p3-lang/p3/runtime/internal/answer"
	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/form"
	"github.com/p3-lang/p3/runtime/internal/ground"
	"github.com/p3-lang/p3/runtime/limit"
)

// One question may be run several times: strictly and loosely, for each option, and again for a narrower margin.
// A memo holds what those runs share. It lasts for that question.
type memo struct {
	// assume holds while the machine's Openings are opening.
	opening int
	assume  ground.Assumptions

	// parsed is the last text that the parser read.
	parsed parsed

	// priors and options are set once hasOptions is.
	hasOptions bool
	priors     []float64
	options    *answer.Options
}

type parsed struct {
	text     string
	strict   bool
	sentence *ccg.Sentence
	forms    form.List
}

// keptHeapShare is the part of the limit on states that one run's values may take from the next.
const keptHeapShare = 8

// open turns to the question's environment. If it is open already, its instances and what is known of them stay.
func (p *Pipeline) open(ctx context.Context, q Query, e effort) (ground.Assumptions, error) {
	// Evidence can make any value likely.
	tryAll := q.Exact || e.tryAll || len(q.Observe) > 0
	m, last := p.Grounding.Machine, p.memo.assume
	isOpen := p.memo.opening != 0 && p.memo.opening == m.Openings
	if isOpen && last.TryAll == tryAll && last.MostCertain == e.certain && m.Size() < limit.States.Max/keptHeapShare {
		return last, nil
	}
	asked := ground.Assumptions{GivenLabels: q.Labelled, Forced: q.Force, TryAll: tryAll, MostCertain: e.certain}
	asked.Unexplained = !q.Explain && !q.Why
	assume, err := p.Grounding.Resolve(q.Env, asked)
	if err != nil {
		return assume, err
	}
	p.Grounding.Open(ctx, q.Env, assume)
	p.memo.opening, p.memo.assume = m.Openings, assume
	return assume, nil
}

// readOnce is read, unless that has just been done.
func (p *Pipeline) readOnce(ctx context.Context, q Query, strict bool) (*ccg.Sentence, form.List, error) {
	if last := p.memo.parsed; last.sentence != nil && last.text == q.Text && last.strict == strict {
		return last.sentence, last.forms, nil
	}
	p.memo.parsed = parsed{}
	sentence, forms, err := p.read(ctx, q, strict)
	if err == nil {
		p.memo.parsed = parsed{q.Text, strict, sentence, forms}
	}
	return sentence, forms, err
}

// readOptions gives a result what the options' text says.
func (p *Pipeline) readOptions(ctx context.Context, q Query, r *Result) (err error) {
	if !p.memo.hasOptions {
		p.memo.priors, err = p.pool.priors(ctx, q)
		if q.Env != nil {
			p.memo.options = p.Params.Wording().Read(ctx, q.Env, q.Text, q.Options)
		}
		p.memo.hasOptions = true
	}
	r.Priors, r.Options = p.memo.priors, p.memo.options
	return err
}
