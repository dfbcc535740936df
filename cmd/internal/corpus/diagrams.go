package main

import (
	"fmt"
	"math"
	"slices"
	"strings"

	generated "github.com/p3-lang/p3/generated/foodweb"
	"github.com/p3-lang/p3/theory/foodweb"
)

// Organisms are drawn in a grid under the title. Sizes are in pixels.
const (
	gridColumns = 4
	cellSize    = 200
	pictureSize = 100
	letterWidth = 10
	textHeight  = 20
)

const titles = "{{A|The|} {Simple|Forest|Ocean|} Food {Web|Chain}|Who eats whom in the wild|Key}"

func box(left, top, width, height int) generated.Box {
	return generated.Box{
		Left:   float64(left),
		Top:    float64(top),
		Right:  float64(left + width),
		Bottom: float64(top + height),
	}
}

// addElement returns the position of the element, which is certain.
func addElement(d *foodweb.Diagram, e foodweb.Element) int {
	e.ID = fmt.Sprint("E", len(d.Elements))
	e.Score = 1
	d.Elements = append(d.Elements, e)
	return len(d.Elements) - 1
}

// draw lays a web out as an annotator might have marked it up: with or without
// pictures, and with a title, a missing label or a missing arrow now and then.
func (w *writer) draw(truth web) *foodweb.Diagram {
	d := &foodweb.Diagram{}
	hasPictures := w.chance(0.6)
	ends := make([]int, len(truth.names)) // the element at which each organism's arrows end
	for i, name := range truth.names {
		left := i % gridColumns * cellSize
		top := i/gridColumns*cellSize + cellSize/2
		text := foodweb.Element{Text: name, Box: box(left, top+pictureSize+10, letterWidth*len(name), textHeight)}
		if !hasPictures {
			ends[i] = addElement(d, text)
			continue
		}
		ends[i] = addElement(d, foodweb.Element{Picture: true, Box: box(left, top, pictureSize, pictureSize)})
		if !w.chance(0.08) {
			label := addElement(d, text)
			d.Labels = append(d.Labels, foodweb.Relation{From: label, To: ends[i], Score: 1})
		}
	}
	if w.chance(0.5) {
		addElement(d, foodweb.Element{Text: w.say(titles), Caption: w.chance(0.8), Box: box(0, 0, 300, 30)})
	}
	for i, link := range truth.links {
		if w.chance(0.04) {
			continue
		}
		d.Links = append(d.Links, foodweb.Relation{
			From:       ends[link.food],
			To:         ends[link.eater],
			Arrow:      fmt.Sprint("A", i),
			Score:      1,
			Undirected: w.chance(0.1),
		})
	}
	return d
}

// withDirections is the truth about a diagram: even a link that is drawn with no direction has one.
func withDirections(d *foodweb.Diagram) *foodweb.Diagram {
	truth := *d
	truth.Links = slices.Clone(d.Links)
	for i := range truth.Links {
		truth.Links[i].Undirected = false
	}
	return &truth
}

// detect simulates a vision system: it scores all that it finds, misreads letters, and offers rivals for each
// label and arrow.
func (w *writer) detect(annotated *foodweb.Diagram) *foodweb.Diagram {
	d := &foodweb.Diagram{Elements: w.detectElements(annotated.Elements)}
	var pictures []int
	for i, e := range d.Elements {
		if e.Picture {
			pictures = append(pictures, i)
		}
	}
	for _, label := range annotated.Labels {
		right := foodweb.Relation{From: label.From, To: label.To, Score: w.between(0.4, 0.99)}
		rival := foodweb.Relation{From: label.From, To: pick(w, pictures), Score: w.between(0.02, 0.55)}
		d.Labels = append(d.Labels, right, rival)
	}
	// Detectors differ in how sure they sound, and the model should suit them all.
	sureness := w.between(0.5, 2)
	for _, link := range annotated.Links {
		offer := func(from, to int, low, high float64) {
			if from != to {
				score := math.Pow(w.between(low, high), sureness)
				reading := foodweb.Relation{From: from, To: to, Arrow: link.Arrow, Score: score}
				d.Links = append(d.Links, reading)
			}
		}
		if w.chance(0.93) {
			offer(link.From, link.To, 0.08, 0.9)
			offer(link.To, link.From, 0.02, 0.4)
			offer(link.From, w.IntN(len(d.Elements)), 0.02, 0.5)
			offer(w.IntN(len(d.Elements)), link.To, 0.02, 0.5)
		}
	}
	return d
}

var misreadings = []struct{ written, read string }{{"a", "o"}, {"e", "c"}, {"n", "m"}, {"l", "I"}}

// detectElements keeps each element in its position. After them come scraps: texts found again without their
// first word.
func (w *writer) detectElements(annotated []foodweb.Element) []foodweb.Element {
	var found, scraps []foodweb.Element
	for _, e := range annotated {
		e.Caption = false
		seen := e
		seen.Score = w.between(0.55, 1)
		if !e.Picture {
			mistake := pick(w, misreadings)
			if w.chance(0.3) {
				seen.Text = strings.Replace(e.Text, mistake.written, mistake.read, 1)
			}
		}
		found = append(found, seen)

		_, rest, hasSeveralWords := strings.Cut(e.Text, " ")
		if hasSeveralWords && w.chance(0.4) {
			scrap := e
			scrap.ID += " scrap"
			scrap.Text = rest
			scrap.Score = w.between(0.3, 0.9)
			scrap.Box.Left = e.Box.Right - float64(letterWidth*len(rest))
			scraps = append(scraps, scrap)
		}
	}
	return append(found, scraps...)
}
