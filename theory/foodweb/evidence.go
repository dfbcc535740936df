package foodweb

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	generated "github.com/p3-lang/p3/generated/foodweb"
)

// reading is an entity that an element may stand for, and how surely.
type reading struct {
	entity int
	weight float64
}

// A label that is a scrap of a longer one seldom names a picture.
const scrapDiscount = 0.2

// nodes is a diagram's entities: its texts, and the linked pictures that no text is matched to.
type nodes struct {
	// matched gives each element's entity under the maximum matching, and
	// possible all that it might be. Entities are positions in Elements.
	matched  []reading
	possible [][]reading
	pictured map[int]float64
}

func (d *Diagram) nodes() nodes {
	n := nodes{make([]reading, len(d.Elements)), make([][]reading, len(d.Elements)), map[int]float64{}}
	labels := slices.Clone(d.Labels)
	for i := range d.Elements {
		n.matched[i], n.possible[i] = reading{i, 1}, []reading{{d.whole(i), 1}}
	}
	for i, label := range labels {
		if n.possible[label.From][0].entity != label.From {
			labels[i].Score *= scrapDiscount
		}
	}
	for _, label := range match(labels) {
		n.matched[label.To], n.pictured[label.From] = reading{label.From, label.Score}, label.Score
	}
	for picture, e := range d.Elements {
		if e.Picture {
			n.possible[picture] = n.namings(picture, labels)
		}
	}
	return n
}

// namings shares a picture among the texts that may label it. The matched one counts most.
func (n *nodes) namings(picture int, labels []Relation) (readings []reading) {
	total := 0.0
	if n.matched[picture].entity == picture {
		readings, total = []reading{{picture, 0.2}}, 0.2
	}
	for _, label := range labels {
		if label.To != picture || label.Score == 0 {
			continue
		}
		if label.Score == 1 {
			return n.certain(picture, labels)
		}
		weight := label.Score * label.Score
		if n.matched[picture].entity == label.From {
			weight *= 4
		}
		readings, total = append(readings, reading{n.possible[label.From][0].entity, weight}), total+weight
	}
	for i := range readings {
		readings[i].weight /= total
	}
	return readings
}

// certain lists the texts that an annotator tied to a picture.
func (n *nodes) certain(picture int, labels []Relation) (readings []reading) {
	for _, label := range labels {
		if label.To == picture && label.Score == 1 {
			readings = append(readings, reading{label.From, 1})
		}
	}
	return readings
}

// Environment turns the diagram into the theory's input.
func (d *Diagram) Environment(id string) generated.Environment {
	n := d.nodes()
	pairs := d.evidence(n)
	env, linked := generated.Environment{ID: id}, map[int]float64{}
	for _, key := range slices.SortedFunc(maps.Keys(pairs), func(a, b [2]int) int { return slices.Compare(a[:], b[:]) }) {
		p := pairs[key]
		p.From, p.To, p.Share, p.Expected, p.Path = d.Elements[key[0]].ID, d.Elements[key[1]].ID, rounded(p.Share), rounded(p.Expected), rounded(p.Path)
		if p.Link > 0 && p.Expected > 0 || p.Expected >= 0.005 || p.Link > 0 && !d.Elements[key[0]].Picture && !d.Elements[key[1]].Picture {
			linked[key[0]], linked[key[1]] = max(linked[key[0]], p.Expected), max(linked[key[1]], p.Expected)
			env.Pairs = append(env.Pairs, *p)
		}
	}
	pictures := 0
	for i, e := range d.Elements {
		name := cmp.Or(e.Text, "(blank)")
		if _, isLinked := linked[i]; e.Picture && !isLinked {
			continue
		} else if e.Picture {
			pictures++
			name = fmt.Sprint("unlabelled picture B", pictures)
		}
		env.Entities = append(env.Entities, generated.Entity{
			ID: e.ID, Name: name, Score: e.Score, Box: &e.Box, Picture: e.Picture, Caption: e.Caption, Pictured: rounded(n.pictured[i]), Linked: linked[i],
		})
	}
	return env
}

func rounded(x float64) float64 { return math.Round(x*1e4) / 1e4 }

