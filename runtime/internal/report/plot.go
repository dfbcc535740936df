package report

import (
	"fmt"
	"math"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/p3-lang/p3/runtime/model"
)

// A plot is inline SVG whose element is just the frame, with the labels outside it. Places are percentages of the
// frame, so that it takes any width while its text keeps its size.

// plots leaves out any that would be empty.
func plots(run Run) g.Node {
	var figures g.Group
	if e := run.Evaluation; e.Unanswered < e.Total {
		figures = append(figures, calibration(e))
	}
	if epochs := meanEpochs(run.Findings); len(epochs) > 1 {
		figures = append(figures, learningCurves(epochs, len(run.Findings))...)
	}
	return g.If(len(figures) > 0, h.Div(h.Class("plots"), figures))
}

// axis runs from low to high, with a tick at each multiple of step.
type axis struct {
	title           string
	low, high, step float64
	spell           func(float64) string
}

func shareAxis(title string) axis {
	return axis{title, 0, 1, 0.25, func(x float64) string { return fmt.Sprintf("%.0f%%", 100*x) }}
}

// numberAxis has a few ticks at round numbers, which are no nearer to each other than leastStep.
func numberAxis(title string, low, high, leastStep float64) axis {
	const mostSteps = 5
	rough := max((high-low)/mostSteps, leastStep)
	power := math.Pow(10, math.Floor(math.Log10(rough)))
	step := 10 * power
	for _, multiple := range []float64{5, 2, 1} {
		if multiple*power >= rough {
			step = multiple * power
		}
	}
	places := max(0, -int(math.Floor(math.Log10(step))))
	return axis{title, low, high, step, func(x float64) string { return fmt.Sprintf("%.*f", places, x) }}
}

// rounded widens an axis to begin and end at ticks.
func (a axis) rounded() axis {
	a.low = a.step * math.Floor(a.low/a.step)
	a.high = max(a.step*math.Ceil(a.high/a.step), a.low+a.step)
	return a
}

func (a axis) ticks() (at []float64) {
	const slack = 1e-9
	for i := math.Ceil(a.low / a.step); i <= a.high/a.step+slack; i++ {
		at = append(at, i*a.step)
	}
	return at
}

// share says how far along the axis a value lies.
func (a axis) share(value float64) float64 { return (value - a.low) / (a.high - a.low) }

type frame struct{ x, y axis }

func place(attribute string, share float64) g.Node {
	return g.Attr(attribute, fmt.Sprintf("%.2f%%", 100*share))
}

// at gives a point's two attributes. In SVG, y grows downward.
func (f frame) at(xName, yName string, x, y float64) g.Node {
	return g.Group{place(xName, f.x.share(x)), place(yName, 1-f.y.share(y))}
}

func (f frame) line(class string, x1, y1, x2, y2 float64) g.Node {
	return g.El("line", h.Class(class), f.at("x1", "y1", x1, y1), f.at("x2", "y2", x2, y2))
}

func (f frame) dot(x, y, radius float64, tip string) g.Node {
	return g.El("circle", f.at("cx", "cy", x, y), g.Attr("r", fmt.Sprintf("%.1f", radius)), g.El("title", g.Text(tip)))
}

func (f frame) label(class string, x, y float64, text string) g.Node {
	return g.El("text", h.Class(class), f.at("x", "y", x, y), g.Text(text))
}

// plot draws the axes around some marks. The description is for those who cannot see them.
func (f frame) plot(title, description string, legend, marks g.Group) g.Node {
	var axes g.Group
	for _, x := range f.x.ticks() {
		axes = append(axes, f.line("grid", x, f.y.low, x, f.y.high), f.label("x tick", x, f.y.low, f.x.spell(x)))
	}
	for _, y := range f.y.ticks() {
		axes = append(axes, f.line("grid", f.x.low, y, f.x.high, y), f.label("y tick", f.x.low, y, f.y.spell(y)))
	}
	axes = append(axes,
		f.label("x title", (f.x.low+f.x.high)/2, f.y.low, f.x.title),
		f.label("y title", f.x.low, f.y.high, f.y.title))
	return h.Figure(h.Class("card"),
		h.FigCaption(g.Text(title)),
		h.SVG(h.Role("img"), h.Aria("label", description), axes, marks),
		h.Ul(h.Class("key"), legend),
	)
}

func key(class, meaning string) g.Node { return h.Li(h.Class(class), g.Text(meaning)) }

// calibration has a dot for each bin of answers. A well calibrated model's dots lie on the diagonal.
func calibration(e *model.Evaluation) g.Node {
	f := frame{shareAxis("stated probability"), shareAxis("share that is right")}
	marks := g.Group{f.line("ideal", 0, 0, 1, 1)}
	description := "Calibration."
	for _, bin := range e.Bins {
		if bin.Count == 0 {
			continue
		}
		tip := fmt.Sprintf("%s at about %s: %s right.",
			counted(bin.Count, "answer"), percent(bin.Probability), percent(bin.Accuracy))
		radius := 2.5 + 8*math.Sqrt(float64(bin.Count)/float64(e.Total))
		marks = append(marks, f.dot(bin.Probability, bin.Accuracy, radius, tip))
		description += " " + tip
	}
	legend := g.Group{key("dots", "answers; a larger dot has more"), key("ideal", "perfect calibration")}
	return f.plot("Calibration", description, legend, marks)
}

func learningCurves(epochs []model.Epoch, models int) g.Group {
	var losses, accuracies []float64
	least, most := 0.0, 0.0
	for _, epoch := range epochs {
		losses, accuracies = append(losses, epoch.Loss), append(accuracies, epoch.Accuracy)
		least, most = min(least, epoch.Loss), max(most, epoch.Loss)
	}
	legend := "on the training questions"
	if models > 1 {
		legend += fmt.Sprintf("; mean of %d folds", models)
	}
	loss := numberAxis("mean loss", least, most, 0.001).rounded()
	spellLoss := func(x float64) string { return fmt.Sprintf("%.3f", x) }
	return g.Group{
		curve("Learning curve: loss", legend, loss, losses, spellLoss),
		curve("Learning curve: accuracy", legend, shareAxis("share likely right"), accuracies, percent),
	}
}

func curve(title, legend string, y axis, values []float64, spell func(float64) string) g.Node {
	f := frame{numberAxis("epoch", 1, float64(len(values)), 1), y}
	var marks g.Group
	for i, value := range values {
		epoch := float64(i + 1)
		if i > 0 {
			marks = append(marks, f.line("curve", epoch-1, values[i-1], epoch, value))
		}
		marks = append(marks, f.dot(epoch, value, 2.5, fmt.Sprintf("Epoch %d: %s", i+1, spell(value))))
	}
	description := fmt.Sprintf("%s. From %s to %s in %d epochs.",
		title, spell(values[0]), spell(values[len(values)-1]), len(values))
	return f.plot(title, description, g.Group{key("curve", legend)}, marks)
}

// meanEpochs averages the models' learning curves, as far as they all go.
func meanEpochs(findings []Findings) []model.Epoch {
	var mean []model.Epoch
	for i, found := range findings {
		epochs := found.summary.Epochs
		if i == 0 {
			mean = make([]model.Epoch, len(epochs))
		}
		mean = mean[:min(len(mean), len(epochs))]
		for j := range mean {
			mean[j].Loss += epochs[j].Loss / float64(len(findings))
			mean[j].Accuracy += epochs[j].Accuracy / float64(len(findings))
		}
	}
	return mean
}
