package diagram

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/p3-lang/p3/runtime/diagram/internal/arrows"
	"github.com/p3-lang/p3/runtime/diagram/internal/ends"
	"github.com/p3-lang/p3/runtime/diagram/internal/ocr"
	"github.com/p3-lang/p3/runtime/diagram/internal/sight"
)

const noDiagram = "there seems to be no diagram in this picture: "

// mostLabels and mostArrows bound the work, which grows with their product.
const mostLabels, mostArrows = 200, 200

// checkCounts refuses a picture with too little in it, or too much.
func checkCounts(texts []sight.Text, found []arrows.Arrow) error {
	likely := 0
	for _, a := range found {
		if a.Chance > 0.5 {
			likely++
		}
	}
	switch {
	case likely == 0 && len(texts) == 0:
		return errors.New(noDiagram + "it has no labels and no arrows")
	case likely == 0:
		return errors.New(noDiagram + "it has text, but no arrows")
	case len(texts) == 0:
		return errors.New(noDiagram + "it has arrows, but no labels")
	case len(texts) > mostLabels || likely > mostArrows:
		return fmt.Errorf("it has more than %d labels or %d arrows; crop it, or type it", mostLabels, mostArrows)
	}
	return nil
}

// addLabels adds the texts that could be read, and returns those.
func (r *Reading) addLabels(v view, said []ocr.Reading) (kept []sight.Text) {
	for i, t := range v.texts {
		if isScrap(t, said[i]) {
			continue
		}
		low, high := point(t.Box.Min, v.scale), point(t.Box.Max, v.scale)
		box := Box{Left: low.X, Top: low.Y, Right: high.X, Bottom: high.Y}
		r.Labels = append(r.Labels, Label{Text: said[i].Text, Box: box, Score: shownScore(said[i].Confidence)})
		kept = append(kept, t)
	}
	return kept
}

// isScrap reports whether a text is likelier part of a drawing. A few strokes are easily read as a letter or two.
func isScrap(t sight.Text, said ocr.Reading) bool {
	const short = 3
	if len(said.Text) < short {
		return said.Text == "" || said.Confidence < 0.7 || t.Score < 0.75
	}
	return said.Confidence < 0.5 && t.Score < 0.8
}

func point(p r2.Vec, scale float64) Point {
	return Point{math.Round(p.X * scale), math.Round(p.Y * scale)}
}

// leastLink is the probability from which a link is listed.
const leastLink = 0.02

// addArrows makes one arrow of each head's likeliest tail and its rivals. A further tail that is likely too is no
// rival, but another arrow that merges with the first.
func (r *Reading) addArrows(found []arrows.Arrow, owners []ends.Owners, scale float64) {
	order := make([]int, len(found))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(found[j].Chance, found[i].Chance) })
	byHead := map[int]int{}
	var chances []float64
	for _, i := range order {
		a := found[i]
		at, isRival := byHead[a.Head]
		if !isRival || a.Chance > 0.6 {
			at = len(r.Arrows)
			byHead[a.Head] = at
			r.Arrows = append(r.Arrows, Arrow{Path: outline(a.Path, scale)})
			chances = append(chances, a.Chance)
		}
		r.Arrows[at].addLinks(a.Chance, owners[i])
	}
	r.discountRepeats()
	all := r.Arrows
	r.Arrows = nil
	for i, a := range all {
		a.rankLinks()
		if len(a.Links) > 0 || chances[i] > 0.5 {
			r.Arrows = append(r.Arrows, a)
		}
	}
}

// discountRepeats moves probability away from a link that another arrow already makes, toward its rivals. Few diagrams
// draw a link twice.
func (r *Reading) discountRepeats() {
	const repeatChance = 0.02
	type ends struct{ from, to int }
	totals := map[ends]float64{}
	for _, a := range r.Arrows {
		for _, l := range a.Links {
			totals[ends{l.From, l.To}] += l.Score
		}
	}
	for _, a := range r.Arrows {
		before, after := 0.0, 0.0
		for i, l := range a.Links {
			byOthers := min(totals[ends{l.From, l.To}]-l.Score, 1)
			a.Links[i].Score *= 1 - (1-repeatChance)*byOthers
			before, after = before+l.Score, after+a.Links[i].Score
		}
		for i := range a.Links {
			a.Links[i].Score *= before / after
		}
	}
}

// outline keeps enough of a path's points to draw it.
func outline(path []r2.Vec, scale float64) (points []Point) {
	const every = 3
	for i := 0; i < len(path)-1; i += every {
		points = append(points, point(path[i], scale))
	}
	return append(points, point(path[len(path)-1], scale))
}

func (a *Arrow) addLinks(chance float64, owners ends.Owners) {
	// An arrow that leads back to its own label is far rarer than an end that is given the wrong one.
	const loopChance = 0.02
	possible := 1 - (1-loopChance)*floats.Dot(owners.Tail, owners.Head)
	for from, ofTail := range owners.Tail {
		for to, ofHead := range owners.Head {
			score := chance * ofTail * ofHead / possible
			if from == to || score < leastLink/4 {
				continue
			}
			at := slices.IndexFunc(a.Links, func(l Link) bool { return l.From == from && l.To == to })
			if at < 0 {
				at = len(a.Links)
				a.Links = append(a.Links, Link{From: from, To: to})
			}
			a.Links[at].Score += score
		}
	}
}

// rankLinks puts the likeliest first, and keeps their sum within 1.
func (a *Arrow) rankLinks() {
	total := 0.0
	for _, l := range a.Links {
		total += l.Score
	}
	for i := range a.Links {
		a.Links[i].Score = shownScore(a.Links[i].Score / max(total, 1))
	}
	a.Links = slices.DeleteFunc(a.Links, func(l Link) bool { return l.Score < leastLink })
	slices.SortStableFunc(a.Links, func(x, y Link) int { return cmp.Compare(y.Score, x.Score) })
}
