package report

import (
	_ "embed"
	"fmt"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/p3-lang/p3/runtime/model"
)

// The page is built from nodes, which escape all text. html/template would do
// the same, but its reflection adds half again to every binary.

// Mark begins every report, so that a later one may replace it.
const Mark = `<!doctype html><html lang="en" data-written-by="p3">`

//go:embed report.css
var style string

func page(heading string, e *model.Evaluation, epochs []model.Epoch, mistakes []mistake) g.Node {
	title := g.Text(heading)
	head := h.Head(
		h.Meta(h.Charset("utf-8")),
		h.Meta(h.Name("viewport"), h.Content("width=device-width, initial-scale=1")),
		h.TitleEl(title),
		h.StyleEl(g.Raw(style)),
	)
	body := h.Body(
		h.H1(title),
		headlineFigures(e),
		h.Div(h.Class("plots"), calibration(e), learningCurve(epochs)),
		h.H2(g.Text("Errors by cause")),
		g.If(len(mistakes) == 0, h.P(g.Text("There are none."))),
		g.Map(byCause(mistakes), causeSection),
	)
	return h.Doctype(h.HTML(h.Lang("en"), h.Data("written-by", "p3"), head, body))
}

func percent(x float64) string { return fmt.Sprintf("%.1f%%", 100*x) }

func headlineFigures(e *model.Evaluation) g.Node {
	figure := func(number, caption string) g.Node { return h.Div(h.B(g.Text(number)), h.Span(g.Text(caption))) }
	low, high := e.Interval[0], e.Interval[1]
	return h.Div(
		h.Class("figures"),
		figure(percent(e.Accuracy), fmt.Sprintf("right: %d of %d", e.Correct, e.Total)),
		figure(percent(low)+" to "+percent(high), "95% interval"),
		figure(fmt.Sprintf("%.3f", e.CalibrationError), "expected calibration error"),
		figure(percent(e.Margins.Small), "have a margin of at most 0.01"),
		g.Iff(e.Forms != nil, func() g.Node { return figure(percent(e.Forms.Accuracy), "logical forms right") }),
	)
}

// byCause groups the mistakes, with the commonest cause first.
func byCause(mistakes []mistake) [][]mistake {
	groups := groupBy(mistakes, func(m mistake) model.Cause { return m.cause })
	slices.SortStableFunc(groups, func(a, b []mistake) int { return len(b) - len(a) })
	return groups
}

// groupBy puts together the items that have one key. Groups are in the order of their first items.
func groupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	places := map[K]int{}
	for _, item := range items {
		place, seen := places[key(item)]
		if !seen {
			place = len(groups)
			places[key(item)] = place
			groups = append(groups, nil)
		}
		groups[place] = append(groups[place], item)
	}
	return groups
}

// causeSection is folded, so that the commonest cause does not push the others off the page.
func causeSection(group []mistake) g.Node {
	cause := group[0].cause
	return h.Details(
		h.Class("cause"),
		h.Summary(h.B(g.Textf("%s (%d) ", cause, len(group))), h.Small(g.Text(meanings[cause]))),
		g.Map(group, mistakeSection),
	)
}

func mistakeSection(m mistake) g.Node {
	return h.Details(
		h.Summary(g.Text(m.question+" "), h.Small(g.Text(m.id+", about "+m.environment))),
		h.P(g.Text("Expected: "+m.expected)),
		h.Pre(g.Text(m.explanation)),
	)
}
