package main

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/p3-lang/p3/cmd/internal/launch"
	generated "github.com/p3-lang/p3/generated/foodweb"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/foodweb"
)

//go:embed habitats.txt
var habitats string

// web is a true food web.
type web struct {
	names []string
	links []link
	// env has the links as known, for the oracle.
	env *world.Env
}

// link has positions in a web's names.
type link struct{ eater, food int }

const (
	webCount        = 1500
	questionsPerWeb = 9
	// Only the first webs have diagrams. The rest teach the answer prior what is usual.
	drawnWebs = 240
)

// webs are drawn from habitats. Half of the diagrams are as annotated, and half as detected. Others are
// rendered, and read from their pixels.
func webs(w *writer) {
	w.use(generated.Theory())
	allHabitats := rows(habitats)
	allTemplates := webTemplates()
	for i := range webCount {
		truth := w.web(pick(w, allHabitats))
		var id *string
		if i < drawnWebs {
			id = new(fmt.Sprint("web ", i))
			annotated := w.draw(truth)
			input := annotated
			if i%2 == 1 {
				input = w.detect(annotated)
			}
			launch.Check(foodweb.AddDiagram(w.Draft, *id, input, withDirections(annotated)))
		}
		for _, t := range some(w, allTemplates, questionsPerWeb) {
			if question, ok := w.ask(truth, t); ok {
				question.Environment = id
				w.add(question)
			}
		}
	}
	w.addPictures()
}

// web picks a few organisms from each tier of a row of habitats, and has them eat from the tiers below.
func (w *writer) web(habitat []string) web {
	var made web
	counts := []int{1 + w.IntN(3), 1 + w.IntN(4), w.IntN(3), 1 + w.IntN(3), 1 + w.IntN(2)}
	tiers := make([][]int, len(counts))
	for i, candidates := range habitat[1:] { // the first cell is its name
		tiers[i] = made.add(some(w, list(candidates), counts[i])...)
	}
	producers, plantEaters, omnivores, smallHunters, topHunters := tiers[0], tiers[1], tiers[2], tiers[3], tiers[4]
	feed := func(eaters, foods []int, most int) {
		for _, eater := range eaters {
			for _, food := range some(w, foods, 1+w.IntN(most)) {
				meal := link{eater: eater, food: food}
				if !slices.Contains(made.links, meal) {
					made.links = append(made.links, meal)
				}
			}
		}
	}
	feed(slices.Concat(plantEaters, omnivores), producers, 2)
	feed(slices.Concat(omnivores, smallHunters), plantEaters, 2)
	feed(topHunters, smallHunters, 3)
	feed(topHunters, slices.Concat(plantEaters, omnivores), 2)
	if w.chance(0.2) {
		sun := made.addOne(pick(w, []string{"sun", "sunlight"}))
		feed(producers, []int{sun}, 1)
	}
	if w.chance(0.2) {
		decomposer := made.addOne(pick(w, []string{"bacteria", "fungi", "decomposers", "earthworm", "mushroom"}))
		feed([]int{decomposer}, slices.Concat(topHunters, producers), 2)
	}
	made.env = launch.Must(foodweb.ReadWeb("web", made.typed()))
	return made
}

// typed lists the links, food first.
func (b *web) typed() string {
	var typed strings.Builder
	for _, link := range b.links {
		fmt.Fprintf(&typed, "%s -> %s\n", b.names[link.food], b.names[link.eater])
	}
	return typed.String()
}

// add adds those of the names that no lower tier has taken, and returns their positions.
func (b *web) add(names ...string) []int {
	var added []int
	for _, name := range names {
		if !slices.Contains(b.names, name) {
			added = append(added, b.addOne(name))
		}
	}
	return added
}

func (b *web) addOne(name string) int {
	b.names = append(b.names, name)
	return len(b.names) - 1
}
