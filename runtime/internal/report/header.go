package report

import (
	"fmt"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/p3-lang/p3/runtime/model"
)

// provenance says what was run, on what, how and when.
func provenance(run Run) g.Node {
	item := func(term string, description g.Node) g.Node { return g.Group{h.Dt(g.Text(term)), h.Dd(description)} }
	environments := map[string]bool{}
	for _, graded := range run.Evaluation.Graded {
		if graded.Scored {
			environments[graded.Question.Env.ID] = true
		}
	}
	scored := counted(run.Evaluation.Total, "question") + " scored, in " + counted(len(environments), "environment")
	return h.Dl(h.ID("provenance"), h.Class("card"),
		item("Model", g.Text(run.Model+", "+training(run.Findings))),
		item("Data", g.Text(run.Data+": "+scored)),
		item("Not scored", g.Text(unscored(run))),
		item("Command", h.Code(g.Text(run.Command))),
		item("Date", g.Text(run.Date.UTC().Format("2006-01-02 15:04 UTC"))),
	)
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// training says what the models were trained on. Those of folds differ only in their counts.
func training(findings []Findings) string {
	span := func(noun string, count func(model.Summary) int) string {
		var counts []int
		for _, found := range findings {
			counts = append(counts, count(found.summary))
		}
		if least, most := slices.Min(counts), slices.Max(counts); least < most {
			return fmt.Sprint(least, " to ", counted(most, noun))
		}
		return counted(counts[0], noun)
	}
	if len(findings) == 0 || findings[0].summary.Questions == 0 {
		return "not trained on any questions"
	}
	s := findings[0].settings
	how := fmt.Sprintf("supervision %s, %s scoring, seed %d", s.Supervision, s.Scoring, s.Seed)
	if s.Baseline != "" {
		how = "baseline " + s.Baseline + ", " + how
	}
	if path := findings[0].summary.Data; path != "" {
		how = "data " + path + ", " + how
	}
	return fmt.Sprintf("trained on %s and %s for %s (%s)",
		span("question", func(s model.Summary) int { return s.Questions }),
		span("environment", func(s model.Summary) int { return s.Environments }),
		span("epoch", func(s model.Summary) int { return len(s.Epochs) }),
		how)
}

// unscored counts the questions that could not be scored, by why.
func unscored(run Run) string {
	var noEnvironment, noLabel, noValue int
	for _, q := range run.Questions {
		if q.Env == nil { // cross-validation never grades these
			noEnvironment++
		}
	}
	for _, graded := range run.Evaluation.Graded {
		switch q := graded.Question; {
		case graded.Scored || q.Env == nil:
		case run.Metric == "denotation" && q.Form != nil:
			noValue++
		default:
			noLabel++
		}
	}
	var reasons []string
	add := func(count int, why string) {
		if count > 0 {
			reasons = append(reasons, counted(count, "question")+" "+why)
		}
	}
	add(noEnvironment, "with no environment")
	add(noLabel, "with no label to score")
	add(noValue, "whose labelled form has no value")
	if reasons == nil {
		return "none"
	}
	return strings.Join(reasons, "; ")
}

func figure(number, caption string) g.Node {
	return h.Div(h.B(g.Text(number)), h.Span(g.Text(caption)))
}

func tallyFigure(t model.Tally, what string) g.Node {
	interval := percent(t.Interval[0]) + " to " + percent(t.Interval[1])
	caption := fmt.Sprintf("%s: %d of %d (95%% interval %s)", what, t.Correct, t.Total, interval)
	return figure(percent(t.Accuracy), caption)
}

func headlineFigures(e *model.Evaluation, entries []entry) g.Node {
	counts := map[Kind]int{}
	for _, entry := range entries {
		if !entry.Correct {
			counts[entry.Reply.Kind]++
		}
	}
	return h.Div(h.Class("figures card"),
		tallyFigure(e.Tally, "right"),
		figure(fmt.Sprint(counts[confident]), fmt.Sprintf("wrong and confident (%.0f%% or more)", 100*leastConfident)),
		figure(fmt.Sprint(counts[unsure]+counts[guessed]), "wrong, but unsure or marked as a guess"),
		figure(fmt.Sprint(counts[declined]), "declined, though there is an answer"),
		g.Iff(e.Forms != nil, func() g.Node { return tallyFigure(*e.Forms, "logical forms right") }),
		g.If(e.Unanswered < e.Total, figure(fmt.Sprintf("%.3f", e.CalibrationError), "expected calibration error")),
		figure(percent(e.Margins.Small), "have a margin of at most 0.01"),
	)
}

func comparisonFigures(c *Comparison) g.Node {
	return h.Section(h.ID("comparison"),
		h.H2(g.Text("Against "+c.Name)),
		h.Div(h.Class("figures card"),
			tallyFigure(c.Before, "right before"),
			tallyFigure(c.After, "right now"),
			figure(fmt.Sprint(len(c.Fixed)), "fixed"),
			figure(fmt.Sprint(len(c.Broke)), "broke"),
			figure(c.significance(), "by McNemar's exact test: "+c.verdict()),
			g.If(c.Unpaired > 0, figure(fmt.Sprint(c.Unpaired), "not compared, since they were not scored before")),
		),
	)
}
