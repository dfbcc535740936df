package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/p3-lang/p3/runtime/ccg"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/world"
)

// terminal writes lines in which a label cannot act as a control sequence.
type terminal struct{ io.Writer }

func (t terminal) line(format string, args ...any) {
	fmt.Fprintln(t, strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, strings.TrimRight(fmt.Sprintf(format, args...), " ")))
}

func (t terminal) heading(title string) { fmt.Fprintf(t, "\n%s\n", title) }

const (
	shownAlternatives = 3
	shownChoices      = 12
	worthShowing      = 0.005
)

func printAnswer(w io.Writer, env *world.Env, a *model.Answer) {
	t := terminal{w}
	switch {
	case a.Answer != nil:
		t.line("%s  (%.1f%%)", a.Options[*a.Answer].Text, 100**a.Probability)
	case a.Denotation != nil && len(a.Options) == 0:
		t.line("%s  (%.1f%%)", a.Denotation, 100**a.Probability)
	default:
		t.line("no answer")
	}
	if a.Reason != "" {
		t.line("  why: %s", a.Reason)
	}
	for i, d := range a.Denotations[:min(len(a.Denotations), shownAlternatives+1)] {
		if i == 0 && len(a.Options) > 0 {
			t.line("  denotation: %s  (%.1f%%)", d.Value, 100*d.Probability)
		} else if i > 0 && len(a.Options) == 0 && d.Probability > 0.05 {
			t.line("  or: %s  (%.1f%%)", d.Value, 100*d.Probability)
		}
	}
	if a.Form != nil {
		t.line("  logical form: %s", *a.Form)
		if a.Exact {
			t.line("  search: exact")
		} else {
			t.line("  search: not exact; about %.2g%% of the probability was pruned", 100*a.Pruned)
		}
	}
	if a.Explanation != nil {
		t.explanation(env, a)
	}
}

func (t terminal) explanation(env *world.Env, a *model.Answer) {
	e := a.Explanation
	if len(e.Words) > 0 {
		t.heading("Parse (skipped words in brackets, unknown ones with ?)")
		words := make([]string, len(e.Words))
		for i, word := range e.Words {
			if words[i] = word.Text; word.Unknown {
				words[i] += "?"
			}
			if word.Skipped {
				words[i] = "[" + words[i] + "]"
			}
		}
		if t.line("  %s", strings.Join(words, " ")); e.Derivation != nil {
			t.derivation(e.Derivation, words, "  ")
		}
	}
	if len(e.Forms) > 0 {
		t.heading("Logical forms")
	}
	for i, form := range e.Forms {
		if form.Denotation == nil {
			t.line("  fails  %s: %s", form.Form, form.Failure)
		} else if i <= shownAlternatives || form.Probability > worthShowing {
			t.line("  %4.0f%%  %s  =>  %s", 100*form.Probability, form.Form, form.Denotation)
		}
	}
	t.choices(env, e.Choices)
	if len(e.Options) > 0 {
		t.heading("Options")
	}
	for i, option := range e.Options {
		prior := ""
		if option.Prior != nil {
			prior = fmt.Sprintf(", prior %.0f%%", 100**option.Prior)
		}
		t.line("  %4.0f%%  %s  (executions %.0f%%%s; mentions [%s])", 100*a.Options[i].Probability, option.Text, 100*option.Executions, prior, strings.Join(option.Mentions, "; "))
	}
	if e.Advice != "" {
		t.heading("What to try")
		t.line("  %s", e.Advice)
	}
}

func (t terminal) derivation(d *ccg.Derivation, words []string, indent string) {
	t.line("%s%s  %s : %s  (%s)", indent, strings.Join(words[d.Start:d.End], " "), d.Category, d.Form, d.Rule)
	for _, child := range d.Children {
		t.derivation(child, words, indent+"  ")
	}
}

// named shows a fact with entities' names in place of their ids.
func named(env *world.Env, f machine.Fact) string {
	f.Args = slices.Clone(f.Args)
	for i, arg := range f.Args {
		if entity := slices.Index(env.IDs, arg); entity >= 0 && len(env.Called(env.Name(entity))) == 1 {
			f.Args[i] = env.Name(entity)
		}
	}
	return f.Call() + " = " + f.Value
}

func (t terminal) choices(env *world.Env, choices []model.Choice) {
	if len(choices) > 0 {
		t.heading("Choices (probability given the question, and strongest features)")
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
		t.line("  %s  %s   %s", chance, named(env, c.Fact), strings.Join(features, ", "))
	}
	if len(choices) > shownChoices {
		t.line("  and %d more, which --json lists", len(choices)-shownChoices)
	}
}

func printSkipped(w io.Writer, s model.Summary, most int) {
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
		terminal{w}.line("skipped %d in the last epoch, since %s: %s", len(ids[reason]), reason, strings.Join(shown, ", "))
	}
}
