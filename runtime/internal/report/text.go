package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/text"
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
	// shownAlternatives is how many denotations or forms are shown after the best.
	shownAlternatives = 3
	// likelyDenotation is the probability above which another denotation is worth showing.
	likelyDenotation = 0.05
)

// Answer writes an answer, and its explanation if it has one.
func (t Terminal) Answer(env *world.Env, a *model.Answer) {
	t.headline(a)
	if a.Reason != "" {
		t.Line("  why: %s", a.Reason)
	}
	for _, suggestion := range a.Suggestions {
		t.Line("  try: %s", suggestion)
	}
	if a.Reading != nil {
		t.Line("  understood as: %s", *a.Reading)
	}
	t.rivals(a)
	if a.Form != nil {
		t.Line("  logical form: %s", *a.Form)
		if a.Denotation != nil {
			t.Line("  value: %s", *a.Denotation)
		}
		t.Line("  search: %s", search(a))
	}
	if a.Explanation != nil {
		t.explanation(env, a)
	}
}

// headline writes the sentence, and then the option that it leads to. It gives one probability: the answer's.
func (t Terminal) headline(a *model.Answer) {
	switch {
	case a.Sentence != nil && a.Denotation != nil && a.Answer != nil:
		t.Line("%s", *a.Sentence)
		t.Line("  option: %s  (%s)", a.Options[*a.Answer].Text, chance(*a.Probability, a.Margin))
	case a.Sentence != nil && a.Probability == nil: // no option fits
		t.Line("%s  (%s)", *a.Sentence, chance(a.Denotations[0].Probability, a.Margin))
	case a.Sentence != nil:
		t.Line("%s  (%s)", *a.Sentence, chance(*a.Probability, a.Margin))
	case a.Answer != nil:
		t.Line("%s  (%s)", a.Options[*a.Answer].Text, chance(*a.Probability, a.Margin))
	default:
		t.Line("no answer")
	}
}

// rivals writes the other denotations that are likely. Theirs would not add up with an option's probability.
func (t Terminal) rivals(a *model.Answer) {
	if len(a.Denotations) == 0 || a.Answer != nil {
		return
	}
	rivals := a.Denotations[1:]
	for _, rival := range rivals[:min(len(rivals), shownAlternatives)] {
		if rival.Probability > likelyDenotation {
			t.Line("  or: %s  (%s)", rival.Value, chance(rival.Probability, a.Margin))
		}
	}
}

// negligibleMargin would round to nothing in a percentage. The playground words a probability in the same way.
const negligibleMargin = 0.0005

// chance words a probability with its margin.
func chance(probability, margin float64) string {
	switch {
	case margin >= 1:
		return "probability unknown"
	case margin < negligibleMargin:
		return percent(probability)
	}
	return percent(probability) + " ± " + percent(margin)
}

// search says how far the probabilities can be trusted.
func search(a *model.Answer) string {
	switch {
	case a.Exact:
		return "exact"
	case a.Margin >= 1:
		return fmt.Sprintf("not exact; about %s of the probability was pruned", percent(a.Pruned))
	case a.Margin < negligibleMargin:
		return "all but exact"
	}
	return fmt.Sprintf("within %s, 99 times in 100", percent(a.Margin))
}

func percent(share float64) string { return text.Percent(share, 1) }

// Skipped lists the questions that training could not use, with at most most of them for each reason.
func (t Terminal) Skipped(s model.Summary, most int) {
	for _, group := range groupBy(s.Skipped, func(q model.Skipped) string { return q.Reason }) {
		var ids []string
		for _, q := range group[:min(len(group), most)] {
			ids = append(ids, q.ID)
		}
		if len(group) > most {
			ids = append(ids, "and more, which inspect lists")
		}
		t.Line("skipped %d in the last epoch, since %s: %s", len(group), group[0].Reason, strings.Join(ids, ", "))
	}
}
