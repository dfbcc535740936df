package sketch_test

import (
	"math/rand/v2"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/p3-lang/p3/cmd/internal/sketch"
	"github.com/p3-lang/p3/theory/testbed"
)

func TestTheTruthIsWithinThePictureAndTheGraph(t *testing.T) {
	kit, err := sketch.OpenKit()
	if _, missing := exec.LookPath("dot"); err != nil || missing != nil {
		t.Skip("rendering needs Graphviz, fonts and clip art: see docs/development.md")
	}
	g := sketch.Graph{
		Names: []string{"egg", "young larva", "pupa", "adult"},
		Links: [][2]int{{0, 1}, {1, 2}, {2, 3}, {0, 3}},
	}
	families := map[string]int{}
	for seed := range uint64(30) {
		s := testbed.Must(kit.Draw(rand.New(rand.NewPCG(seed, 0)), g))
		size := s.Picture.Bounds().Size()
		picture := r2.NewBox(0, 0, float64(size.X), float64(size.Y))
		for _, a := range s.Arrows {
			families[s.Family]++
			if !picture.Contains(a.Path[0]) || !picture.Contains(a.Path[len(a.Path)-1]) {
				t.Errorf("seed %d: an arrow leaves the picture", seed)
			}
			if a.From < 0 || a.To < 0 {
				continue
			}
			from := slices.Index(g.Names, strings.ToLower(s.Labels[a.From].Text))
			to := slices.Index(g.Names, strings.ToLower(s.Labels[a.To].Text))
			isReverse := func(b sketch.Arrow) bool { return b.From == a.To && b.To == a.From }
			if !slices.Contains(g.Links, [2]int{from, to}) && !slices.ContainsFunc(s.Arrows, isReverse) {
				t.Errorf("seed %d: the graph has no link from %d to %d", seed, from, to)
			}
		}
		if seed < 3 && !reflect.DeepEqual(s, testbed.Must(kit.Draw(rand.New(rand.NewPCG(seed, 0)), g))) {
			t.Errorf("seed %d gives two pictures", seed)
		}
	}
	if len(families) < 3 {
		t.Errorf("the arrows by family are only %v", families)
	}
}
