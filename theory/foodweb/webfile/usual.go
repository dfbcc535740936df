package webfile

import (
	"fmt"
	"strings"
)

// A matrix that does not state its direction has the usual one: a row is a food. This file refuses that reading
// where the corner cell or the organisms put it in doubt.

var (
	neutralWords = wordSet(`species sp spp taxon taxa taxonomy name id organism node group label code key no number
		common scientific latin functional trophic guild compartment item x v var unnamed index row column col
		rowname adjacency`)
	// kinds say what the rows are, but not whether the columns eat them or feed them.
	kinds = wordSet(`animal herbivore carnivore omnivore insectivore detritivore piscivore grazer browser scavenger
		decomposer forager feeder pollinator visitor fish bird mammal insect invertebrate`)

	// The last words of names that seldom eat, are seldom eaten, or are dead.
	producers = wordSet(`plant grass clover alga algae phytoplankton diatom seaweed kelp seagrass moss lichen leaf leave
		seed fruit berry nectar tree oak shrub acorn wheat corn producer vegetation macrophyte periphyton`)
	hunters = wordSet(`owl hawk eagle falcon fox wolf lion tiger leopard lynx hyena bear weasel stoat shark orca pike
		heron otter`)
	remains = wordSet("detritus debris litter carrion matter")
)

// checkUsualDirection judges the links, which have been added with the rows as the food.
func (m *matrix) checkUsualDirection(b *builder) error {
	e := weighNames(b.web)
	if e.eatingProducer != "" && !e.producerEaten {
		return fmt.Errorf("with the rows as the food, %s would eat something; %s",
			quote(e.eatingProducer), cornerAdvice)
	}
	const margin = 3
	borneOut := e.fitting > margin*e.unfitting
	contradicted := e.unfitting > e.fitting && !isNeutralCorner(m.corner)
	if borneOut || !contradicted && !classifiesRows(m.corner) {
		return nil
	}
	return fmt.Errorf("cannot tell what %s says of the rows; %s", quote(m.corner), cornerAdvice)
}

// isNeutralCorner reports whether a corner cell only says that the rows are names.
func isNeutralCorner(corner string) bool {
	return all(neutralWords.without(wordsOf(corner)), isInteger)
}

// classifiesRows reports whether a corner cell tells the rows from the columns. Any other is a title, such as a place.
func classifiesRows(corner string) bool {
	const longestLabel = 4
	words := wordsOf(corner)
	isLabel := len(words) <= longestLabel && kinds.hasAny(words)
	return !isNeutralCorner(corner) && (isLabel || strings.Contains(corner, `\`))
}

// evidence is what well-known names say of the direction in which a web was read.
type evidence struct {
	// These count the organisms that are at their own end of the web, and at the other.
	fitting, unfitting int
	eatingProducer     string
	producerEaten      bool
}

func weighNames(web Web) evidence {
	isFood := make([]bool, len(web.Names))
	isEater := make([]bool, len(web.Names))
	for _, link := range web.Links {
		isFood[link.Food] = true
		isEater[link.Eater] = true
	}
	var e evidence
	for id, name := range web.Names {
		words := wordsOf(name)
		if len(words) == 0 || !isFood[id] && !isEater[id] {
			continue
		}
		last := words[len(words)-1]
		isBase := producers[last] || remains[last]
		switch {
		case isBase && !isEater[id], hunters[last] && !isFood[id]:
			e.fitting++
		case isBase && !isFood[id], hunters[last] && !isEater[id]:
			e.unfitting++
		}
		e.producerEaten = e.producerEaten || producers[last] && isFood[id]
		if producers[last] && !isFood[id] && len(words) == 1 { // a pitcher plant does eat
			e.eatingProducer = name
		}
	}
	return e
}
