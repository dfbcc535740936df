// Package drawn has tiny pictures for tests, which we drew with Graphviz, and readings of them that need no reader.
package drawn

import (
	_ "embed"
	"os/exec"
	"testing"

	"github.com/p3-lang/p3/runtime/diagram"
)

var (
	// Chain shows grass -> mouse -> hawk.
	//
	//go:embed chain.png
	Chain string
	// Tea shows boil -> pour -> drink.
	//
	//go:embed tea.png
	Tea string
)

// NeedTesseract skips a test that reads text from pixels, if the program for that is absent.
func NeedTesseract(t testing.TB) {
	t.Helper()
	if _, err := exec.LookPath("tesseract"); err != nil {
		t.Skip("no tesseract on the PATH, so no picture is read")
	}
}

// Reading has the places of Chain, with these three labels and these scores for its two arrows.
func Reading(labels [3]string, first, second float64) *diagram.Reading {
	box := func(left, right float64) diagram.Box {
		return diagram.Box{Left: left, Top: 42, Right: right, Bottom: 63}
	}
	arrow := func(tail, head float64, from int, score float64) diagram.Arrow {
		return diagram.Arrow{
			Path:  []diagram.Point{{X: tail, Y: 53}, {X: head, Y: 53}},
			Links: []diagram.Link{{From: from, To: from + 1, Score: score}},
		}
	}
	return &diagram.Reading{
		Width:  484,
		Height: 106,
		Labels: []diagram.Label{
			{Text: labels[0], Box: box(39, 98), Score: 0.96},
			{Text: labels[1], Box: box(206, 279), Score: 0.96},
			{Text: labels[2], Box: box(387, 445), Score: 0.96},
		},
		Arrows: []diagram.Arrow{arrow(109, 195, 0, first), arrow(290, 376, 1, second)},
	}
}
