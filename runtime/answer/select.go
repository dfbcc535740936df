package answer

import (
	"math"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/text"
	"github.com/p3-lang/p3/runtime/value"
)

const (
	// Between options that are borne out equally, these favour the one that
	// names more, and then the one whose items come earlier in a list.
	breadthBonus = 0.01
	rankCost     = 1e-4
	// holds is the score from which an option counts as true for "all of the above".
	holds = 0.7
)

// Select returns the options that fit d best. Several are a tie; options that
// are worded alike count once, as the first. The result is valid until the next call.
func (o *Options) Select(d value.Datum, into []int) []int {
	understood := false
	for i := range o.options {
		var relevant bool
		o.scores[i], relevant = o.score(&o.options[i], d)
		understood = understood || relevant
	}
	plain := slices.Max(append(o.scores, 0))
	for i, own := range o.options {
		switch {
		case !own.meta:
		case len(own.refers) == 0 && plain == 0 && understood:
			o.scores[i] = 1
		case len(own.refers) > 0 && !slices.ContainsFunc(own.refers, func(j int) bool { return o.scores[j] < holds || o.options[j].meta }):
			o.scores[i] = plain + float64(len(own.refers)) - 1.5
		}
	}
	best, into := slices.Max(append(o.scores, 0)), into[:0]
	for i, score := range o.scores {
		if score > 0 && score > best-1e-9 && !slices.ContainsFunc(into, func(j int) bool { return o.Alike(i, j) }) {
			into = append(into, i)
		}
	}
	return into
}

// Alike reports whether two options are worded alike.
func (o *Options) Alike(i, j int) bool { return slices.Equal(o.options[i].tokens, o.options[j].tokens) }

// Score is how well option i fitted the last denotation given to Select.
func (o *Options) Score(i int) float64 { return o.scores[i] }

// Reading says what option i was taken to mention.
func (o *Options) Reading(i int, name func(entity int) string) (mentions []string) {
	own := o.options[i]
	for _, m := range own.mentions {
		var meanings []string
		for _, meaning := range m.meanings {
			if m.isEntity {
				meanings = append(meanings, name(meaning.Owner))
			} else {
				meanings = append(meanings, o.wording.symbols[meaning.Owner])
			}
		}
		mentions = append(mentions, strings.Join(meanings, " or "))
	}
	switch {
	case own.meta && len(own.refers) == 0:
		mentions = append(mentions, "none of the other options")
	case own.meta:
		mentions = append(mentions, "several other options")
	case own.number != nil:
		mentions = append(mentions, value.Datum{Sort: value.SortNumber, Number: *own.number}.String())
	}
	return mentions
}

// Entities counts the entities that option i names, and how many of them the question names too.
func (o *Options) Entities(i int) (named, repeated int) { return o.entitiesOf(&o.options[i]) }

func (o *Options) entitiesOf(own *option) (named, repeated int) {
	for _, m := range own.mentions[:own.entities] {
		if o.isAsked(m.meanings[0].Owner) >= holds {
			repeated++
		}
	}
	return own.entities, repeated
}

func (o *Options) isAsked(entity int) (score float64) {
	for _, m := range o.asked {
		score = max(score, m.fit(entity))
	}
	return score
}

func (m mention) fit(owner int) float64 {
	for _, meaning := range m.meanings {
		if meaning.Owner == owner {
			return meaning.Score
		}
	}
	return 0
}

// score also says whether the option speaks of the kind of thing that d holds.
func (o *Options) score(own *option, d value.Datum) (score float64, relevant bool) {
	elements := d.Elements()
	if len(elements) == 0 {
		return 0, true
	}
	mentions := own.mentions
	switch elements[0].Sort {
	case value.SortBool:
		return float64(value.Bool(own.truth != nil && *own.truth == (elements[0].Number != 0))), own.truth != nil
	case value.SortNumber:
		return float64(value.Bool(own.number != nil && slices.ContainsFunc(elements, func(e value.Datum) bool {
			return e.Number == *own.number || e.Number != math.Trunc(e.Number) && math.Abs(e.Number-*own.number) <= 0.005*math.Abs(e.Number)
		}))), own.number != nil
	case value.SortString:
		return o.scoreText(own, elements), true
	case value.SortEntity:
		mentions = mentions[:own.entities]
	case value.SortSymbol:
		mentions = mentions[own.entities:]
	}
	if own.meta || len(mentions) == 0 {
		return 0, false
	}
	o.borne = append(o.borne[:0], make([]float64, len(mentions))...)
	for rank, element := range elements {
		if d.Sort != value.SortList {
			rank = 0
		}
		o.bear(mentions, own.entities == 0, element, 1-rankCost*float64(min(rank, 90)))
	}
	for _, fit := range o.borne {
		score += fit * (1/float64(len(mentions)) + breadthBonus)
	}
	if named, repeated := o.entitiesOf(own); elements[0].Sort == value.SortSymbol && named > 0 && repeated == 0 {
		score /= 2 // it says so of something that the question did not ask about
	}
	return score, true
}

func (o *Options) scoreText(own *option, elements []value.Datum) (score float64) {
	written := " " + strings.Join(text.Singulars(own.tokens), " ") + " "
	for _, element := range elements {
		if words := text.Singulars(text.Tokens(element.Text)); len(words) > 0 && strings.Contains(written, " "+strings.Join(words, " ")+" ") {
			score += float64(len(words)) / float64(len(own.tokens))
		}
	}
	return score
}

func (o *Options) fit(m mention, element value.Datum) float64 {
	if m.isEntity && element.Sort == value.SortEntity {
		return m.fit(int(element.Number))
	}
	if symbol, known := slices.BinarySearch(o.wording.symbols, element.Text); known && !m.isEntity && element.Sort == value.SortSymbol {
		return m.fit(symbol)
	}
	return 0
}

// bear notes the mentions that an element bears out. A record bears out its
// parts only if all are mentioned, its entities in order. An option that names
// no entity speaks of those in the question.
func (o *Options) bear(mentions []mention, implicit bool, element value.Datum, worth float64) {
	parts := element.Items
	if element.Sort != value.SortRecord {
		parts = []value.Datum{element}
	}
	after := -1
	for _, part := range parts {
		from := 0
		if part.Sort == value.SortEntity {
			from = after + 1
		}
		at := slices.IndexFunc(mentions[from:], func(m mention) bool { return o.fit(m, part) > 0 })
		switch {
		case at >= 0 && part.Sort == value.SortEntity:
			after = from + at
		case at >= 0 || part.Sort != value.SortEntity && part.Sort != value.SortSymbol:
		case part.Sort == value.SortSymbol || !implicit || o.isAsked(int(part.Number)) == 0:
			return
		}
	}
	for i, m := range mentions {
		for _, part := range parts {
			o.borne[i] = max(o.borne[i], o.fit(m, part)*worth)
		}
	}
}
