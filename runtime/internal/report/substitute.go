package report

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/model"
)

// examiner asks a wrongly answered question again in other ways, to find the stages at fault.
type examiner struct {
	ctx    context.Context
	model  *model.Model
	graded model.Graded
	how    model.Scoring

	// first is the answer that was wrong, and labelled the one with the environment's labels, if it has any.
	first, labelled *model.Answer
	// made has the substitutions so far, and last the answer with all of them.
	made   []substitution
	last   *model.Answer
	trials []trial
}

// substitution makes one stage perfect.
type substitution struct {
	name  string
	cause model.Cause
	// It changes either the query or some entities' names, or else takes the executions' vote in place of the mix.
	change func(*model.Query)
	names  spellings
}

var withoutPrior = substitution{name: "the executions' vote without the prior", cause: model.NoMatch}

// trial is a row of the table that shows how the causes were found.
type trial struct {
	With    string  `json:"with"`
	Gave    string  `json:"gave"`
	Verdict verdict `json:"verdict"`
}

type verdict string

const (
	right verdict = "right"
	wrong verdict = "wrong"
	// lucky is for the right option, if the executions did not single it out. That shows nothing about them.
	lucky    verdict = "right only by luck"
	notTried verdict = "not tried"
)

// blame makes the substitutions in turn, each on top of the last, until the answer is right.
func (x *examiner) blame() []model.Cause {
	x.last = x.first
	steps := []func() bool{x.useLabels, x.useNames, x.dropFragments, x.overruledAtFirst, x.useForm, x.searchHarder}
	for _, step := range steps {
		if step() {
			return x.needed()
		}
	}
	// Labels can be at odds with each other, and so spoil a form that is right on what was perceived.
	if x.labelled != nil && x.graded.Question.Form != nil && x.holds(x.labelledForm()) {
		return []model.Cause{x.labelledForm().cause}
	}
	return x.causesLeft(x.last)
}

// needed leaves out each earlier substitution that the answer is right without, and names the causes of the rest.
func (x *examiner) needed() (causes []model.Cause) {
	for i := len(x.made) - 2; i >= 0; i-- {
		if fewer := slices.Delete(slices.Clone(x.made), i, i+1); x.holds(fewer...) {
			x.made = fewer
		}
	}
	for _, s := range x.made {
		causes = append(causes, s.cause)
	}
	return causes
}

func (x *examiner) useLabels() bool {
	const name = "the labelled environment"
	switch {
	case len(x.model.Theory.Predicates) == 0:
		return x.skip(name, "the theory perceives nothing")
	case slices.Contains(x.how.Given, "environment"):
		return x.skip(name, "it was given already")
	case !x.graded.Question.Env.Labelled():
		return x.skip(name, "this environment has no labels")
	}
	isRight := x.add(substitution{name: name, cause: perception, change: func(q *model.Query) { q.Labelled = true }})
	if len(x.made) > 0 {
		x.labelled = x.last
	}
	return isRight
}

// useNames does what labels cannot: it puts right the names that a detector seems to have misread.
func (x *examiner) useNames() bool {
	changed := misreadNames(x.graded.Question)
	if len(changed) == 0 || len(x.model.Theory.Predicates) == 0 {
		return false
	}
	return x.add(substitution{name: changed.String(), cause: misreadName, names: changed})
}

// dropFragments keeps the question's words from being taken for entities that are only pieces of others.
func (x *examiner) dropFragments() bool {
	hidden := fragments(x.graded.Question)
	if len(hidden) == 0 {
		return false
	}
	name := "no “" + strings.Join(slices.Sorted(maps.Keys(hidden)), "” or “") + "”"
	return x.add(substitution{name: name, cause: spuriousEntity, names: hidden})
}

// overruledAtFirst comes before the rival forms, one of which could well be right by chance.
func (x *examiner) overruledAtFirst() bool {
	if !x.favoursExpected(x.first) || !x.holds(withoutPrior) {
		return false
	}
	x.made = []substitution{withoutPrior}
	return true
}

func (x *examiner) useForm() bool {
	q := x.graded.Question
	switch {
	case q.Declined:
		return false
	case slices.Contains(x.how.Given, "logical-form"):
		return x.skip("the labelled form", "it was given already")
	case q.Form != nil:
		return x.add(x.labelledForm())
	case x.lacksExpected(x.last):
		return x.skip("each rival form", "no form can give what the input lacks")
	}
	return x.useRivals()
}

func (x *examiner) labelledForm() substitution {
	return x.withForm("the labelled form", x.graded.Question.Form)
}

func (x *examiner) withForm(name string, form *logic.Term) substitution {
	change := func(q *model.Query) { q.Form, q.NeedsForm = form, true }
	return substitution{name: name, cause: x.formCause(form.String()), change: change}
}

// useRivals tries each form that ran on its own. Those that fail share a row.
func (x *examiner) useRivals() bool {
	forms := x.last.Explanation.Forms
	if len(forms) == 0 || len(forms) == 1 && x.last.Cause == "" {
		return x.skip("each rival form", "the question has no labelled form, and no rival ran")
	}
	var gave []string
	for _, rival := range forms {
		form, err := x.model.Theory.Signature.Parse(rival.Form)
		if err != nil {
			continue
		}
		all := append(slices.Clone(x.made), x.withForm("the form "+rival.Form, form))
		a, result := x.attempt(all)
		if result.Verdict != right && a != nil && isClose(a) {
			all = append(all, exactly)
			a, result = x.attempt(all)
		}
		if result.Verdict == right {
			if a.Reading != nil {
				result.Gave += ", reading it as “" + *a.Reading + "”"
			}
			x.made, x.trials = all, append(x.trials, result)
			return true
		}
		if a != nil && !slices.Contains(gave, x.brief(a)) {
			gave = append(gave, x.brief(a))
		}
	}
	each := substitution{name: fmt.Sprintf("each form that ran (%d)", len(forms))}
	with := namesOf(append(slices.Clone(x.made), each))
	x.trials = append(x.trials, trial{with, strings.Join(gave, "; "), wrong})
	return false
}

