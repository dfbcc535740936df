package foodweb

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	generated "github.com/p3-lang/p3/generated/foodweb"
)

// meal is an eater and its food, by their positions in Elements.
type meal struct {
	eater, food int
}

func compareMeals(a, b meal) int {
	return cmp.Or(a.eater-b.eater, a.food-b.food)
}

// Environment turns the diagram into the theory's input.
func (d *Diagram) Environment(id string) generated.Environment {
	if d.Calibrated {
		return d.calibratedEnvironment(id)
	}
	n := d.nodes(unlimited())
	pairs := d.evidence(n)
	env := generated.Environment{ID: id}
	linked := map[int]float64{}
	for _, m := range slices.SortedFunc(maps.Keys(pairs), compareMeals) {
		p := pairs[m]
		p.From = d.Elements[m.eater].ID
		p.To = d.Elements[m.food].ID
		p.Share = rounded(p.Share)
		p.Expected = rounded(p.Expected)
		p.Path = rounded(p.Path)
		if d.isWorthKeeping(m, p) {
			linked[m.eater] = max(linked[m.eater], p.Expected)
			linked[m.food] = max(linked[m.food], p.Expected)
			env.Pairs = append(env.Pairs, *p)
		}
	}
	env.Entities = d.entities(n, linked)
	return env
}

func rounded(x float64) float64 { return math.Round(x*1e4) / 1e4 }

// leastExpected is the expected number of arrows from which a pair with no linkage is kept.
const leastExpected = 0.005

func (d *Diagram) isWorthKeeping(m meal, p *generated.Pair) bool {
	if p.Link == 0 {
		return p.Expected >= leastExpected
	}
	bothTexts := !d.Elements[m.eater].Picture && !d.Elements[m.food].Picture
	return p.Expected > 0 || bothTexts
}

// entities lists the texts, and the pictures that are linked.
func (d *Diagram) entities(n nodes, linked map[int]float64) []generated.Entity {
	var entities []generated.Entity
	pictures := 0
	for i, e := range d.Elements {
		_, isLinked := linked[i]
		if e.Picture && !isLinked {
			continue
		}
		name := cmp.Or(e.Text, "(blank)")
		if e.Picture {
			pictures++
			name = fmt.Sprint("unlabelled picture B", pictures)
		}
		entities = append(entities, generated.Entity{
			ID:       e.ID,
			Name:     name,
			Score:    e.Score,
			Box:      &e.Box,
			Picture:  e.Picture,
			Caption:  e.Caption,
			Pictured: rounded(n.pictured[i]),
			Linked:   linked[i],
		})
	}
	return entities
}

// directedLink is a link with its share of its arrow's support.
type directedLink struct {
	Relation
	share float64
}

// leastArrowTotal keeps a faint arrow from giving its only link full support.
const leastArrowTotal = 0.5

// directedLinks returns the links that have any support.
// One with no direction becomes two, with half of its share each.
func (d *Diagram) directedLinks() []directedLink {
	totals := map[string]float64{}
	for _, link := range d.Links {
		totals[link.Arrow] += link.Score
	}
	var links []directedLink
	for _, link := range d.Links {
		if link.Score == 0 {
			continue
		}
		own := directedLink{Relation: link, share: link.Score / max(totals[link.Arrow], leastArrowTotal)}
		if link.Score == 1 {
			own.share = 1 // an annotator's links are all true, even if one arrow has several
		}
		if link.Undirected {
			own.share /= 2
			reverse := own
			reverse.From = link.To
			reverse.To = link.From
			links = append(links, reverse)
		}
		links = append(links, own)
	}
	return links
}

// evidence is what the arrows say of each eater and food.
type evidence map[meal]*generated.Pair

func (e evidence) pair(eater, food reading) *generated.Pair {
	m := meal{eater: eater.entity, food: food.entity}
	if e[m] == nil {
		e[m] = &generated.Pair{}
	}
	return e[m]
}

// evidence gathers, for each eater and food, the best linkage and how the arrows divide their support.
func (d *Diagram) evidence(n nodes) evidence {
	pairs := evidence{}
	shares := map[string]map[*generated.Pair]float64{}
	for _, link := range d.directedLinks() {
		pairs.expect(n.possible[link.To], n.possible[link.From], link.share)
		eater := n.matched[link.To]
		food := n.matched[link.From]
		p := pairs.pair(eater, food)
		if link.Undirected {
			// A linkage would vouch for this direction, so the line only adds to what is expected.
			p.Undirected = p.Link == 0
			continue
		}
		if link.Score > p.Link {
			p.Link = link.Score
			p.Path = link.Score * eater.weight * food.weight
			p.Arrow = &link.Arrow
			p.Undirected = false
		}
		if shares[link.Arrow] == nil {
			shares[link.Arrow] = map[*generated.Pair]float64{}
		}
		shares[link.Arrow][p] += link.share
	}
	for _, supported := range shares {
		most := slices.Max(slices.Collect(maps.Values(supported)))
		for p, share := range supported {
			p.Share = max(p.Share, min(share, 1))
			p.Best = p.Best || share == most
		}
	}
	return pairs
}

// expect spreads a link's share over all that its ends may stand for.
func (e evidence) expect(eaters, foods []reading, share float64) {
	for _, eater := range eaters {
		for _, food := range foods {
			if eater.entity != food.entity {
				e.pair(eater, food).Expected += share * eater.weight * food.weight
			}
		}
	}
}
