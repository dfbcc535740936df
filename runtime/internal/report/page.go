package report

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/p3-lang/p3/runtime/model"
)

// The page is built from nodes, which escape all text. html/template would do
// the same, but its reflection adds half again to every binary.

// Mark begins every report.
const Mark = `<!doctype html><html lang="en" data-written-by="p3">`

//go:embed report.css
var style string

func percent(x float64) string { return fmt.Sprintf("%.1f%%", 100*x) }

func page(m *model.Model, e *model.Evaluation, mistakes []mistake) g.Node {
	title := g.Text(m.Theory.Name + ": evaluation")
	figure := func(number, caption string) g.Node { return h.Div(h.B(g.Text(number)), h.Span(g.Text(caption))) }
	return h.Doctype(h.HTML(h.Lang("en"), h.Data("written-by", "p3"),
		h.Head(h.Meta(h.Charset("utf-8")), h.Meta(h.Name("viewport"), h.Content("width=device-width, initial-scale=1")), h.TitleEl(title), h.StyleEl(g.Raw(style))),
		h.Body(
			h.H1(title),
			h.Div(h.Class("figures"),
				figure(percent(e.Accuracy), fmt.Sprintf("right: %d of %d", e.Correct, e.Total)),
				figure(percent(e.Interval[0])+" to "+percent(e.Interval[1]), "95% interval"),
				figure(fmt.Sprintf("%.3f", e.CalibrationError), "expected calibration error"),
				g.Iff(e.Forms != nil, func() g.Node { return figure(percent(e.Forms.Accuracy), "logical forms right") }),
			),
			h.Div(h.Class("plots"), calibration(e), learningCurve(m.Summary.Epochs)),
			h.H2(g.Text("Errors by cause")), g.If(len(mistakes) == 0, h.P(g.Text("There are none."))),
			g.Map(byCause(mistakes), errorsOfOneCause),
		)))
}

func byCause(mistakes []mistake) (groups [][]mistake) {
	for _, m := range mistakes {
		i := slices.IndexFunc(groups, func(group []mistake) bool { return group[0].cause == m.cause })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], m)
	}
	slices.SortStableFunc(groups, func(a, b []mistake) int { return len(b) - len(a) })
	return groups
}

func errorsOfOneCause(group []mistake) g.Node {
	// Folded, so that the commonest cause does not push the others off the page.
	return h.Details(h.Class("cause"),
		h.Summary(h.B(g.Textf("%s (%d) ", group[0].cause, len(group))), h.Small(g.Text(meanings[group[0].cause]))),
		g.Map(group, func(m mistake) g.Node {
			return h.Details(h.Summary(g.Text(m.question+" "), h.Small(g.Text(m.id))), h.P(g.Text("Expected: "+m.expected)), h.Pre(g.Text(m.explanation)))
		}),
	)
}

const plotWidth, plotHeight = 300, 200

func number(name string, x float64) g.Node { return g.Attr(name, fmt.Sprintf("%.1f", x)) }

func label(x, y float64, text string) g.Node {
	return g.El("text", number("x", x), number("y", y), g.Text(text))
}

func plot(caption string, marks ...g.Node) g.Node {
	return h.Figure(h.SVG(g.Attr("viewBox", "-36 -14 372 246"), h.Role("img"), h.Aria("label", caption),
		g.El("rect", h.Class("frame"), number("width", plotWidth), number("height", plotHeight)), g.Group(marks)), h.FigCaption(g.Text(caption)))
}

func calibration(e *model.Evaluation) g.Node {
	return plot("Calibration: accuracy against stated probability. Larger dots hold more answers.",
		g.El("line", h.Class("frame"), number("y1", plotHeight), number("x2", plotWidth)),
		g.Map(e.Bins[:], func(bin model.Bin) g.Node {
			return g.If(bin.Count > 0, g.El("circle", number("cx", plotWidth*bin.Probability), number("cy", plotHeight*(1-bin.Accuracy)),
				number("r", 3+14*float64(bin.Count)/float64(e.Total)), g.Attr("fill", "var(--accent)"), g.Attr("opacity", ".8")))
		}),
		label(-34, 4, "100%"), label(-21, 203, "0%"), label(280, 214, "100%"), label(105, 224, "stated probability"))
}

func learningCurve(epochs []model.Epoch) g.Node {
	worst := 0.0
	for _, epoch := range epochs {
		worst = max(worst, epoch.Loss)
	}
	curve := func(colour string, height func(model.Epoch) float64) g.Node {
		points := ""
		for i, epoch := range epochs {
			points += fmt.Sprintf("%d,%.1f ", plotWidth*i/max(len(epochs)-1, 1), plotHeight*(1-height(epoch)))
		}
		return g.El("polyline", g.Attr("stroke", colour), g.Attr("points", points))
	}
	return plot("Learning curve: training loss (orange, left), and the share of training questions likely right (green, right).",
		curve("var(--mark)", func(e model.Epoch) float64 { return e.Loss / cmp.Or(worst, 1) }),
		curve("var(--accent)", func(e model.Epoch) float64 { return e.Accuracy }),
		label(-30, 4, fmt.Sprintf("%.2f", worst)), label(-12, 203, "0"), label(305, 4, "100%"),
		label(0, 214, "1"), label(292, 214, fmt.Sprint(len(epochs))), label(136, 224, "epoch"))
}