// evidence gathers, for each eater and food, the best linkage and how the arrows divide their support.
func (d *Diagram) evidence(n nodes) map[[2]int]*generated.Pair {
	pairs, totals := map[[2]int]*generated.Pair{}, map[string]float64{}
	pair := func(eater, food int) *generated.Pair {
		if pairs[[2]int{eater, food}] == nil {
			pairs[[2]int{eater, food}] = &generated.Pair{}
		}
		return pairs[[2]int{eater, food}]
	}
	for _, link := range d.Links {
		totals[link.Arrow] += link.Score
	}
	shares, most := map[string]map[*generated.Pair]float64{}, map[string]float64{}
	for _, link := range d.Links {
		if link.Score == 0 {
			continue
		}
		// An annotator's links are all true, even if one arrow has several.
		share := link.Score / max(totals[link.Arrow], 0.5)
		if link.Score == 1 {
			share = 1
		}
		eater, food := n.matched[link.To], n.matched[link.From]
		p := pair(eater.entity, food.entity)
		if link.Score > p.Link {
			p.Link, p.Path, p.Arrow, p.Undirected = link.Score, link.Score*eater.weight*food.weight, &link.Arrow, link.Undirected
		}
		if shares[link.Arrow] == nil {
			shares[link.Arrow] = map[*generated.Pair]float64{}
		}
		shares[link.Arrow][p] += share
		most[link.Arrow] = max(most[link.Arrow], shares[link.Arrow][p])
		for _, eater := range n.possible[link.To] {
			for _, food := range n.possible[link.From] {
				if eater.entity != food.entity {
					pair(eater.entity, food.entity).Expected += share * eater.weight * food.weight
				}
			}
		}
	}
	for arrow, supported := range shares {
		for p, share := range supported {
			p.Share, p.Best = max(p.Share, min(share, 1)), p.Best || share == most[arrow]
		}
	}
	return pairs
}

// leastOverlap is the intersection over union at which a detection may be an annotated element.
const leastOverlap = 0.3

// Label marks what is true in env, which was made from d, according to the annotated diagram.
// Elements are aligned by a maximum matching on the overlap of their boxes.
func (d *Diagram) Label(env *generated.Environment, annotated *Diagram) {
	var candidates []Relation
	for i, e := range d.Elements {
		present := slices.ContainsFunc(env.Entities, func(entity generated.Entity) bool { return entity.ID == e.ID })
		for j, other := range annotated.Elements {
			shared := sharedArea(e.Box, other.Box)
			overlap := shared / (area(e.Box) + area(other.Box) - shared)
			if d == annotated {
				overlap = float64(1 - min(max(i-j, j-i), 1))
			}
			if present && e.Picture == other.Picture && overlap >= leastOverlap {
				candidates = append(candidates, Relation{From: j, To: i, Score: overlap})
			}
		}
	}
	seenAs := map[int]string{}
	for _, aligned := range match(candidates) {
		seenAs[aligned.From] = d.Elements[aligned.To].ID
	}
	// An annotated element stands for its labels that were detected, or else for itself.
	standsFor := func(element int) (ids []string) {
		for _, label := range annotated.Labels {
			if id, seen := seenAs[label.From]; seen && label.To == element {
				ids = append(ids, id)
			}
		}
		if id, seen := seenAs[element]; seen && ids == nil {
			return []string{id}
		}
		return ids
	}
	env.Labels = generated.Labels{Organism: []generated.OrganismLabel{}, Eats: []generated.EatsLabel{}}
	for _, label := range annotated.Labels {
		addOrganisms(&env.Labels, standsFor(label.To))
	}
	for _, link := range annotated.Links {
		addOrganisms(&env.Labels, slices.Concat(standsFor(link.From), standsFor(link.To)))
		for _, eater := range standsFor(link.To) {
			for _, food := range standsFor(link.From) {
				if eats := (generated.EatsLabel{X: eater, Y: food}); eater != food && !slices.Contains(env.Labels.Eats, eats) {
					env.Labels.Eats = append(env.Labels.Eats, eats)
				}
			}
		}
	}
}

func addOrganisms(labels *generated.Labels, ids []string) {
	for _, id := range ids {
		if organism := (generated.OrganismLabel{X: id}); !slices.Contains(labels.Organism, organism) {
			labels.Organism = append(labels.Organism, organism)
		}
	}
}
