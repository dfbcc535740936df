package diagram

// This file makes an environment of a reading, for any theory that declares `reads: [diagrams]`.

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/world"
)

// Reader finds a picture's labels and arrows, as [Read] does. Another vision system can stand in for it.
type Reader func(ctx context.Context, file string, raw []byte) (*Reading, error)

// ReadEnvironment is the ReadPicture of a theory that declares that it reads diagrams.
func ReadEnvironment(ctx context.Context, schema *world.Schema, file string, raw []byte) (*world.Env, error) {
	r, err := Read(ctx, file, raw)
	if err != nil {
		return nil, err
	}
	return r.Environment(schema, file)
}

// LabelID is the id of the entity for the label at this position in a reading.
func LabelID(label int) string { return fmt.Sprint("T", label+1) }

// ArrowID is the id of the arrow at this position in a reading.
func ArrowID(arrow int) string { return fmt.Sprint("A", arrow+1) }

// Name is the label's text on one line. It is never empty.
func (l Label) Name() string { return cmp.Or(strings.Join(strings.Fields(l.Text), " "), "(blank)") }

// entityInput and pairInput are the JSON of an environment. A field that the theory does not declare stays nil.
type (
	entityInput struct {
		ID    string      `json:"id"`
		Name  string      `json:"name"`
		Box   *[4]float64 `json:"box,omitempty"`
		Score *float64    `json:"score,omitempty"`
	}
	pairInput struct {
		From  string  `json:"from"`
		To    string  `json:"to"`
		Link  float64 `json:"link"`
		Arrow *string `json:"arrow,omitempty"`
	}
)

// Environment has an entity for each label, and a pair from the tail to the head of each link. Of the fields box,
// score and arrow, it fills in those that the schema has. Its id is the file's name without the directory.
func (r *Reading) Environment(schema *world.Schema, file string) (*world.Env, error) {
	env, err := world.Build(schema, struct {
		ID       string        `json:"id"`
		Entities []entityInput `json:"entities"`
		Pairs    []pairInput   `json:"pairs"`
	}{filepath.Base(file), r.entityInputs(schema), r.pairInputs(schema)})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	r.Describe(env, "each arrow links the label at its tail to the one at its head")
	return env, nil
}

func declares(fields []logic.Field, name string) bool {
	return slices.ContainsFunc(fields, func(f logic.Field) bool { return f.Name == name })
}

func (r *Reading) entityInputs(schema *world.Schema) []entityInput {
	entities := make([]entityInput, len(r.Labels))
	for i, label := range r.Labels {
		entities[i] = entityInput{ID: LabelID(i), Name: label.Name()}
		if declares(schema.Entity, "box") {
			entities[i].Box = new(shownBox(label.Box))
		}
		if declares(schema.Entity, "score") {
			entities[i].Score = new(shownScore(label.Score))
		}
	}
	return entities
}

// linkEnds are the positions of the labels at a link's tail and head.
type linkEnds [2]int

// linkSupport is the probability that some arrow makes a link, and the arrow that gives it most.
type linkSupport struct {
	probability, most float64
	arrow             int
}

// linkSupports adds up the readings of one arrow, which exclude each other, and takes arrows to be independent.
func (r *Reading) linkSupports() map[linkEnds]linkSupport {
	supports := map[linkEnds]linkSupport{}
	for i, arrow := range r.Arrows {
		own := map[linkEnds]float64{}
		for _, link := range arrow.Links {
			own[linkEnds{link.From, link.To}] += link.Score
		}
		for ends, score := range own {
			s := supports[ends]
			s.probability += (1 - s.probability) * min(score, 1)
			if score > s.most {
				s.most, s.arrow = score, i
			}
			supports[ends] = s
		}
	}
	return supports
}

func (r *Reading) pairInputs(schema *world.Schema) []pairInput {
	supports := r.linkSupports()
	pairs := []pairInput{}
	inOrder := func(a, b linkEnds) int { return slices.Compare(a[:], b[:]) }
	for _, ends := range slices.SortedFunc(maps.Keys(supports), inOrder) {
		support := supports[ends]
		pair := pairInput{From: LabelID(ends[0]), To: LabelID(ends[1]), Link: shownScore(support.probability)}
		if declares(schema.Pair, "arrow") {
			pair.Arrow = new(ArrowID(support.arrow))
		}
		if pair.Link > 0 {
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// Scores and places are rounded, since people read and correct them.

func shownScore(score float64) float64 { return math.Round(score*1e4) / 1e4 }
func shownPlace(place float64) float64 { return math.Round(place*10) / 10 }

func shownBox(b Box) [4]float64 {
	return [4]float64{shownPlace(b.Left), shownPlace(b.Top), shownPlace(b.Right), shownPlace(b.Bottom)}
}
