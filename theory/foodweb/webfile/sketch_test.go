package webfile

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/importer"
)

// sketchOf has a chain of links through the labels, each with the next probability.
func sketchOf(labels []string, probabilities ...float64) Sketch {
	var s Sketch
	for _, text := range labels {
		s.Labels = append(s.Labels, SketchedLabel{Text: text, Organism: 1})
	}
	for i, probability := range probabilities {
		s.Links = append(s.Links, SketchedLink{Link: Link{Food: i, Eater: i + 1}, Probability: probability})
	}
	return s
}

// readBack spells the links of a text as food>eater.
func readBack(t *testing.T, text string) (links []string) {
	t.Helper()
	web, err := ReadText(t.Context(), "web.txt", text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	for _, link := range web.Links {
		links = append(links, web.Names[link.Food]+">"+web.Names[link.Eater])
	}
	return links
}

func TestASketchMarksItsDoubts(t *testing.T) {
	s := sketchOf([]string{"Grass", "vole", "owl", "fox", "A field", "flea"}, 0.99, 0.6, 0.3, 0.01)
	s.Labels[1].Illegible = true
	s.Labels[4].Organism = 0.1
	text := s.Typed()
	for _, want := range []string{
		"\nGrass -> vole\nvole -> owl    # unsure: 60%\nfox eats nothing ",
		"\n# owl -> fox    # unsure: 30%\n\n",
		"misread.\n# vole\n",
		"no organism.\n# \"A field\"\n",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
	if got := readBack(t, text); !slices.Equal(got, []string{"grass>vole", "vole>owl"}) {
		t.Errorf("got %q", got)
	}
	if got := readBack(t, strings.Replace(text, "# owl", "owl", 1)); !slices.Contains(got, "owl>fox") {
		t.Errorf("got %q after a correction", got)
	}
}

func TestNamesakesInASketchStayApart(t *testing.T) {
	text := sketchOf([]string{"Fish", "fish 1", "fishes", "seal"}, 1, 1, 1).Typed()
	want := []string{"fish 2>fish 1", "fish 1>fishes 3", "fishes 3>seal"}
	if got := readBack(t, text); !slices.Equal(got, want) || !strings.Contains(text, "are numbered") {
		t.Errorf("got %q from\n%s", got, text)
	}
}

var awkward = []string{
	"a -> b", "a <- b", "a → b", "a, b", "a; b", "#1", "no #1", "a // b", `5" worm`, `"owl"`, "“owl”", "＂", `a\`, `\,`,
	"nothing", "N/A", "-", "?", "12", "1. grass", "- grass", "eats", "owl eats vole", "cats and dogs",
	"the owl", "prey",
	"predator", "prey -> predator", "predator -> prey", "x,prey,predator,y", "x|prey|predator|y", "rows eat columns",
	"arrows point to the food", "```", "~~~mermaid", "<b>x</b>", "{", "digraph {", "graph LR", "owl.", "*owl*", "===",
	"owl (at night)", "who eats whom", "two\nlines", "tab\tbed", "\x1b[31m", "\u202eowl", "\u200b", "", "Héron", "ﬁsh",
	"source", "is the predator", strings.Repeat("long, ", 999),
}

func TestASketchReadsBackWhateverItsLabelsHold(t *testing.T) {
	check := func(food, eater string) {
		plainFood, plainEater := plainText(food, longestName), plainText(eater, longestName)
		if NameKey(plainFood) == NameKey(plainEater) {
			return
		}
		s := sketchOf([]string{food, eater, "another " + food, "one more " + eater}, 0.7, 0.2)
		s.Labels[0].Illegible, s.Labels[3].Organism = true, 0
		want := importer.Key(plainFood) + ">" + importer.Key(plainEater)
		if got := readBack(t, s.Typed()); !slices.Equal(got, []string{want}) {
			t.Fatalf("got %q, want %q from\n%s", got, want, s.Typed())
		}
	}
	short := awkward[:len(awkward)-1]
	for _, label := range awkward {
		check(label, "predator")
		check("prey", label)
		check("predator", label)
	}
	random := rand.New(rand.NewPCG(1, 2))
	pick := func() string { return short[random.IntN(len(short))] }
	for range 500 {
		check(pick(), pick())
		check(pick()+" "+pick(), pick()+pick())
	}
}
