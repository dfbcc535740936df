package foodweb

import "slices"

// reading is an entity that an element may stand for, and how surely. Entities are positions in Elements.
type reading struct {
	entity int
	weight float64
}

const (
	// A label that is a scrap of a longer one seldom names a picture.
	scrapDiscount = 0.2
	// The weights with which a picture stands for itself if no text is matched to it, and for the one that is.
	unlabelledWeight = 0.2
	matchedFactor    = 4
)

// nodes is a diagram's entities: its texts, and the linked pictures that no text is matched to.
type nodes struct {
	// matched gives each element's entity under the maximum matching, and possible all that it might be.
	matched  []reading
	possible [][]reading
	// pictured gives the score with which a text is matched to a picture.
	pictured map[int]float64
}

func (d *Diagram) nodes(work *budget) nodes {
	n := nodes{
		matched:  make([]reading, len(d.Elements)),
		possible: make([][]reading, len(d.Elements)),
		pictured: map[int]float64{},
	}
	wholes := d.wholes(work)
	for i, whole := range wholes {
		n.matched[i] = reading{entity: i, weight: 1}
		n.possible[i] = []reading{{entity: whole, weight: 1}}
	}
	labels := slices.Clone(d.Labels)
	for i, label := range labels {
		if wholes[label.From] != label.From {
			labels[i].Score *= scrapDiscount
		}
	}
	for _, label := range match(labels, work) {
		n.matched[label.To] = reading{entity: label.From, weight: label.Score}
		n.pictured[label.From] = label.Score
	}
	labelsOf := byPicture(labels)
	for i, e := range d.Elements {
		if e.Picture {
			n.possible[i] = n.namings(i, labelsOf[i], wholes)
		}
	}
	return n
}

func byPicture(labels []Relation) map[int][]Relation {
	grouped := map[int][]Relation{}
	for _, label := range labels {
		grouped[label.To] = append(grouped[label.To], label)
	}
	return grouped
}

// namings shares a picture among the texts that may label it. The matched one counts most.
func (n *nodes) namings(picture int, labels []Relation, wholes []int) []reading {
	readings := certainNamings(labels)
	if len(readings) > 0 {
		return readings
	}
	matched := n.matched[picture].entity
	if matched == picture {
		readings = append(readings, reading{entity: picture, weight: unlabelledWeight})
	}
	for _, label := range labels {
		weight := label.Score * label.Score
		if label.From == matched {
			weight *= matchedFactor
		}
		if weight > 0 {
			readings = append(readings, reading{entity: wholes[label.From], weight: weight})
		}
	}
	total := 0.0
	for _, r := range readings {
		total += r.weight
	}
	for i := range readings {
		readings[i].weight /= total
	}
	return readings
}

// certainNamings lists the texts that an annotator tied to a picture.
func certainNamings(labels []Relation) []reading {
	var readings []reading
	for _, label := range labels {
		if label.Score == 1 {
			readings = append(readings, reading{entity: label.From, weight: 1})
		}
	}
	return readings
}
