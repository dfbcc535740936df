package answer

import (
	"regexp"
	"slices"
	"strings"
)

// reference is an option that speaks of others. It holds if just those do. For "none", there are none.
type reference struct {
	others []int
}

const theOptions = `( of)?( the)? (above|these|this|them|those|options?|answers?)`

var (
	noneOfThem = regexp.MustCompile(`^(none|neither|nothing|no one)(` + theOptions + `( \w+)?)?$`)
	allOfThem  = regexp.MustCompile(`^(all|both)(` + theOptions + `( \w+){0,2})?$`)
	byLetters  = regexp.MustCompile(`^(both |only |options? )*[a-h]( [a-h])*( and [a-h]| only)?$`)
)

// readReference returns nil unless option i speaks of other options.
func readReference(options []option, i int) *reference {
	own := &options[i]
	entities := own.entities.mentions
	if len(entities) > 0 && entities[0].meanings[0].Score == 1 {
		return nil
	}
	words := strings.Join(own.Tokens, " ")
	switch {
	case noneOfThem.MatchString(words):
		return &reference{}
	case allOfThem.MatchString(words):
		return &reference{others: allBut(options, i)}
	case len(own.Tokens) > 1 && byLetters.MatchString(words):
		return &reference{others: lettered(options, i)}
	}
	return nil
}

// allBut lists what "all of the above" means as option i. Near the top, it means those below as well.
func allBut(options []option, i int) []int {
	var others []int
	for j, other := range options {
		isMeant := j < i || j > i && i < 2
		if isMeant && !noneOfThem.MatchString(strings.Join(other.Tokens, " ")) {
			others = append(others, j)
		}
	}
	return others
}

// lettered lists the options whose letters option i gives.
func lettered(options []option, i int) []int {
	var others []int
	for _, token := range options[i].Tokens {
		j := int(token[0] - 'a')
		if len(token) == 1 && j < len(options) && j != i {
			others = append(others, j)
		}
	}
	return others
}

// scoreReferences scores the options that speak of others, once those have their scores.
// "None" needs some option to have been understood, or it would win whenever nothing is.
func (o *Options) scoreReferences(understood bool) {
	best := o.bestScore()
	for i := range o.options {
		ref := o.options[i].reference
		switch {
		case ref == nil:
		case len(ref.others) == 0:
			if best == 0 && understood {
				o.scores[i] = 1
			}
		case !slices.ContainsFunc(ref.others, o.fails):
			// Naming two options that hold beats each of them, and naming one does not.
			o.scores[i] = best + float64(len(ref.others)) - 1.5
		}
	}
}

// fails reports whether option i cannot be one of those that "all of the above" rests on.
func (o *Options) fails(i int) bool {
	return o.scores[i] < holds || o.options[i].reference != nil
}
