package pipeline

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/answer"
	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/denote"
	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// Query is model.Query, which documents its fields and converts to it.
type Query struct {
	Text      string
	Options   []string
	Env       *world.Env
	Form      *logic.Term
	NeedsForm bool
	Labelled  bool
	Force     []machine.Fact
	Observe   []*logic.Term
	Exact     bool
	Margin    float64
	Beam      int
	Threads   int
	Explain   bool
	Why       bool
}

// QueryOf asks a data set's question, with the labels that the setting "given" names.
// It takes one thread, since the set's other questions have the rest.
func QueryOf(q *data.Question, given []string) Query {
	query := Query{Text: q.Text, Options: q.Options, Env: q.Env, Threads: 1}
	query.Labelled = slices.Contains(given, "environment")
	if slices.Contains(given, "logical-form") {
		query.Form = q.Form
		query.NeedsForm = true
	}
	return query
}

// Result is what each stage made of a question. It is valid until its pipeline is next used.
type Result struct {
	// Sentence is nil if nothing was parsed.
	Sentence    *ccg.Sentence
	Denotations denote.Distribution
	// Options is nil unless the question has both options and an environment.
	Options *answer.Options
	// Votes and Priors have an item per option. Priors is nil if the model has no prior.
	Votes, Priors []float64
	Decision      answer.Decision
	// Margin bounds the error in each probability of a denotation or an option, 99 times in 100.
	Margin float64
	// Guess says that the option was picked without understanding. Sentence and Denotations are then a loose parse's.
	Guess bool
	// Judged is set if the votes come from the options' own truth as statements. It says what was wanted of them.
	// Denotations then has none, unless they are the reason that was asked for.
	Judged *answer.Frame
	// Statements then has the form of each option that was understood.
	Statements []*logic.Term
	// Withheld says that the likeliest form is what was asked, but that its value rests on a false premise.
	Withheld bool
	// Repairs are the misspellings that were put right.
	Repairs []ccg.Repair
	// Refusal says why there is no denotation or no answer. Otherwise it is zero.
	Refusal

	// effort is that of the searches, and voteMargin bounds the error in the Votes.
	effort     effort
	voteMargin denote.Margin
	// decide makes the Decision from any votes. It is nil if there are no options.
	decide func(votes []float64) answer.Decision
	// isLoose says that the Denotations are those of a loose parse, which took the place of a strict one.
	isLoose bool
	// couldNotJudge says that the options cost too much as statements.
	couldNotJudge bool
	// wantsTruth leaves the forms unrun, and the result empty, if none of them is true or false.
	wantsTruth bool
	// steps counts those of the forms that ran.
	steps int
}

// Exact reports whether no execution of the forms that were tried was left out.
func (r *Result) Exact() bool { return r.Denotations.Exact && r.Cause != OverBudget }

// Chose reports whether the option that was picked is the one that a member of the denotation would pick alone.
func (r *Result) Chose(member value.Datum) bool {
	if r.Options == nil || r.Decision.Probabilities == nil {
		return false
	}
	alone := value.Datum{Sort: value.SortSet, Items: []value.Datum{member}}
	return r.Options.Picks(alone, floats.MaxIdx(r.Decision.Probabilities))
}

// Ask takes a question through the stages. Finding no answer is no error: the result has a Refusal.
func (p *Pipeline) Ask(ctx context.Context, q Query) (*Result, error) {
	if err := errors.Join(answer.Check(q.Options), checkMargin(q.Margin), ctx.Err()); err != nil {
		return nil, err
	}
	q.Text, q.Options = answer.Spell(q.Text, q.Options)
	p.memo = memo{}
	return p.askWithinMargin(ctx, q)
}

// askOnce takes a question through the stages, with one degree of effort.
func (p *Pipeline) askOnce(ctx context.Context, q Query, e effort) (*Result, error) {
	r := &p.result
	*r = Result{Denotations: denote.Distribution{Exact: true}, effort: e}
	switch {
	case q.Env == nil && len(q.Observe) > 0:
		return nil, errors.New("evidence needs an environment")
	case q.Env == nil:
		r.Refusal = Refusal{Cause: NoEnvironment, Reason: "the question has no environment"}
	case q.NeedsForm && q.Form == nil:
		r.Refusal = Refusal{Cause: NoParse, Reason: "the question has no logical form to take as given"}
	default:
		if err := p.findDenotations(ctx, q, r, p.Params.Settings.Decline); err != nil {
			return nil, err
		}
	}
	if len(q.Options) > 0 {
		if err := p.chooseOption(ctx, q, r); err != nil {
			return nil, err
		}
	}
	r.findMargin()
	return r, nil
}

// findDenotations goes from the text to a distribution over denotations.
func (p *Pipeline) findDenotations(ctx context.Context, q Query, r *Result, strict bool) error {
	assume, err := p.open(ctx, q, r.effort)
	if err != nil {
		return err
	}
	request := infer.Request{
		Purpose: infer.ForAnswer, Exact: q.Exact, Margin: r.effort.margin, Width: q.Beam, Threads: q.Threads,
	}
	if err := p.observe(ctx, q.Observe, request); err != nil {
		return err
	}

	sentence, forms, err := p.readOnce(ctx, q, strict)
	if err != nil {
		return err
	}
	if r.wantsTruth && !mayBeTrue(forms) {
		return nil
	}
	options := denote.Options{
		Request:     request,
		Growth:      r.effort.growth,
		LogEvidence: p.logEvidence,
		// One who runs a form wants its error, but a data set's form that is too costly only loses its question.
		MustRun: q.Form != nil && !q.NeedsForm,
		Listed:  q.Form == nil,
	}
	if q.Form == nil {
		// A reading that seldom has a value is refused or outweighed. If not, the margin shows it.
		options.Request.Floor = math.Exp(p.logEvidence)
	}
	if q.Explain {
		options.Request.Purpose = infer.ForExplanation
	}
	denotations, err := p.Runner.Distribute(ctx, forms, options)
	if err != nil {
		return err
	}
	for i := range denotations.Forms {
		r.steps += denotations.Forms[i].Work.Steps
	}
	r.Sentence = sentence
	r.Repairs = nil
	if sentence != nil {
		r.Repairs = sentence.Repairs
	}
	r.Denotations = *denotations
	r.Refusal = p.refusalOf(sentence, forms, &r.Denotations)
	r.Withheld = false
	if strict && sentence != nil {
		return p.checkPremises(ctx, q, assume, r)
	}
	return nil
}
