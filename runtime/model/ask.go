package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/answer"
	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/infer/beam"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// Query is a question about an environment.
type Query struct {
	Text    string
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
	// Exact makes the search keep every execution, or fail with an error that names a limit.
	Exact bool
	// Beam, if set, replaces the model's number of executions kept at each step.
	Beam    int
	Explain bool
}

// Prediction is the best answer to a question. Fields with no value are nil.
type Prediction struct {
	// Answer indexes the options.
	Answer     *int         `json:"answer"`
	Denotation *value.Datum `json:"denotation"`
	// IDs is the denotation with each entity's id in place of its name, if it has any entity.
	IDs *value.Datum `json:"denotation_ids,omitempty"`
	// Form is the most probable logical form.
	Form *string `json:"logical_form"`
	// Probability is that of Answer if there are options, and otherwise of Denotation.
	Probability *float64 `json:"probability"`
	// Exact says that no execution of the forms that ran was left out. Pruned
	// estimates the share of probability in those that were.
	Exact  bool    `json:"exact"`
	Pruned float64 `json:"pruned"`
	// Reason says why there is no denotation or no answer.
	Reason string `json:"reason,omitempty"`
}

// Answer is a prediction with the distributions behind it.
type Answer struct {
	Prediction
	// Denotations has the likeliest, best first.
	Denotations []Denotation `json:"denotations"`
	Options     []Option     `json:"options,omitempty"`
	Explanation *Explanation `json:"explanation,omitempty"`
	// Cause says at which stage a Reason arose.
	Cause Cause `json:"-"`

	evidence [][]float64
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

// Cause is a stage at which a question can go wrong.
type Cause string

// The causes.
const (
	NoEnvironment Cause = "no environment"
	UnknownWords  Cause = "lexicon"
	NoParse       Cause = "parse"
	Failed        Cause = "execution"
	OverBudget    Cause = "budget"
	NoMatch       Cause = "answer selection"
)

const shownDenotations = 20

// Ask answers a question. An answer that cannot be found is no error: the
// Answer has a Reason. Errors are bad input, a fault in the theory, or ctx ending.
func (m *Model) Ask(ctx context.Context, q Query) (*Answer, error) {
	w := m.worker(ctx)
	a, err := w.ask(q)
	w.release() // not deferred, since a panic may leave the worker in any state
	return a, err
}

// Run runs a logical form over an environment.
func (m *Model) Run(ctx context.Context, env *world.Env, form string) (*Answer, error) {
	term, err := m.Theory.Signature.Parse(form)
	if err != nil {
		return nil, err
	}
	return m.Ask(ctx, Query{Env: env, Form: term})
}

func (w *worker) ask(q Query) (*Answer, error) {
	a := &Answer{Denotations: []Denotation{}}
	if err := errors.Join(checkOptions(q.Options), w.ctx.Err()); err != nil {
		return nil, err
	}
	for _, option := range q.Options {
		a.Options = append(a.Options, Option{Text: option})
	}
	q.Text, q.Options = answer.Spell(q.Text, q.Options)
	var sentence *ccg.Sentence
	var err error
	if w.forget(); q.Env == nil {
		a.Cause, a.Reason = NoEnvironment, "the question has no environment"
	} else if q.NeedsForm && q.Form == nil {
		a.Cause, a.Reason = NoParse, "the question has no logical form to take as given"
	} else if sentence, err = w.infer(q, a); err != nil {
		return nil, err
	}
	w.weigh(a)
	var priors []float64
	if len(q.Options) > 0 {
		if priors, err = w.priorOf(w.ctx, q); err != nil {
			return nil, err
		}
		w.choose(q, a, priors)
		if err := w.ctx.Err(); err != nil {
			return nil, err
		}
	}
	if q.Explain {
		a.Explanation = w.explain(q, sentence, a, priors)
	}
	return a, nil
}

func (w *worker) prepare(q Query) error {
	if q.Env.Schema != w.Theory.Schema {
		return errors.New("the environment was read for another theory")
	}
	if q.Labelled && !q.Env.Labelled() && len(w.Theory.Predicates) > 0 {
		return fmt.Errorf("the environment %s has no labels to take as given", q.Env.ID)
	}
	w.policy.Given, w.policy.Labels, w.policy.Forced = q.Labelled, false, nil
	if q.Exact {
		w.policy.Certain = 0
	}
	for _, fact := range q.Force {
		resolved, err := fact.Resolve(q.Env)
		if err != nil {
			return err
		}
		w.policy.Forced = append(w.policy.Forced, resolved)
	}
	w.open(q.Env)
	return nil
}

// infer parses the question and runs its forms. If none gives a value, it says why in a.
func (w *worker) infer(q Query, a *Answer) (sentence *ccg.Sentence, err error) {
	if err := w.prepare(q); err != nil {
		return nil, err
	}
	forms := []ccg.Form{{Term: q.Form}}
	if q.Form != nil {
		err = w.compile(q.Form).err
	} else if sentence, err = w.Lexicon.Sentence(q.Text, w.machine, w.Settings.Share); err == nil {
		forms, err = w.parse(sentence)
	}
	if err != nil {
		return nil, err
	}
	list := w.shortlist()
	var spent vm.Work
	for i := 0; i < len(forms) && list.wants(&forms[i]); i++ {
		w.policy.Spent = spent
		if len(w.denotations) > 0 && !q.Exact {
			// With an answer in hand, a less likely form gets only a share of the budget.
			w.policy.Spent.Steps = max(spent.Steps, limit.Steps.Max-limit.Steps.Max/lesserShare)
			w.policy.Spent.States = max(spent.States, limit.States.Max-limit.States.Max/lesserShare)
		}
		c := w.begin(&forms[i])
		if c == nil {
			continue
		}
		options := list.options(&forms[i])
		if c.all.Measure = true; q.Exact {
			options = beam.Options{Merge: limit.States.Max / 4}
		} else if q.Beam > 0 {
			options.Beam = q.Beam
		}
		options.Untraced = !q.Explain
		err := w.search(c, options, &c.all)
		spent.Steps += w.machine.Steps()
		spent.States += c.all.States()
		switch {
		case limit.Exceeded(err) && q.Exact:
			return nil, fmt.Errorf("cannot answer exactly: %s needs %w", c.Form, err)
		case limit.Exceeded(err) && (q.Form == nil || q.NeedsForm):
			w.abandon()
			list.counted++
			if w.unsearched += w.relativeWeight(&forms[i]); w.unsearched < 1 {
				continue
			}
			// The forms that ran would give an answer that the costly ones might have outweighed.
			w.forget()
			a.Cause, a.Reason = OverBudget, err.Error()
			return sentence, nil
		case err != nil:
			return nil, err
		}
		if list.ran(c); q.Explain {
			c.settled = slices.Clone(w.machine.Settled)
		}
	}
	if len(w.denotations) == 0 {
		a.Cause, a.Reason = w.whyNot(sentence, len(forms))
	}
	return sentence, nil
}

// lesserShare is the part of a question's budget that one form gets, once a likelier form has a value.
const lesserShare = 4

// relativeWeight estimates the weight of a form that did not run, relative to all that gave a value.
func (w *worker) relativeWeight(form *ccg.Form) float64 {
	answered := math.Inf(-1)
	for _, c := range w.candidates {
		if len(c.all.Outcomes) == 0 {
			continue
		}
		score := c.form.Score
		if w.policy.Normalise {
			score += weights.LogAdd(c.all.LogMass, c.all.Lost.Score)
		}
		answered = weights.LogAdd(answered, score)
	}
	return math.Exp(form.Score - answered)
}

func (w *worker) whyNot(sentence *ccg.Sentence, parses int) (Cause, string) {
	switch {
	case len(w.candidates) > 0 && w.candidates[0].all.Failure() == "":
		return OverBudget, fmt.Sprintf("no execution of %s that the search kept came to a value", w.candidates[0].Form)
	case len(w.candidates) > 0:
		return Failed, fmt.Sprintf("every execution of %s failed: %s", w.candidates[0].Form, w.candidates[0].all.Failure())
	case len(sentence.Words) == 0:
		return UnknownWords, "the question has no words"
	case len(sentence.Matches) == 0:
		return UnknownWords, "unknown words: the lexicon has none of " + strings.Join(sentence.Unknown(), ", ")
	case parses > 0:
		return NoParse, "no parse has a well-typed logical form"
	case len(sentence.Unknown()) > 0:
		return NoParse, "no parse; these words are not in the lexicon: " + strings.Join(sentence.Unknown(), ", ")
	}
	return NoParse, "no parse, although every word is in the lexicon"
}

// weigh normalises over all executions. What a form lost to pruning is shared among the values that it kept.
func (w *worker) weigh(a *Answer) {
	total := math.Inf(-1)
	for _, c := range w.candidates {
		for i := range c.all.scores {
			c.all.scores[i] += weights.LogAdd(c.all.LogMass, c.all.Lost.Score) - c.all.LogMass
		}
		total = weights.LogAdd(total, logSum(c.all.scores))
	}
	var best *candidate
	// A form that was too costly keeps its share, so that no answer seems surer for its absence.
	total += math.Log1p(w.unsearched)
	a.Exact = a.Cause != OverBudget && w.unsearched == 0
	a.Pruned = w.unsearched / (1 + w.unsearched)
	for _, c := range w.candidates {
		c.form.Mass, c.all.Lost.Mass = 0, 0
		for i, score := range c.all.scores {
			c.all.Outcomes[i].Mass = math.Exp(score - total)
			c.form.Mass += c.all.Outcomes[i].Mass
			w.denotations[c.all.denotations[i]].chance += c.all.Outcomes[i].Mass
		}
		if a.Exact = a.Exact && c.all.Exact; c.form.Mass > 0 {
			a.Pruned += c.form.Mass * c.all.Pruned
		}
		if c.form.Mass > 0 && (best == nil || c.form.Mass > best.form.Mass) {
			best = c
		}
	}
	if best == nil {
		return
	}
	ranked := make([]int, len(w.denotations))
	for i := range ranked {
		ranked[i] = i
	}
	slices.SortStableFunc(ranked, func(i, j int) int { return cmp.Compare(w.denotations[j].chance, w.denotations[i].chance) })
	for _, i := range ranked[:min(len(ranked), shownDenotations)] {
		a.Denotations = append(a.Denotations, Denotation{w.describe(i), w.describe(i).IDs(), min(w.denotations[i].chance, 1)})
	}
	a.Form, a.Denotation, a.Probability = new(best.Form.String()), &a.Denotations[0].Value, new(a.Denotations[0].Probability)
	a.IDs = a.Denotations[0].IDs
	if a.Denotation.Sort == value.SortNull {
		a.Denotation, a.Probability = nil, nil
		a.Cause, a.Reason = Failed, fmt.Sprintf("%s has no value in this environment", *a.Form)
	}
}

// denote returns the likeliest value of a form in the open environment, or null if it has none.
func (w *worker) denote(form *logic.Term) (value.Datum, error) {
	w.forget()
	c := w.begin(&ccg.Form{Term: form})
	if c == nil {
		return value.Datum{}, nil
	}
	if err := w.search(c, w.searchOptions(), &c.all); err != nil || len(c.all.scores) == 0 {
		return value.Datum{}, err
	}
	return w.describe(c.all.denotations[slices.Index(c.all.scores, slices.Max(c.all.scores))]), nil
}
