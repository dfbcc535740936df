package report

import (
	"fmt"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/world"
)

// entry is a question that the page lists: one that is wrong, or that an earlier model got wrong.
// The types in report.js mirror these.
type entry struct {
	ID          string   `json:"id"`
	Environment string   `json:"environment"`
	Fold        int      `json:"fold,omitempty"`
	Question    string   `json:"question"`
	Options     []string `json:"options,omitempty"`
	Expected    string   `json:"expected"`
	Reply       Reply    `json:"reply"`
	Correct     bool     `json:"correct,omitempty"`
	Earlier     *Earlier `json:"earlier,omitempty"`
	// Cause joins the causes, if there are several.
	Cause  string  `json:"cause,omitempty"`
	Trials []trial `json:"trials,omitempty"`
	// Workings and Drawing are left out if the page has no room for them. Drawing indexes its drawings.
	Workings *workings `json:"workings,omitempty"`
	Drawing  *int      `json:"drawing,omitempty"`

	views *views
}

// causeSeparator stands between the causes of one error.
const causeSeparator = " + "

// workings say how a reply came about.
type workings struct {
	// Grounds are the model's own reasons, in plain words.
	Grounds []string `json:"grounds,omitempty"`
	// Misperceived has the facts that were read, and that the labels contradict.
	Misperceived []string `json:"misperceived,omitempty"`
	Seen         marks    `json:"seen"`
	Labelled     *marks   `json:"labelled,omitempty"`
	// LabelledForm is the question's label, if it has one.
	LabelledForm string          `json:"labelledForm,omitempty"`
	Derivation   *ccg.Derivation `json:"derivation,omitempty"`
	Words        []string        `json:"words,omitempty"`
	Tables       []table         `json:"tables,omitempty"`
}

// marks are what a drawing lights up.
type marks struct {
	Answer []string       `json:"answer,omitempty"`
	Named  []string       `json:"named,omitempty"`
	Lit    []machine.Fact `json:"lit,omitempty"`
}

// examine looks at a scored question, and blames the stages at fault if it is wrong.
func (x *examiner) examine() (e entry, err error) {
	q := x.graded.Question
	query, err := x.queryWith(nil)
	if err != nil {
		return e, err
	}
	if x.first, err = x.model.Ask(x.ctx, query); err != nil {
		return e, err
	}
	e = entry{
		ID:          q.ID,
		Environment: q.Env.ID,
		Question:    q.Text,
		Options:     q.Options,
		Expected:    x.expected(),
		Reply:       Said(q, x.how.Metric, x.first.Prediction),
		Correct:     x.graded.Correct,
	}
	if !e.Correct {
		var causes []string
		for _, cause := range x.blame() {
			causes = append(causes, string(cause))
		}
		e.Cause, e.Trials = strings.Join(causes, causeSeparator), x.trials
	}
	e.Workings = x.workings()
	return e, x.ctx.Err() // an interrupt makes every trial fail, and so gives a false cause
}

// expected gives a labelled form's value, where that is what was scored.
func (x *examiner) expected() string {
	q := x.graded.Question
	switch {
	case q.Declined || MetricOf(q, x.how.Metric) != "denotation":
	case q.Denotation != nil:
		return spell(*q.Denotation)
	default:
		a, err := x.model.Ask(x.ctx, model.Query{Env: q.Env, Form: q.Form, Labelled: q.Env.Labelled(), Threads: 1})
		if err == nil && a.Denotation != nil {
			return spell(*a.Denotation)
		}
	}
	return Expected(q, x.how.Metric)
}

func (x *examiner) workings() *workings {
	q, e := x.graded.Question, x.first.Explanation
	w := &workings{Seen: marksOf(x.first), Derivation: e.Derivation, Tables: tablesOf(q.Env, x.first)}
	if e.Derivation != nil {
		w.Words = markedWords(e.Words)
	}
	if why := x.first.Why; why != nil {
		for _, ground := range why.Grounds {
			w.Grounds = append(w.Grounds, groundLine(ground))
		}
		if why.More > 0 {
			w.Grounds = append(w.Grounds, fmt.Sprintf("and %d more", why.More))
		}
	}
	if q.Form != nil {
		w.LabelledForm = q.Form.String()
	}
	if x.labelled != nil {
		w.Labelled = new(marksOf(x.labelled))
		w.Misperceived = misperceived(q.Env, x.first, x.labelled.Explanation.Choices)
	}
	return w
}

// marksOf has the likeliest value even of a guess or a refusal, since that shows where the model was looking.
func marksOf(a *model.Answer) marks {
	m := marks{Answer: a.Explanation.Entities}
	if a.Why != nil {
		m.Named = a.Why.Named
		for _, ground := range a.Why.Grounds {
			m.Lit = append(m.Lit, ground.Facts...)
		}
	}
	return m
}

// misperceived lists the instances that both searches read, and whose likeliest value is not the labelled one.
func misperceived(env *world.Env, seen *model.Answer, labelled []model.Choice) (lines []string) {
	labels := map[string]string{}
	for _, c := range labelled {
		if c.Fixed {
			labels[c.Call()] = c.Value
		}
	}
	differs := func(c model.Choice) bool { return labels[c.Call()] != "" && labels[c.Call()] != c.Value }
	for _, c := range seen.Explanation.Choices {
		if differs(c) && len(lines) < shownChoices {
			line := fmt.Sprintf("%s (%s)", withNames(env, c.Fact), choiceChance(c, seen.Exact, 1))
			lines = append(lines, line+", but labelled "+labels[c.Call()])
		}
	}
	return lines
}
