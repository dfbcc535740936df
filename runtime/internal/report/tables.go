package report

import (
	"fmt"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/world"
)

// table is a part of an explanation, in words. A list of probabilities ends with a row for all that it leaves out.
type table struct {
	Title string     `json:"title"`
	Head  []string   `json:"head"`
	Rows  [][]string `json:"rows"`
}

func (t *table) add(cells ...string) { t.Rows = append(t.Rows, cells) }

const (
	// shownRows is how many forms or denotations a table has.
	shownRows = 6
	// leastRest is the least probability that is worth a row for the rest.
	leastRest = 5e-4
)

// tablesOf leaves out those with no rows.
func tablesOf(env *world.Env, a *model.Answer) (tables []table) {
	e := a.Explanation
	for _, t := range []table{optionsTable(e), denotationsTable(a), formsTable(e), choicesTable(env, a)} {
		if len(t.Rows) > 0 {
			tables = append(tables, t)
		}
	}
	return tables
}

func optionsTable(e *model.Explanation) table {
	t := table{Title: "Options", Head: []string{"Option", "Executions", "Undecided", "Prior and doubt", "In all"}}
	for _, o := range e.Options {
		t.add(o.Text, percent(o.Executions), percent(o.Rest), signedPercent(o.Mix), percent(o.Probability))
	}
	return t
}

func denotationsTable(a *model.Answer) table {
	t := table{Title: "Denotations", Head: []string{"Probability", "Value"}}
	rest := a.Explanation.Rest.Denotations
	for i, d := range a.Denotations {
		if i < shownRows {
			t.add(percent(d.Probability), d.Value.String())
		} else {
			rest += d.Probability
		}
	}
	if len(t.Rows) > 0 && rest >= leastRest {
		t.add(percent(rest), "all others")
	}
	return t
}

func formsTable(e *model.Explanation) table {
	t := table{Title: "Logical forms", Head: []string{"Probability", "Form", "Likeliest value"}}
	shown, rest := shownForms(e)
	for _, form := range shown {
		if form.Denotation == nil {
			t.add("fails", form.Form, form.Failure)
		} else {
			t.add(percent(form.Probability), form.Form, form.Denotation.String())
		}
	}
	if rest >= leastRest {
		t.add(percent(rest), otherForms, "")
	}
	return t
}

const (
	// likelyForm is the probability above which a form is shown, however far down the list it is.
	likelyForm = 0.005
	otherForms = "other forms, and executions that were left out"
)

// shownForms picks the forms that are worth showing, and adds up the probability of all else.
func shownForms(e *model.Explanation) (shown []model.FormChance, rest float64) {
	for i, form := range e.Forms {
		if i <= shownAlternatives || form.Denotation == nil || form.Probability > likelyForm {
			shown = append(shown, form)
		} else {
			rest += form.Probability
		}
	}
	if len(e.Forms) > 0 && e.Forms[0].Probability > 0 { // or else there is no probability to share
		rest += e.Rest.Forms
	}
	return shown, rest
}

func choicesTable(env *world.Env, a *model.Answer) table {
	choices := a.Explanation.Choices
	t := table{Title: "Facts that were read", Head: []string{"Given the question", "Fact", "Log odds on its own"}}
	if len(choices) > shownChoices {
		t.Title += fmt.Sprintf(" (the first %d)", shownChoices)
	}
	for _, c := range choices[:min(len(choices), shownChoices)] {
		t.add(choiceChance(c, a.Exact, 1), withNames(env, c.Fact), featuresOf(c))
	}
	return t
}

// choiceChance does not call a value certain just because no sample had another.
func choiceChance(c model.Choice, isExact bool, places int) string {
	const allButCertain = 1 - 1e-6
	if c.Fixed {
		return "fixed"
	}
	if !isExact {
		c.Probability = min(c.Probability, allButCertain)
	}
	return text.Percent(c.Probability, places)
}

// featuresOf words what counts for a choice, and the sum.
func featuresOf(c model.Choice) string {
	if c.Given && len(c.Features) == 0 && !c.Fixed {
		return "given as " + percent(c.Perceived)
	}
	features := make([]string, len(c.Features))
	for i, f := range c.Features {
		features[i] = fmt.Sprintf("%s %+.1f", f.Feature, f.Weight)
	}
	if c.LogOdds != nil && len(features) > 1 {
		return fmt.Sprintf("%s = %+.1f", strings.Join(features, ", "), *c.LogOdds)
	}
	return strings.Join(features, ", ")
}

func signedPercent(share float64) string {
	if share < 0 {
		return "-" + percent(-share)
	}
	return "+" + percent(share)
}