// isClose reports whether an answer's margin leaves room for another to be the likeliest.
func isClose(a *model.Answer) bool {
	if a.Exact {
		return false
	}
	return len(a.Denotations) < 2 || a.Denotations[0].Probability-a.Denotations[1].Probability <= 2*a.Margin
}

var exactly = substitution{name: "exact inference", cause: pruning, change: func(q *model.Query) { q.Exact = true }}

func (x *examiner) searchHarder() bool {
	if x.last.Exact {
		return x.skip(exactly.name, "the search was exact already")
	}
	return x.add(exactly)
}

func (x *examiner) skip(name, why string) bool {
	x.trials = append(x.trials, trial{name, why, notTried})
	return false
}

// add makes one more substitution, and reports whether the answer is then right, or would be but for the prior.
func (x *examiner) add(s substitution) bool {
	all := append(slices.Clone(x.made), s)
	a, result := x.attempt(all)
	x.trials = append(x.trials, result)
	if a == nil {
		return false
	}
	x.made, x.last = all, a
	if result.Verdict == wrong && x.favoursExpected(a) {
		return x.add(withoutPrior)
	}
	return result.Verdict == right
}

// holds reports whether the answer is right with just these substitutions.
func (x *examiner) holds(some ...substitution) bool {
	_, result := x.attempt(some)
	if !slices.Contains(x.trials, result) {
		x.trials = append(x.trials, result)
	}
	return result.Verdict == right
}

// attempt returns no answer if the question cannot be asked in this way.
func (x *examiner) attempt(some []substitution) (*model.Answer, trial) {
	q := x.graded.Question
	result := trial{With: namesOf(some), Verdict: wrong}
	query, err := x.queryWith(some)
	if err != nil {
		return nil, trial{result.With, err.Error(), notTried}
	}
	byVote := slices.ContainsFunc(some, func(s substitution) bool { return s.name == withoutPrior.name })
	a, err := x.model.Ask(x.ctx, query)
	if query.Exact && (limit.Exceeded(err) || err == nil && a.Cause == model.OverBudget) {
		result.With = strings.Replace(result.With, exactly.name, "the tightest search within the limits", 1)
		a, err = x.model.Ask(x.ctx, x.tightest(query))
	}
	if err != nil {
		return nil, trial{result.With, err.Error(), notTried}
	}
	result.Gave = x.brief(a)
	if a.Probability != nil {
		result.Gave += " (" + chance(*a.Probability, a.Margin) + ")"
	}
	switch {
	case byVote && x.favoursExpected(a):
		result.Gave, result.Verdict = q.Options[*q.Answer], right
	case byVote || !x.graded.Again(a, x.how.Metric):
	case x.scoresOption() && !x.favoursExpected(a):
		result.Verdict = lucky
	default:
		result.Verdict = right
	}
	return a, result
}

func (x *examiner) queryWith(some []substitution) (query model.Query, err error) {
	query = model.QueryOf(x.graded.Question, x.how.Given)
	query.Explain = true
	// Only the first answer and the labelled one are drawn.
	query.Why = !slices.ContainsFunc(some, func(s substitution) bool { return s.cause != perception })
	names := spellings{}
	for _, s := range some {
		maps.Copy(names, s.names)
		if s.change != nil {
			s.change(&query)
		}
	}
	if len(names) > 0 {
		query.Env, err = copyOf(query.Env, names)
	}
	return query, err
}

// These stand in for exact inference where that passes a limit.
const (
	wideBeam     = 2000
	narrowMargin = 0.002
)

func (x *examiner) tightest(query model.Query) model.Query {
	query.Exact = false
	if x.model.Settings.Normalised() {
		query.Margin = narrowMargin
	} else {
		query.Beam = wideBeam
	}
	return query
}

func namesOf(some []substitution) string {
	names := make([]string, len(some))
	for i, s := range some {
		names[i] = s.name
	}
	return strings.Join(names, " + ")
}

func (x *examiner) brief(a *model.Answer) string {
	return Said(x.graded.Question, x.how.Metric, a.Prediction).Answer
}

func (x *examiner) scoresOption() bool { return MetricOf(x.graded.Question, x.how.Metric) == "answer" }

// clearLead is how much more of the vote an option needs than any other, for the executions to single it out.
const clearLead = 0.1

// favoursExpected reports whether the executions single out the expected option.
func (x *examiner) favoursExpected(a *model.Answer) bool {
	if !x.scoresOption() {
		return false
	}
	expected := a.Explanation.Options[*x.graded.Question.Answer]
	runnerUp := 0.0
	for _, option := range a.Explanation.Options {
		if text.Key(option.Text) != text.Key(expected.Text) {
			runnerUp = max(runnerUp, option.Executions)
		}
	}
	return expected.Executions > runnerUp+clearLead
}
