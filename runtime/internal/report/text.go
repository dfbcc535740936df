package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/world"
)

// Terminal writes lines in which a label cannot act as a control sequence.
type Terminal struct{ io.Writer }

var oneLine = strings.NewReplacer("\n", " ", "\t", " ")

// Line writes one line. A failed write is for the Writer to remember, as those of package command do.
func (t Terminal) Line(format string, args ...any) {
	line := oneLine.Replace(fmt.Sprintf(format, args...))
	fmt.Fprintln(t, text.Escape(strings.TrimRight(line, " ")))
}

// Heading starts a section.
func (t Terminal) Heading(title string) { fmt.Fprintf(t, "\n%s\n", title) }

const (
	shownAlternatives = 3
	shownChoices      = 12
	worthShowing      = 0.005
)

// Answer writes an answer, and its explanation if it has one.
func (t Terminal) Answer(env *world.Env, a *model.Answer) {
	switch {
	case a.Answer != nil:
		t.Line("%s  (%.1f%%)", a.Options[*a.Answer].Text, 100**a.Probability)
	case a.Denotation != nil && len(a.Options) == 0:
		t.Line("%s  (%.1f%%)", a.Denotation, 100**a.Probability)
	default:
		t.Line("no answer")
	}
	if a.Reason != "" {
		t.Line("  why: %s", a.Reason)
	}
	for i, d := range a.Denotations[:min(len(a.Denotations), shownAlternatives+1)] {
		if i == 0 && len(a.Options) > 0 {
			t.Line("  denotation: %s  (%.1f%%)", d.Value, 100*d.Probability)
		} else if i > 0 && len(a.Options) == 0 && d.Probability > 0.05 {
			t.Line("  or: %s  (%.1f%%)", d.Value, 100*d.Probability)
		}
	}
	if a.Form != nil {
		t.Line("  logical form: %s", *a.Form)
		if a.Exact {
			t.Line("  search: exact")
		} else {
			t.Line("  search: not exact; about %.2g%% of the probability was pruned", 100*a.Pruned)
		}
	}
	if a.Explanation != nil {
		t.explanation(env, a)
	}
}

func (t Terminal) explanation(env *world.Env, a *model.Answer) {
	e := a.Explanation
	if len(e.Notes) > 0 {
		t.Heading("How the environment was read")
	}
	for _, note := range e.Notes {
		t.Line("  %s", note)
	}
	if len(e.Words) > 0 {
		t.Heading("Parse (skipped words in brackets, unknown ones with ?)")
		words := make([]string, len(e.Words))
		for i, word := range e.Words {
			if words[i] = word.Text; word.Unknown {
				words[i] += "?"
			}
			if word.Skipped {
				words[i] = "[" + words[i] + "]"
			}
		}
		if t.Line("  %s", strings.Join(words, " ")); e.Derivation != nil {
			t.derivation(e.Derivation, words, "  ")
		}
	}
	if len(e.Forms) > 0 {
		t.Heading("Logical forms")
	}
	for i, form := range e.Forms {
		if form.Denotation == nil {
			t.Line("  fails  %s: %s", form.Form, form.Failure)
		} else if i <= shownAlternatives || form.Probability > worthShowing {
			t.Line("  %4.0f%%  %s  =>  %s", 100*form.Probability, form.Form, form.Denotation)
		}
	}
	t.choices(env, e.Choices)
	if len(e.Options) > 0 {
		t.Heading("Options")
	}
	for i, option := range e.Options {
		prior := ""
		if option.Prior != nil {
			prior = fmt.Sprintf(", prior %.0f%%", 100**option.Prior)
		}
		t.Line("  %4.0f%%  %s  (executions %.0f%%%s; mentions [%s])", 100*a.Options[i].Probability, option.Text, 100*option.Executions, prior, strings.Join(option.Mentions, "; "))
	}
	if e.Advice != "" {
		t.Heading("What to try")
		t.Line("  %s", e.Advice)
	}
}

func (t Terminal) derivation(d *ccg.Derivation, words []string, indent string) {
	t.Line("%s%s  %s : %s  (%s)", indent, strings.Join(words[d.Start:d.End], " "), d.Category, d.Form, d.Rule)
	for _, child := range d.Children {
		t.derivation(child, words, indent+"  ")
	}
}

// named shows a fact with entities' names in place of their ids.
func named(env *world.Env, f vm.Fact) string {
	f.Args = slices.Clone(f.Args)
	for i, arg := range f.Args {
		if entity := slices.Index(env.IDs, arg); entity >= 0 && len(env.Called(env.Name(entity))) == 1 {
			f.Args[i] = env.Name(entity)
		}
	}
	return f.Call() + " = " + f.Value
}

func (t Terminal) choices(env *world.Env, choices []model.Choice) {
	if len(choices) > 0 {
		t.Heading("Choices (probability given the question, and strongest features)")
	}
	for _, c := range choices[:min(len(choices), shownChoices)] {
		features := make([]string, len(c.Features))
		for i, f := range c.Features {
			features[i] = fmt.Sprintf("%s %+.1f", f.Feature, f.Weight)
		}
		chance := fmt.Sprintf("%4.0f%%", 100*c.Probability)
		if c.Fixed {
			chance = "fixed"
		}
		t.Line("  %s  %s   %s", chance, named(env, c.Fact), strings.Join(features, ", "))
	}
	if len(choices) > shownChoices {
		t.Line("  and %d more, which --json lists", len(choices)-shownChoices)
	}
}

// Skipped lists, by reason, up to most of the questions that training could not use.
func (t Terminal) Skipped(s model.Summary, most int) {
	var reasons []string
	ids := map[string][]string{}
	for _, skipped := range s.Skipped {
		if ids[skipped.Reason] == nil {
			reasons = append(reasons, skipped.Reason)
		}
		ids[skipped.Reason] = append(ids[skipped.Reason], skipped.ID)
	}
	for _, reason := range reasons {
		shown := ids[reason]
		if len(shown) > most {
			shown = append(shown[:most:most], "and more, which inspect lists")
		}
		t.Line("skipped %d in the last epoch, since %s: %s", len(ids[reason]), reason, strings.Join(shown, ", "))
	}
}
