package foodweb

import (
	"cmp"
	"slices"

	generated "github.com/p3-lang/p3/generated/foodweb"
	"github.com/p3-lang/p3/runtime/limit"
)

// Label marks what is true in env, which was made from d, according to the annotated diagram.
// Elements are aligned by a maximum matching on the overlap of their boxes.
//
// A link with no direction says that one of two organisms eats the other, but not which. So
// both ways round are left unlabelled.
func (d *Diagram) Label(env *generated.Environment, annotated *Diagram) error {
	seenAs, err := d.align(env, annotated)
	if err != nil {
		return err
	}
	standsFor := annotated.standIns(seenAs)
	organisms := []generated.OrganismLabel{}
	named := map[int]bool{}
	addOrganisms := func(element int) {
		if named[element] {
			return
		}
		named[element] = true
		for _, id := range standsFor[element] {
			organisms = append(organisms, generated.OrganismLabel{X: id})
		}
	}
	for _, label := range annotated.Labels {
		addOrganisms(label.To)
	}
	pairs := 0
	for _, link := range annotated.Links {
		addOrganisms(link.From)
		addOrganisms(link.To)
		pairs += len(standsFor[link.From]) * len(standsFor[link.To])
	}
	if err := limit.Links.Check(pairs); err != nil {
		return err
	}
	eats, open := annotated.meals(standsFor)
	env.Labels = generated.Labels{Organism: withoutRepeats(organisms), Eats: eats}
	if len(open) > 0 {
		env.Unlabelled.Eats = open
	}
	return nil
}

// meals returns the instances of eats that arrows make true, and those that links with no direction leave open.
func (d *Diagram) meals(standsFor [][]string) (eats, open []generated.EatsLabel) {
	var undirected []generated.EatsLabel
	directed := map[generated.EatsLabel]bool{}
	for _, link := range d.Links {
		for _, label := range eatsLabels(standsFor[link.To], standsFor[link.From]) {
			if link.Undirected {
				undirected = append(undirected, label)
			} else {
				eats = append(eats, label)
				directed[label] = true
			}
		}
	}
	for _, label := range undirected {
		reverse := generated.EatsLabel{X: label.Y, Y: label.X}
		if !directed[label] && !directed[reverse] {
			open = append(open, label, reverse)
		}
	}
	return withoutRepeats(eats), withoutRepeats(open)
}

func eatsLabels(eaters, foods []string) []generated.EatsLabel {
	var labels []generated.EatsLabel
	for _, eater := range eaters {
		for _, food := range foods {
			if eater != food {
				labels = append(labels, generated.EatsLabel{X: eater, Y: food})
			}
		}
	}
	return labels
}

// withoutRepeats keeps the order of items, and never returns nil, which would mean "unlabelled".
func withoutRepeats[T comparable](items []T) []T {
	kept := []T{}
	seen := map[T]bool{}
	for _, item := range items {
		if !seen[item] {
			seen[item] = true
			kept = append(kept, item)
		}
	}
	return kept
}

// standIns gives the entities that each element stands for: its labels that were seen, or else itself.
func (d *Diagram) standIns(seenAs map[int]string) [][]string {
	standsFor := make([][]string, len(d.Elements))
	for _, label := range d.Labels {
		if id, seen := seenAs[label.From]; seen {
			standsFor[label.To] = append(standsFor[label.To], id)
		}
	}
	for element, id := range seenAs {
		if standsFor[element] == nil {
			standsFor[element] = []string{id}
		}
	}
	return standsFor
}

// leastOverlap is the intersection over union at which a detection may be an annotated element.
const leastOverlap = 0.3

// align gives, for each annotated element that was seen, the id of its entity in env.
func (d *Diagram) align(env *generated.Environment, annotated *Diagram) (map[int]string, error) {
	isEntity := map[string]bool{}
	for _, entity := range env.Entities {
		isEntity[entity.ID] = true
	}
	seenAs := map[int]string{}
	if d == annotated {
		for i, e := range d.Elements {
			if isEntity[e.ID] {
				seenAs[i] = e.ID
			}
		}
		return seenAs, nil
	}
	work := limited()
	candidates := d.overlaps(annotated, isEntity, work)
	for _, aligned := range match(candidates, work) {
		seenAs[aligned.From] = d.Elements[aligned.To].ID
	}
	return seenAs, work.err()
}

// candidateCost is about how many steps it takes to store, sort and match one overlap.
const candidateCost = 50

// overlaps relates annotated elements to the entities of d that they may be.
func (d *Diagram) overlaps(annotated *Diagram, isEntity map[string]bool, work *budget) []Relation {
	var candidates []Relation
	both := slices.Concat(d.Elements, annotated.Elements)
	eachTouching(both, work, func(i, j int) {
		own := min(i, j)
		other := max(i, j) - len(d.Elements)
		if own >= len(d.Elements) || other < 0 {
			return // they are of one diagram
		}
		seen := &d.Elements[own]
		truth := &annotated.Elements[other]
		shared := sharedArea(seen.Box, truth.Box)
		overlap := shared / (area(seen.Box) + area(truth.Box) - shared)
		if overlap >= leastOverlap && seen.Picture == truth.Picture && isEntity[seen.ID] {
			work.spend(candidateCost)
			candidates = append(candidates, Relation{From: other, To: own, Score: overlap})
		}
	})
	slices.SortFunc(candidates, func(a, b Relation) int { return cmp.Or(a.To-b.To, a.From-b.From) })
	return candidates
}
