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
	// Calibrated says that the links join texts, and that their scores are probabilities.
	Calibrated bool
}

// Element is a text, or with Picture a blob.
type Element struct {
	ID, Text string
	// Letter is what stands for the text in the lettered copy of the diagram.
	Letter  string
	Picture bool
	// Caption marks a title or a remark, which names no organism.
	Caption bool
	Box     generated.Box
	// Score is the vision system's confidence, or 1 in an annotation.
	Score float64
}

// Relation joins two elements, by their positions.
type Relation struct {
	From, To int
	// Arrow names the arrow that a link was read from. Rival readings of one arrow share it.
	Arrow string
	Score float64
	// Undirected marks a line with no arrowhead. The order of its ends means nothing.
	Undirected bool
}

// score reads a confidence. An annotation has none, and is certain.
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
		xy := point.Items()
		if point.Expect(len(xy) == 2, "a point [x, y]") {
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
	texts, blobs, relationships := parts[0], parts[1], parts[2]
	relationships.Expect(relationships.IsObject(), "an object")
	d := &Diagram{}
	index := map[string]int{} // finds an element by its id
	texts.Entries(func(n importer.Node) { d.readElement(n, false, index) })
	blobs.Entries(func(n importer.Node) { d.readElement(n, true, index) })
	relationships.Entries(func(n importer.Node) {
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

func (d *Diagram) readElement(n importer.Node, isPicture bool, index map[string]int) {
	fields := n.Pick("value", "replacementText", "score", "rectangle", "polygon")
	text, letter, confidence, rectangle, polygon := fields[0], fields[1], fields[2], fields[3], fields[4]
	outline := rectangle
	if isPicture {
		outline = polygon
	}
	e := Element{ID: n.Name, Picture: isPicture, Score: score(confidence), Box: bounds(outline)}
	if _, ok := index[e.ID]; ok {
		n.Fail("repeated id %q", e.ID)
	}
	if !isPicture {
		e.Text = text.Label()
	}
	if letter.Present() {
		e.Letter = letter.Label()
	}
	index[e.ID] = len(d.Elements)
	d.Elements = append(d.Elements, e)
	if err := limit.Entities.Check(len(d.Elements)); err != nil {
		n.Fail("%w", err)
	}
}

// readRelation adds a link or a label, or marks a caption. It passes over AI2D's other categories.
func (d *Diagram) readRelation(n importer.Node, index map[string]int) {
	fields := n.Pick("category", "origin", "destination", "connector", "score", "hasDirectionality")
	category := fields[0].Text()
	origin, destination, connector, confidence, directed := fields[1], fields[2], fields[3], fields[4], fields[5]
	from, hasOrigin := index[origin.Str]
	to, hasDestination := index[destination.Str]
	r := Relation{
		From:       from,
		To:         to,
		Arrow:      connector.Str,
		Score:      score(confidence),
		Undirected: directed.Present() && !directed.Truth(),
	}
	isLink := importer.Choose(category, []string{"interObjectLinkage"}) == 0
	switch {
	case hasOrigin && slices.Contains(captionCategories, category):
		d.Elements[from].Caption = true
	case !hasOrigin || !hasDestination:
		// AI2D also links arrows, regions and the image itself, whose ids start otherwise.
		for _, end := range []importer.Node{origin, destination} {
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
