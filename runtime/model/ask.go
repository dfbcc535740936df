package model

import (
	"context"
	"fmt"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/denote"
	"github.com/p3-lang/p3/runtime/internal/explain"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// Query is a question about an environment.
type Query struct {
	Text string
	// Options, if any, are the answers to choose among.
	Options []string
	// Env may be nil, which leaves only the answer prior.
	Env *world.Env
	// Form, if set, is run in place of a parse of Text.
	Form *logic.Term
	// NeedsForm says not to parse, even if there is no Form.
	NeedsForm bool
	// Labelled takes the environment's labels as facts.
	Labelled bool
	// Force fixes the values of some predicate instances.
	Force []machine.Fact
	// Observe is evidence: forms that are known to be true. Every probability is conditioned on them.
	Observe []*logic.Term
	// Exact makes the search keep every execution, or fail with an error that names a limit.
	Exact bool
	// Margin, if set, is the largest Prediction.Margin that is wanted. A limit may keep the answer from reaching it.
	Margin float64
	// Beam, if set, asks for a beam search that keeps this many executions at each step.
	Beam int
	// Threads is the most that sampling may use. It defaults to the number of processors, and changes no result.
	Threads int
	// Explain asks for the answer's Explanation.
	Explain bool
	// Why asks for the facts that the answer rests on, in plain words. It changes nothing else.
	Why bool
}

// Prediction is the best answer to a question. Fields with no value are nil.
type Prediction struct {
	// Answer indexes the options.
	Answer *int `json:"answer"`
	// Denotation is the most probable value.
	Denotation *value.Datum `json:"denotation"`
	// IDs is the denotation with each entity's id in place of its name, if it has any entity.
	IDs *value.Datum `json:"denotation_ids,omitempty"`
	// Form is the most probable logical form.
	Form *string `json:"logical_form"`
	// Probability is that of Answer if there are options, and otherwise of Denotation.
	Probability *float64 `json:"probability"`
	// Margin bounds the error in each probability of a denotation or an option, 99 times in 100.
	// It is 0 if the answer is Exact, and 1 if no bound is known.
	Margin float64 `json:"margin"`
	// Sentence is the answer in words, and Reading the question as it was understood.
	Sentence *string `json:"sentence"`
	Reading  *string `json:"reading"`
	// Exact says that no execution of the forms that ran was left out. Pruned
	// estimates the share of probability in those that were.
	Exact  bool    `json:"exact"`
	Pruned float64 `json:"pruned"`
	// Reason says why there is no denotation or no answer.
	Reason string `json:"reason,omitempty"`
	// Guess says that Answer was picked without understanding the question. There is then no denotation or form.
	Guess bool `json:"guess,omitempty"`
	// Suggestions are questions that could be answered, if this one could not.
	Suggestions []string `json:"suggestions,omitempty"`
}

// Answer is a prediction with the distributions behind it.
type Answer struct {
	Prediction
	// Denotations has the likeliest, best first.
	Denotations []Denotation `json:"denotations"`
	// Options are in the query's order.
	Options []Option `json:"options,omitempty"`
	// Why is set if the query asked for it, and the answer is neither a guess nor a refusal.
	Why *Why `json:"why,omitempty"`
	// Explanation is set if the query asked for it.
	Explanation *Explanation `json:"explanation,omitempty"`
	// Cause says at which stage a Reason arose.
	Cause Cause `json:"-"`
}

// Denotation is a value with its probability.
type Denotation struct {
	Value value.Datum `json:"denotation"`
	// IDs is as in Prediction.
	IDs         *value.Datum `json:"denotation_ids,omitempty"`
	Probability float64      `json:"probability"`
}

// Option is an option with its probability.
type Option struct {
	Text        string  `json:"text"`
	Probability float64 `json:"probability"`
}

// Cause is a stage at which a question can go wrong. It is a string.
type Cause = pipeline.Cause

// The causes.
const (
	NoEnvironment Cause = pipeline.NoEnvironment // the query has no Env
	UnknownName   Cause = pipeline.UnknownName   // nothing in the environment has a name that the question uses
	AmbiguousName Cause = pipeline.AmbiguousName // a part of a name fits several
	UnknownWords  Cause = pipeline.UnknownWords  // the lexicon lacks words that the question needs
	NoParse       Cause = pipeline.NoParse       // the words make no well-typed form
	FalsePremise  Cause = pipeline.FalsePremise  // the question takes for granted what is not so
	Failed        Cause = pipeline.Failed        // the forms have no value in this environment
	OverBudget    Cause = pipeline.OverBudget    // a limit or the beam cut the search short
	NoMatch       Cause = pipeline.NoMatch       // no option fits better than the others
)

// QueryOf asks a data set's question, on one thread. It reads only the labels that given names:
// "environment", "logical-form" or both.
func QueryOf(q *data.Question, given []string) Query { return Query(pipeline.QueryOf(q, given)) }

// Ask answers a question. An answer that cannot be found is no error: the
// Answer has a Reason. Errors are bad input, a picture read too doubtfully, a fault in the theory, or ctx ending.
func (m *Model) Ask(ctx context.Context, q Query) (*Answer, error) {
	return m.answer(ctx, q, m.voice())
}

// answer with no voice leaves out the reading, the sentence and the suggestions, and gives only a terse reason.
func (m *Model) answer(ctx context.Context, q Query, v *voice) (*Answer, error) {
	if err := q.Env.CheckDoubt(); err != nil {
		return nil, err
	}
	stages := m.pool().Get()
	a, err := ask(ctx, stages, pipeline.Query(q), v)
	m.pool().Put(stages)
	return a, err
}

// Run runs a logical form over an environment, given that the forms in observe are true.
func (m *Model) Run(ctx context.Context, env *world.Env, form string, observe ...string) (*Answer, error) {
	term, err := m.Theory.Signature.Parse(form)
	if err != nil {
		return nil, err
	}
	evidence, err := m.Evidence(observe...)
	if err != nil {
		return nil, err
	}
	return m.Ask(ctx, Query{Env: env, Form: term, Observe: evidence})
}

// Evidence parses forms for Query.Observe.
func (m *Model) Evidence(forms ...string) ([]*logic.Term, error) {
	var evidence []*logic.Term
	for _, form := range forms {
		term, err := m.Theory.Signature.Parse(form)
		if err != nil {
			return nil, fmt.Errorf("the evidence %q: %w", form, err)
		}
		evidence = append(evidence, term)
	}
	return evidence, nil
}

// ask copies what the stages find into an Answer, which outlives them.
func ask(ctx context.Context, stages *pipeline.Pipeline, q pipeline.Query, v *voice) (*Answer, error) {
	result, err := stages.Ask(ctx, q)
	if err != nil {
		return nil, err
	}
	a := &Answer{
		Prediction:  Prediction{Exact: result.Exact(), Pruned: result.Denotations.Pruned, Reason: result.Reason},
		Denotations: []Denotation{},
		Cause:       result.Cause,
	}
	a.Margin = result.Margin
	// What a loose parse found is not what was asked.
	switch {
	case result.Guess:
	case result.Withheld:
		a.Form = new(result.Denotations.Best.Form.Program.Form.String())
	default:
		a.setDenotations(&result.Denotations)
	}
	if len(q.Options) > 0 {
		a.setOptions(q.Options, result.Decision.Probabilities)
	}
	a.Guess = result.Guess && a.Answer != nil
	if q.Explain {
		a.Explanation = explain.Answer(stages, q, result)
	}
	if v == nil {
		return a, nil
	}
	a.setWords(v.writer, result)
	// These come last, since they use the stages again. Only one of them has anything to do.
	refusal := result.Refusal
	if q.Why {
		if err := a.findWhy(ctx, stages, q, result, v); err != nil {
			return nil, err
		}
	}
	refusal, err = v.decliner.Explain(ctx, stages, q, refusal)
	if err != nil {
		return nil, err
	}
	a.setRefusal(refusal)
	return a, nil
}

// setDenotations lists None among the denotations, but never gives it as the answer.
func (a *Answer) setDenotations(d *denote.Distribution) {
	a.Denotations = make([]Denotation, min(d.Len(), denote.Shown))
	for rank := range a.Denotations {
		datum, probability := d.At(rank)
		a.Denotations[rank] = Denotation{Value: datum, IDs: datum.IDs(), Probability: probability}
	}
	if d.Best == nil {
		return
	}
	a.Form = new(d.Best.Form.Program.Form.String())
	likeliest := &a.Denotations[0]
	if likeliest.Value.Sort != value.SortNull {
		a.Denotation = &likeliest.Value
		a.IDs = likeliest.IDs
		a.Probability = new(likeliest.Probability)
	}
}

// setOptions takes nil probabilities if nothing speaks for any option.
func (a *Answer) setOptions(texts []string, probabilities []float64) {
	a.Options = make([]Option, len(texts))
	for i, text := range texts {
		a.Options[i].Text = text
	}
	if probabilities == nil {
		a.Probability = nil
		return
	}
	for i, probability := range probabilities {
		a.Options[i].Probability = probability
	}
	best := floats.MaxIdx(probabilities)
	a.Answer = &best
	a.Probability = new(min(probabilities[best], 1))
}
