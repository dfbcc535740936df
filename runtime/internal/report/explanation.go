package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/world"
)

const (
	shownChoices = 12
	// likelyForm is the probability above which a form is shown, however far down the list it is.
	likelyForm = 0.005
)

// explanation writes a section for each stage, in the order that a question goes through them.
// A stage with nothing to show has no heading.
func (t Terminal) explanation(env *world.Env, a *model.Answer) {
	e := a.Explanation
	t.why(a.Why)
	if len(e.Notes) > 0 {
		t.Heading("How the environment was read")
		for _, note := range e.Notes {
			t.Line("  %s", note)
		}
	}
	if len(e.Words) > 0 {
		t.parse(e)
	}
	if len(e.Forms) > 0 {
		t.forms(e.Forms)
	}
	if len(e.Choices) > 0 {
		t.choices(env, e.Choices)
	}
	if len(e.Options) > 0 {
		t.options(a)
	}
	if e.Advice != "" {
		t.Heading("What to try")
		t.Line("  %s", e.Advice)
	}
}

func (t Terminal) parse(e *model.Explanation) {
	t.Heading("Parse (skipped words in brackets, unknown ones with ?)")
	words := make([]string, len(e.Words))
	for i, word := range e.Words {
		words[i] = word.Text
		if word.Unknown {
			words[i] += "?"
		}
		if word.Skipped {
			words[i] = "[" + words[i] + "]"
		}
	}
	t.Line("  %s", strings.Join(words, " "))
	if e.Derivation != nil {
		t.derivation(e.Derivation, words, "  ")
	}
}

func (t Terminal) derivation(d *ccg.Derivation, words []string, indent string) {
	t.Line("%s%s  %s : %s  (%s)", indent, strings.Join(words[d.Start:d.End], " "), d.Category, d.Form, d.Rule)
	for _, child := range d.Children {
		t.derivation(child, words, indent+"  ")
	}
}

func (t Terminal) forms(forms []model.FormChance) {
	t.Heading("Logical forms")
	for i, form := range forms {
		if form.Denotation == nil {
			t.Line("  fails  %s: %s", form.Form, form.Failure)
		} else if i <= shownAlternatives || form.Probability > likelyForm {
			t.Line("  %4.0f%%  %s  =>  %s", 100*form.Probability, form.Form, form.Denotation)
		}
	}
}

func (t Terminal) choices(env *world.Env, choices []model.Choice) {
	t.Heading("Choices (probability given the question, and strongest features)")
	for _, c := range choices[:min(len(choices), shownChoices)] {
		features := make([]string, len(c.Features))
		for i, f := range c.Features {
			features[i] = fmt.Sprintf("%s %+.1f", f.Feature, f.Weight)
		}
		if c.Given && len(features) == 0 && !c.Fixed {
			features = []string{fmt.Sprintf("given as %.4g", c.Perceived)}
		}
		chance := fmt.Sprintf("%4.0f%%", 100*c.Probability)
		if c.Fixed {
			chance = "fixed"
		}
		t.Line("  %s  %s   %s", chance, withNames(env, c.Fact), strings.Join(features, ", "))
	}
	if len(choices) > shownChoices {
		t.Line("  and %d more, which --json lists", len(choices)-shownChoices)
	}
}

// withNames shows a fact with entities' names in place of their ids, except for a name that several share.
func withNames(env *world.Env, f machine.Fact) string {
	f.Args = slices.Clone(f.Args)
	for i, arg := range f.Args {
		entity := slices.Index(env.IDs, arg)
		if entity >= 0 && len(env.Called(env.Name(entity))) == 1 {
			f.Args[i] = env.Name(entity)
		}
	}
	return f.Call() + " = " + f.Value
}

func (t Terminal) options(a *model.Answer) {
	t.Heading("Options")
	for i, option := range a.Explanation.Options {
		sources := fmt.Sprintf("executions %.0f%%", 100*option.Executions)
		if option.Prior != nil {
			sources += fmt.Sprintf(", prior %.0f%%", 100*(*option.Prior))
		}
		mentions := strings.Join(option.Mentions, "; ")
		t.Line("  %4.0f%%  %s  (%s; mentions [%s])", 100*a.Options[i].Probability, option.Text, sources, mentions)
	}
}
