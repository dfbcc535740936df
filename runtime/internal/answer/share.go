package answer

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/value"
)

const (
	// Between options that are borne out equally, these favour the one that
	// names more, and then the one whose items come earlier in a list.
	breadthBonus = 0.01
	rankCost     = 1e-4
	lastRank     = 90
	// holds is the score from which an option counts as true for "all of the above".
	holds = 0.7
)

// scoreByShare scores each option by the share of what it says that d bears out.
func (o *Options) scoreByShare(d value.Datum) {
	understood := false
	for i := range o.options {
		score, relevant := o.share(&o.options[i], d)
		o.scores[i] = score
		understood = understood || relevant
	}
	o.scoreReferences(understood)
}

// share also says whether the option speaks of the kind of thing that d holds.
func (o *Options) share(own *option, d value.Datum) (score float64, relevant bool) {
	elements := d.Elements()
	if len(elements) == 0 {
		return 0, true
	}
	first := elements[0]
	switch first.Sort {
	case value.SortBool:
		return own.truthFit(first), own.truth != nil
	case value.SortNumber:
		return own.numberShare(d), len(own.numbers) > 0
	case value.SortString:
		return own.textShare(d), true
	}
	if holdsPaths(d) {
		return own.chain.pathScore(d), len(own.chain.links) > 0
	}
	mentions := own.mentionsOf(first.Sort)
	if own.reference != nil || len(mentions) == 0 {
		return 0, false
	}
	_, _, isLink := linkEnds(first)
	if isLink && len(own.chain.links) > 0 {
		return own.chain.score(d, o.wording.verbs()[fieldsKey(first.Fields)]), true
	}
	return o.mentionShare(own, mentions, d), true
}

// mentionsOf returns the mentions that can name a value of the given sort, or its parts.
func (own *option) mentionsOf(sort value.Sort) []mention {
	switch sort {
	case value.SortEntity:
		return own.entities.mentions
	case value.SortSymbol:
		return own.symbols.mentions
	}
	return own.mentions
}

// mentionShare is the mean fit of an option's mentions to the elements of d that it names whole,
// scaled by whether it keeps their order.
func (o *Options) mentionShare(own *option, mentions []mention, d value.Datum) float64 {
	elements := d.Elements()
	namesEntity := len(own.entities.mentions) > 0
	o.borne = reuse.Zeroed(o.borne, len(mentions))
	for rank, element := range elements {
		parts := partsOf(element)
		if o.namesAll(mentions, parts, !namesEntity) {
			o.bear(mentions, parts, rankWorth(d, rank))
		}
	}
	score := 0.0
	for _, fit := range o.borne {
		score += fit * (1/float64(len(mentions)) + breadthBonus)
	}
	ofSymbols := elements[0].Sort == value.SortSymbol
	if ofSymbols && namesEntity && o.repeated(own) == 0 {
		score /= 2 // it says so of something that the question did not ask about
	}
	if ofSymbols || !namesEntity {
		return score * own.symbols.orderWorth(d, o.names)
	}
	return score * own.entities.orderWorth(d, o.names)
}

// rankWorth is a hair less for each later item of a list, which breaks ties toward its head.
func rankWorth(d value.Datum, rank int) float64 {
	if d.Sort != value.SortList {
		return 1
	}
	return 1 - rankCost*float64(min(rank, lastRank))
}

// partsOf returns a record's values, or else the element alone.
func partsOf(element value.Datum) []value.Datum {
	if element.Sort == value.SortRecord {
		return element.Items
	}
	return []value.Datum{element}
}

// names reports whether a mention names an element or one of its parts.
func (o *Options) names(m mention, element value.Datum) bool {
	return slices.ContainsFunc(partsOf(element), func(part value.Datum) bool { return o.fit(m, part) > 0 })
}

// namesAll reports whether all the entities and symbols among parts are mentioned, the
// entities in order. If implicit, the entities that the question names count as mentioned.
func (o *Options) namesAll(mentions []mention, parts []value.Datum, implicit bool) bool {
	unused := mentions
	for _, part := range parts {
		namesPart := func(m mention) bool { return o.fit(m, part) > 0 }
		switch part.Sort {
		case value.SortSymbol:
			if !slices.ContainsFunc(mentions, namesPart) {
				return false
			}
		case value.SortEntity:
			at := slices.IndexFunc(unused, namesPart)
			if at >= 0 {
				unused = unused[at+1:]
			} else if !implicit || bestFit(o.asked, int(part.Number)) == 0 {
				return false
			}
		}
	}
	return true
}

// bear notes how well parts bear out each mention.
func (o *Options) bear(mentions []mention, parts []value.Datum, worth float64) {
	for i, m := range mentions {
		for _, part := range parts {
			o.borne[i] = max(o.borne[i], o.fit(m, part)*worth)
		}
	}
}
