package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/disintegration/imaging"
	"github.com/tidwall/gjson"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/p3-lang/p3/cmd/internal/launch"
	"github.com/p3-lang/p3/cmd/internal/sketch"
	"github.com/p3-lang/p3/theory/foodweb"
)

// redrawn paints AI2D's annotated diagrams again, each part in its real place, and types the web of each.
// They are for measuring only: the layouts and the names are other people's.
func redrawn(dir, annotations string) {
	launch.Check(os.MkdirAll(dir, 0o750))
	kit := launch.Must(sketch.OpenKit())
	for i, file := range launch.Must(filepath.Glob(filepath.Join(annotations, "*.json"))) {
		content := string(launch.Must(os.ReadFile(file)))
		annotated := launch.Must(foodweb.ReadDiagram(file, content))
		typed := typedLinks(annotated)
		if typed == "" {
			continue
		}
		drawn := kit.Redraw(rand.New(rand.NewPCG(uint64(i), 4)), layoutOf(annotated, content))
		path := filepath.Join(dir, fmt.Sprintf("%05d", i))
		launch.Check(imaging.Save(drawn.Picture, path+".png"))
		launch.Check(os.WriteFile(path+".txt", []byte(typed), 0o600))
	}
}

// nameOf is an element's text, or for a picture that of its first label.
func nameOf(d *foodweb.Diagram, element int) string {
	if at := slices.IndexFunc(d.Labels, func(r foodweb.Relation) bool { return r.To == element }); at >= 0 {
		element = d.Labels[at].From
	}
	return strings.Join(strings.Fields(d.Elements[element].Text), " ")
}

func typedLinks(d *foodweb.Diagram) string {
	var typed strings.Builder
	for _, link := range d.Links {
		if food, eater := nameOf(d, link.From), nameOf(d, link.To); food != "" && eater != "" && !link.Undirected {
			fmt.Fprintf(&typed, "%s -> %s\n", food, eater)
		}
	}
	return typed.String()
}

func layoutOf(d *foodweb.Diagram, content string) (layout sketch.Layout) {
	boxes := make([]r2.Box, len(d.Elements))
	for i, e := range d.Elements {
		boxes[i] = r2.NewBox(e.Box.Left, e.Box.Top, e.Box.Right, e.Box.Bottom)
		if e.Picture {
			layout.Drawings = append(layout.Drawings, boxes[i])
		} else {
			layout.Texts = append(layout.Texts, sketch.Label{Text: e.Text, Box: boxes[i]})
		}
	}
	isDrawn := map[string]bool{}
	for _, link := range d.Links {
		var outline []r2.Vec
		for _, p := range gjson.Get(content, "arrows."+gjson.Escape(link.Arrow)+".polygon").Array() {
			outline = append(outline, r2.Vec{X: p.Get("0").Float(), Y: p.Get("1").Float()})
		}
		if len(outline) > 2 && !link.Undirected && !isDrawn[link.Arrow] {
			isDrawn[link.Arrow] = true
			layout.Arrows = append(layout.Arrows, spine(outline, boxes[link.From].Center(), boxes[link.To].Center()))
		}
	}
	return layout
}

// spine runs down the middle of a thin outline, between its two farthest corners, from the end that faces one place
// to the end that faces another.
func spine(outline []r2.Vec, from, to r2.Vec) (path []r2.Vec) {
	apart := func(i, j int) float64 { return r2.Norm(r2.Sub(outline[i], outline[j])) }
	first, last := 0, 1
	for j := range outline {
		for i := range j {
			if apart(i, j) > apart(first, last) {
				first, last = i, j
			}
		}
	}
	oneSide := outline[first : last+1]
	otherSide := slices.Concat(outline[last:], outline[:first+1])
	const pieces = 6
	for i := range pieces + 1 {
		share := float64(i) / pieces
		path = append(path, r2.Scale(0.5, r2.Add(partWay(oneSide, share), partWay(otherSide, 1-share))))
	}
	// A corner is to one side of the middle, so each end carries on from the piece before it.
	path[0] = r2.Sub(r2.Scale(2, path[1]), path[2])
	path[pieces] = r2.Sub(r2.Scale(2, path[pieces-1]), path[pieces-2])
	if r2.Dot(r2.Sub(path[pieces], path[0]), r2.Sub(to, from)) < 0 {
		slices.Reverse(path)
	}
	return path
}

// partWay is the point at some share of the length of a line of several pieces.
func partWay(corners []r2.Vec, share float64) r2.Vec {
	left := 0.0
	for i := 1; i < len(corners); i++ {
		left += share * r2.Norm(r2.Sub(corners[i], corners[i-1]))
	}
	for i := 1; i < len(corners); i++ {
		piece := r2.Sub(corners[i], corners[i-1])
		if left < r2.Norm(piece) {
			return r2.Add(corners[i-1], r2.Scale(left/r2.Norm(piece), piece))
		}
		left -= r2.Norm(piece)
	}
	return corners[len(corners)-1]
}
