package answer

import (
	"slices"

	"github.com/p3-lang/p3/runtime/value"
)

// chain is an option's entities, read as claims that one leads to the next.
type chain struct {
	links []link
	// named counts the entities, and unnamed the further places that arrows lead to or from.
	named, unnamed int
}

// link is the claim that one entity leads to another.
type link struct {
	from, to mention
	// eitherWay says that the option does not tell which is which.
	eitherWay bool
	// verb has the words between the two, if those are all that joins them. isReversed says that to comes before them.
	verb       []string
	isReversed bool
	// isDenied says that the words negate the link.
	isDenied bool
}

// chainOf takes entities in the order of the text.
func (p passage) chainOf(entities []mention) chain {
	c := chain{named: len(entities)}
	joints := p.joints(entities)
	start := 0
	for end := range entities {
		if end == len(joints) || separates(joints, end) {
			c.addRun(entities[start:end+1], joints[start:end])
			start = end + 1
		}
	}
	for _, gap := range p.Gaps {
		if arrows.MatchString(gap) {
			c.unnamed++
		}
	}
	for _, j := range joints {
		if j.isArrow {
			c.unnamed--
		}
	}
	return c
}

// separates reports whether joint i stands between two chains, as the comma does in "a to b, c to d".
func separates(joints []joint, i int) bool {
	own := joints[i].binding
	if own == bySemicolon {
		return true
	}
	isInner := i > 0 && i+1 < len(joints)
	return isInner && joints[i-1].binding > own && joints[i+1].binding > own
}

// addRun adds the links of one chain. Where it has arrows or the like, what is
// only listed shares one step: "a to b and c" leads from a to both.
func (c *chain) addRun(entities []mention, joints []joint) {
	anyLink := slices.ContainsFunc(joints, func(j joint) bool { return j.binding == byLink })
	steps := [][]mention{{entities[0]}}
	var between []joint
	for i, j := range joints {
		if j.binding == byLink || !anyLink {
			steps = append(steps, nil)
			between = append(between, j)
		}
		last := len(steps) - 1
		steps[last] = append(steps[last], entities[i+1])
	}
	for i, j := range between {
		for _, left := range steps[i] {
			for _, right := range steps[i+1] {
				c.addLink(left, right, j)
			}
		}
	}
}

// addLink adds a link for each way that a joint runs. Only an arrow can link an entity to itself.
func (c *chain) addLink(left, right mention, j joint) {
	isRepetition := left.meanings[0].Owner == right.meanings[0].Owner
	if isRepetition && !j.isArrow {
		return
	}
	l := link{from: left, to: right, eitherWay: j.direction == unstated, verb: j.words}
	l.isDenied = slices.ContainsFunc(j.words, denies)
	if j.direction != backward {
		c.links = append(c.links, l)
	}
	if j.direction == backward || j.direction == bothWays {
		c.links = append(c.links, l.reversed())
	}
}

func (l link) reversed() link {
	l.from, l.to = l.to, l.from
	l.isReversed = !l.isReversed
	return l
}

// directed turns the link as its verb says, if that is one of a record's.
func (l link) directed(known verbs) link {
	way, isKnown := known.directionOf(l.verb)
	if !isKnown {
		return l
	}
	l.eitherWay = false
	if l.isReversed != (way == backward) {
		return l.reversed()
	}
	return l
}

// linkEnds returns the entities of a record that has two, and no symbol that an option would have to name.
func linkEnds(record value.Datum) (from, to int, ok bool) {
	if record.Sort != value.SortRecord {
		return 0, 0, false
	}
	ends := make([]int, 0, 2)
	for _, part := range record.Items {
		switch part.Sort {
		case value.SortEntity:
			ends = append(ends, int(part.Number))
		case value.SortSymbol:
			return 0, 0, false
		}
	}
	if len(ends) != 2 {
		return 0, 0, false
	}
	return ends[0], ends[1], true
}

// score is 0 unless d bears out every link, each in its direction.
func (c chain) score(d value.Datum, known verbs) float64 {
	total := 0.0
	for _, l := range c.links {
		fit := l.directed(known).fit(d)
		if fit == 0 || l.isDenied {
			return 0
		}
		total += fit
	}
	meanFit := total / float64(len(c.links))
	return meanFit * (c.namedShare() + breadthBonus*float64(c.named))
}

func (c chain) namedShare() float64 { return float64(c.named) / float64(c.named+c.unnamed) }

// fit says how well the best of d's records bears the link out, from 0 to 1.
func (l link) fit(d value.Datum) float64 {
	best := 0.0
	for rank, record := range d.Elements() {
		from, to, ok := linkEnds(record)
		if ok {
			best = max(best, rankWorth(d, rank)*l.fitEnds(from, to))
		}
	}
	return best
}

// fitEnds says how surely the link leads from one entity to another.
func (l link) fitEnds(from, to int) float64 {
	fit := func(from, to int) float64 {
		fromFit := l.from.fit(from)
		toFit := l.to.fit(to)
		if fromFit == 0 || toFit == 0 {
			return 0
		}
		return (fromFit + toFit) / 2
	}
	if l.eitherWay {
		return max(fit(from, to), fit(to, from))
	}
	return fit(from, to)
}
