package report

import (
	"cmp"
	"fmt"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/p3-lang/p3/runtime/model"
)

// A plot is inline SVG. Its origin is the frame's top left corner, and y grows downward.
const (
	plotWidth  = 300
	plotHeight = 200
	// viewBox is the frame with margins for the axes' labels.
	viewBox = "-36 -14 372 246"
)

// plotY places a share from 0 to 1 on the vertical axis.
func plotY(share float64) float64 { return plotHeight * (1 - share) }

func number(attribute string, x float64) g.Node { return g.Attr(attribute, fmt.Sprintf("%.1f", x)) }

func label(x, y float64, text string) g.Node {
	return g.El("text", number("x", x), number("y", y), g.Text(text))
}

func plot(caption string, marks ...g.Node) g.Node {
	frame := g.El("rect", h.Class("frame"), number("width", plotWidth), number("height", plotHeight))
	return h.Figure(
		h.SVG(g.Attr("viewBox", viewBox), h.Role("img"), h.Aria("label", caption), frame, g.Group(marks)),
		h.FigCaption(g.Text(caption)),
	)
}

// calibration has a dot for each bin of answers. A well calibrated model's dots lie on the diagonal.
func calibration(e *model.Evaluation) g.Node {
	diagonal := g.El("line", h.Class("frame"), number("y1", plotHeight), number("x2", plotWidth))
	dot := func(bin model.Bin) g.Node {
		if bin.Count == 0 {
			return nil
		}
		return g.El("circle",
			number("cx", plotWidth*bin.Probability),
			number("cy", plotY(bin.Accuracy)),
			number("r", 3+14*float64(bin.Count)/float64(e.Total)),
			g.Attr("fill", "var(--accent)"),
			g.Attr("opacity", ".8"),
		)
	}
	return plot("Calibration: accuracy against stated probability. Larger dots hold more answers.",
		diagonal,
		g.Map(e.Bins[:], dot),
		label(-34, 4, "100%"),
		label(-21, 203, "0%"),
		label(280, 214, "100%"),
		label(105, 224, "stated probability"),
	)
}

func learningCurve(epochs []model.Epoch) g.Node {
	worstLoss := 0.0
	for _, epoch := range epochs {
		worstLoss = max(worstLoss, epoch.Loss)
	}
	curve := func(colour string, share func(model.Epoch) float64) g.Node {
		var points strings.Builder
		for i, epoch := range epochs {
			x := plotWidth * i / max(len(epochs)-1, 1)
			fmt.Fprintf(&points, "%d,%.1f ", x, plotY(share(epoch)))
		}
		return g.El("polyline", g.Attr("stroke", colour), g.Attr("points", points.String()))
	}
	const caption = "Learning curve: training loss (orange, left), " +
		"and the share of training questions likely right (green, right)."
	return plot(caption,
		curve("var(--mark)", func(e model.Epoch) float64 { return e.Loss / cmp.Or(worstLoss, 1) }),
		curve("var(--accent)", func(e model.Epoch) float64 { return e.Accuracy }),
		label(-30, 4, fmt.Sprintf("%.2f", worstLoss)),
		label(-12, 203, "0"),
		label(305, 4, "100%"),
		label(0, 214, "1"),
		label(292, 214, fmt.Sprint(len(epochs))),
		label(136, 224, "epoch"),
	)
}
