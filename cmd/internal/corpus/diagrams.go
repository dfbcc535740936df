package main

import (
	"fmt"
	"slices"
	"strings"

	generated "github.com/p3-lang/p3/generated/foodweb"
	"github.com/p3-lang/p3/theory/foodweb"
)

// draw lays a web out as an annotator might have marked it up: with or without
// pictures, and with a title, a missing label or a missing arrow now and then.
func (w *writer) draw(t web) *foodweb.Diagram {
	d, pictures := &foodweb.Diagram{}, w.chance(0.6)
	add := func(e foodweb.Element, left, top, width, height float64) int {
		e.ID, e.Score, e.Box = fmt.Sprint("E", len(d.Elements)), 1, generated.Box{Left: left, Top: top, Right: left + width, Bottom: top + height}
		d.Elements = append(d.Elements, e)
		return len(d.Elements) - 1
	}
	ends := make([]int, len(t.names))
	for i, name := range t.names {
		left, top := float64(i%4*200), float64(i/4*200+100)
		if pictures {
			ends[i] = add(foodweb.Element{Picture: true}, left, top, 100, 100)
		}
		if pictures && w.chance(0.08) {
			continue
		}
		if text := add(foodweb.Element{Text: name}, left, top+110, float64(10*len(name)), 20); pictures {
			d.Labels = append(d.Labels, foodweb.Relation{From: text, To: ends[i], Score: 1})
		} else {
			ends[i] = text
		}
	}
	if w.chance(0.5) {
		add(foodweb.Element{Text: w.say("{{A|The|} {Simple|Forest|Ocean|} Food {Web|Chain}|Who eats whom in the wild|Key}"), Caption: w.chance(0.8)}, 0, 0, 300, 30)
	}
	for i, link := range t.links {
		if !w.chance(0.04) {
			d.Links = append(d.Links, foodweb.Relation{From: ends[link[1]], To: ends[link[0]], Arrow: fmt.Sprint("A", i), Score: 1, Undirected: w.chance(0.1)})
		}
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

var misreadings = []string{"a", "o", "e", "c", "n", "m", "l", "I"}

// detect simulates a vision system: it scores all that it finds, misreads letters, and offers rival links for each arrow.
func (w *writer) detect(annotated *foodweb.Diagram) *foodweb.Diagram {
	d := &foodweb.Diagram{Elements: slices.Clone(annotated.Elements)}
	var pictures []int
	for i, e := range annotated.Elements {
		own := &d.Elements[i]
		if own.Score, own.Caption = w.between(0.55, 1), false; e.Picture {
			pictures = append(pictures, i)
		} else if at := 2 * w.IntN(len(misreadings)/2); w.chance(0.3) {
			own.Text = strings.Replace(e.Text, misreadings[at], misreadings[at+1], 1)
		}
		if _, last, several := strings.Cut(e.Text, " "); several && w.chance(0.4) {
			e.ID, e.Text, e.Score, e.Caption, e.Box.Left = e.ID+" scrap", last, w.between(0.3, 0.9), false, e.Box.Right-float64(10*len(last))
			d.Elements = append(d.Elements, e)
		}
	}
	for _, label := range annotated.Labels {
		d.Labels = append(d.Labels, foodweb.Relation{From: label.From, To: label.To, Score: w.between(0.4, 0.99)},
			foodweb.Relation{From: label.From, To: pick(w, pictures), Score: w.between(0.02, 0.55)})
	}
	for _, link := range annotated.Links {
		offer := func(from, to int, low, high float64) {
			if from != to {
				d.Links = append(d.Links, foodweb.Relation{From: from, To: to, Arrow: link.Arrow, Score: w.between(low, high)})
			}
		}
		if w.chance(0.93) {
			offer(link.From, link.To, 0.08, 0.9)
			offer(link.To, link.From, 0.02, 0.25)
			offer(link.From, w.IntN(len(d.Elements)), 0.02, 0.35)
			offer(w.IntN(len(d.Elements)), link.To, 0.02, 0.35)
		}
	}
	return d
}
