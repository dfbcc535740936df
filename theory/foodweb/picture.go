package foodweb

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	generated "github.com/p3-lang/p3/generated/foodweb"
	"github.com/p3-lang/p3/runtime/diagram"
	"github.com/p3-lang/p3/runtime/world"
)

// mostScore keeps what a reader is sure of apart from an annotation, which has the score 1.
const mostScore = 0.999

// FromReading turns what was read from a picture into a diagram. Its elements are the labels, in their order, and two
// with the same text stay two.
func FromReading(r *diagram.Reading) *Diagram {
	d := &Diagram{Calibrated: true}
	for i, label := range r.Labels {
		b := label.Box
		d.Elements = append(d.Elements, Element{
			ID:    diagram.LabelID(i),
			Text:  label.Name(),
			Box:   generated.Box{Left: b.Left, Top: b.Top, Right: b.Right, Bottom: b.Bottom},
			Score: min(label.Score, mostScore),
		})
	}
	for i, arrow := range r.Arrows {
		for _, link := range arrow.Links {
			score := min(link.Score, mostScore)
			d.Links = append(d.Links, Relation{From: link.From, To: link.To, Arrow: diagram.ArrowID(i), Score: score})
		}
	}
	return d
}

// unlinkedChance is the probability that a label with no arrow is an organism. Most are captions. It is low enough
// that a question about one is declined, and not answered with "nothing".
const unlinkedChance = 0.02

// calibratedEnvironment passes the reader's probabilities on, for the model to start from.
func (d *Diagram) calibratedEnvironment(id string) generated.Environment {
	pairs := map[meal]*generated.Pair{}
	most := map[meal]float64{}
	linked := make([]float64, len(d.Elements))
	for _, link := range d.Links {
		m := meal{eater: link.To, food: link.From}
		if pairs[m] == nil {
			pairs[m] = &generated.Pair{From: d.Elements[m.eater].ID, To: d.Elements[m.food].ID}
		}
		if link.Score > most[m] {
			most[m], pairs[m].Arrow = link.Score, &link.Arrow
		}
		pairs[m].Seen = rounded(min(pairs[m].Seen+(1-pairs[m].Seen)*link.Score, mostScore))
		linked[link.From] += link.Score
		linked[link.To] += link.Score
	}
	env := generated.Environment{ID: id}
	for _, m := range slices.SortedFunc(maps.Keys(pairs), compareMeals) {
		env.Pairs = append(env.Pairs, *pairs[m])
	}
	for i, e := range d.Elements {
		// A link's doubt is in its own probability, so a label that likely has one is an organism for sure.
		seen := rounded(min(max(2*linked[i], unlinkedChance), 1))
		entity := generated.Entity{ID: e.ID, Name: e.Text, Score: e.Score, Box: &e.Box, Seen: &seen}
		env.Entities = append(env.Entities, entity)
	}
	return env
}

// readPicture makes an environment of what read finds. Its id is the file's name without the directory.
func readPicture(ctx context.Context, read diagram.Reader, file string, raw []byte) (*world.Env, error) {
	r, err := read(ctx, file, raw)
	if err != nil {
		return nil, err
	}
	d := FromReading(r)
	if err := d.checkSize(); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	env, err := d.Environment(filepath.Base(file)).Build()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	r.Describe(env, "each arrow is taken to point from a food to its eater")
	return env, nil
}
