// Command teach prints what a matcher sees in rendered pictures, for match.py to train on.
//
//	teach arrows|ends PICTURE...
//
// Each picture gives a line of JSON: its table, and where its rows and columns are. The stages before the one that is
// named use their embedded weights, so those must be trained first.
package main

import (
	"context"
	"encoding/json"
	"log"
	"math"
	"math/rand/v2"
	"os"

	"github.com/disintegration/imaging"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/p3-lang/p3/runtime/diagram/internal/arrows"
	"github.com/p3-lang/p3/runtime/diagram/internal/ends"
	"github.com/p3-lang/p3/runtime/diagram/internal/match"
	"github.com/p3-lang/p3/runtime/diagram/internal/plane"
	"github.com/p3-lang/p3/runtime/diagram/internal/sight"
)

// lesson is one picture's table.
type lesson struct {
	Picture string
	*match.Table
	Heads, Tails []sight.Peak
	Ends         []ends.End
	Labels       []r2.Box
}

func main() {
	if len(os.Args) < 3 || os.Args[1] != "arrows" && os.Args[1] != "ends" {
		log.Fatal("usage: teach arrows|ends PICTURE...")
	}
	out := json.NewEncoder(os.Stdout)
	for _, file := range os.Args[2:] {
		l, err := newLesson(context.Background(), os.Args[1], file)
		if err == nil && l.Table != nil && len(l.Features) > 0 {
			err = out.Encode(l)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}

var random = rand.New(rand.NewPCG(1, 0))

// missDrawings hides parts of the map of drawings. The network has seen all our clip art, but none in a real picture,
// so a matcher must not count on it.
func missDrawings(maps *sight.Maps) {
	const mostHoles = 10
	for range random.IntN(mostHoles) {
		centre := r2.Vec{X: random.Float64() * maps.Size().X, Y: random.Float64() * maps.Size().Y}
		size := r2.Vec{X: 40 + 140*random.Float64(), Y: 40 + 140*random.Float64()}
		maps.Dim(sight.Drawing, plane.Around(centre, size), 0.3*random.Float32())
	}
}

// misdirect points some labels the wrong way, for the same reason.
func misdirect(texts []sight.Text) {
	const share = 0.15
	for i := range texts {
		if random.Float64() < share {
			texts[i].Toward = r2.Rotate(texts[i].Toward, 2*math.Pi*random.Float64(), r2.Vec{})
		}
	}
}

func newLesson(ctx context.Context, stage, file string) (*lesson, error) {
	picture, err := imaging.Open(file)
	if err != nil {
		return nil, err
	}
	maps, err := sight.See(ctx, imaging.Clone(picture))
	if err != nil {
		return nil, err
	}
	missDrawings(maps)
	texts := maps.Texts()
	misdirect(texts)
	candidates, err := arrows.Trace(ctx, maps, texts)
	if err != nil {
		return nil, err
	}
	l := &lesson{Picture: file, Heads: candidates.Heads, Tails: candidates.Tails}
	if stage == "arrows" {
		l.Table = candidates.Table()
		return l, nil
	}
	found := candidates.Arrows()
	if len(found) == 0 || len(texts) == 0 {
		return l, nil
	}
	scene := ends.NewScene(maps, found, texts)
	l.Table, l.Ends = scene.Table(), scene.Ends
	for _, t := range texts {
		l.Labels = append(l.Labels, t.Box)
	}
	return l, nil
}
