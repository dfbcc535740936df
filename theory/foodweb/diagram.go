package foodweb

import (
	"fmt"
	"math"
	"slices"

	generated "github.com/p3-lang/p3/generated/foodweb"
	"github.com/p3-lang/p3/runtime/importer"
	"github.com/p3-lang/p3/runtime/limit"
)

// Diagram is what an AI2D file says, whether people annotated it or a vision system scored it.
type Diagram struct {
	// Elements are the texts and the pictures.
	Elements []Element
	// Labels tie texts to pictures, and Links run from the eaten to the eater.
	Labels, Links []Relation
}

// Element is a text, or with Picture a blob.
type Element struct {
	ID, Text, Letter string
	Picture, Caption bool
	Box              generated.Box
	Score            float64
}

// Relation joins two elements, by their positions.
type Relation struct {
	From, To int
	Arrow    string
	Score    float64
	// Undirected marks a line with no arrowhead. The order of its ends means nothing.
	Undirected bool
}

func score(n importer.Node) float64 {
	if !n.Present() {
		return 1
	}
	n.Expect(n.Num >= 0 && n.Num <= 1, "a score from 0 to 1")
	return n.Number()
}

// bounds is the box around a list of points.
func bounds(points importer.Node) generated.Box {
	box := generated.Box{Left: math.Inf(1), Top: math.Inf(1), Right: math.Inf(-1), Bottom: math.Inf(-1)}
	list := points.Items()
	points.Expect(len(list) > 0, "a list of points")
	for _, point := range list {
		if xy := point.Items(); point.Expect(len(xy) == 2, "a point [x, y]") {
			x := xy[0].Number()
			y := xy[1].Number()
			box.Left = min(box.Left, x)
			box.Top = min(box.Top, y)
			box.Right = max(box.Right, x)
			box.Bottom = max(box.Bottom, y)
		}
	}
	return box
}

var (
	captionCategories = []string{"imageTitle", "sectionTitle", "imageCaption", "arrowDescriptor", "misc"}
	labelCategories   = []string{
		"intraObjectLabel", "intraObjectLinkage", "intraObjectRegionLabel", "intraObjectTextLinkage",
	}
)

// ReadDiagram reads an AI2D annotation or detection file.
func ReadDiagram(file, content string) (*Diagram, error) {
	root := importer.ParseJSON(importer.Line{File: file, Number: 1, Text: content})
	parts := root.Pick("text", "blobs", "relationships")
	parts[2].Expect(parts[2].IsObject(), "an object")
	d, index := &Diagram{}, map[string]int{}
	for i, elements := range parts[:2] {
		elements.Entries(func(n importer.Node) {
			fields := n.Pick("value", "replacementText", "score", "rectangle", "polygon")
			e := Element{ID: n.Name, Picture: i == 1, Score: score(fields[2]), Box: bounds(fields[3+i])}
			if _, repeated := index[e.ID]; repeated {
				n.Fail("repeated id %q", e.ID)
			}
			if !e.Picture {
				e.Text = fields[0].Label()
			}
			if fields[1].Present() {
				e.Letter = fields[1].Label()
			}
			index[e.ID] = len(d.Elements)
			d.Elements = append(d.Elements, e)
			if err := limit.Entities.Check(len(d.Elements)); err != nil {
				n.Fail("%w", err)
			}
		})
	}
	parts[2].Entries(func(n importer.Node) {
		d.readRelation(n, index)
		if err := limit.Links.Check(len(d.Links) + len(d.Labels)); err != nil {
			n.Fail("%w", err)
		}
	})
	if err := root.Err(); err != nil {
		return nil, err
	}
	if err := d.checkSize(); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return d, nil
}

func (d *Diagram) readRelation(n importer.Node, index map[string]int) {
	fields := n.Pick("category", "origin", "destination", "connector", "score", "hasDirectionality")
	category := fields[0].Text()
	from, hasOrigin := index[fields[1].Str]
	to, hasDestination := index[fields[2].Str]
	r := Relation{from, to, fields[3].Str, score(fields[4]), fields[5].Present() && !fields[5].Truth()}
	switch isLink := importer.Choose(category, []string{"interObjectLinkage"}) == 0; {
	case hasOrigin && slices.Contains(captionCategories, category):
		d.Elements[from].Caption = true
	case !hasOrigin || !hasDestination:
		// AI2D also links arrows, regions and the image itself, whose ids start otherwise.
		for _, end := range fields[1:3] {
			_, known := index[end.Str]
			isElement := end.Str == "" || end.Str[0] == 'T' || end.Str[0] == 'B'
			if isLink && isElement && !known {
				end.Fail("%s: the diagram has no text or blob %q", end.Name, end.Str)
			}
		}
	case isLink:
		if r.Arrow == "" {
			r.Arrow = n.Name
		}
		d.Links = append(d.Links, r)
	case importer.Choose(category, labelCategories) >= 0:
		if d.Elements[from].Picture {
			r.From, r.To = to, from
		}
		if !d.Elements[r.From].Picture && d.Elements[r.To].Picture {
			d.Labels = append(d.Labels, r)
		}
	}
}
