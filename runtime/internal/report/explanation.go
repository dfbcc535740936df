package report

import (
	"math"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/world"
)

const shownChoices = 12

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
		t.forms(e)
	}
	if len(e.Choices) > 0 {
		t.choices(env, e.Choices, a.Exact)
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
	words := markedWords(e.Words)
	t.Line("  %s", strings.Join(words, " "))
	if e.Derivation != nil {
		t.derivation(e.Derivation, words, "  ")
	}
}

// markedWords puts skipped words in brackets, and ? after unknown ones.
func markedWords(all []model.Word) []string {
	words := make([]string, len(all))
	for i, word := range all {
		words[i] = word.Text
		if word.Unknown {
			words[i] += "?"
		}
		if word.Skipped {
			words[i] = "[" + words[i] + "]"
		}
	}
	return words
}

func (t Terminal) derivation(d *ccg.Derivation, words []string, indent string) {
	t.Line("%s%s  %s : %s  (%s)", indent, strings.Join(words[d.Start:d.End], " "), d.Category, d.Form, d.Rule)
	for _, child := range d.Children {
		t.derivation(child, words, indent+"  ")
	}
}

func (t Terminal) forms(e *model.Explanation) {
	t.Heading("Logical forms")
	shown, rest := shownForms(e)
	for _, form := range shown {
		if form.Denotation == nil {
			t.Line("  fails  %s: %s", form.Form, form.Failure)
		} else {
			t.Line("  %5s  %s  =>  %s", text.Percent(form.Probability, 0), form.Form, form.Denotation)
		}
	}
	if rest >= leastRest {
		t.Line("  %5s  %s", text.Percent(rest, 0), otherForms)
	}
}

func (t Terminal) choices(env *world.Env, choices []model.Choice, isExact bool) {
	t.Heading("Choices (probability given the question, and strongest features)")
	for _, c := range choices[:min(len(choices), shownChoices)] {
		t.Line("  %5s  %s   %s", choiceChance(c, isExact, 0), withNames(env, c.Fact), featuresOf(c))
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
	for _, option := range a.Explanation.Options {
		parts := "executions " + percent(option.Executions)
		if option.Rest >= leastRest {
			parts += ", undecided " + signedPercent(option.Rest)
		}
		if math.Abs(option.Mix) >= leastRest {
			parts += ", prior and doubt " + signedPercent(option.Mix)
		}
		if option.Prior != nil {
			parts += "; prior alone " + percent(*option.Prior)
		}
		mentions := strings.Join(option.Mentions, "; ")
		t.Line("  %6s  %s  (%s; mentions [%s])", percent(option.Probability), option.Text, parts, mentions)
	}
}
