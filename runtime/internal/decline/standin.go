package decline

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/ccg"
)

// openClasses are what a word that is no name may be. Their forms matter only in that they can be applied.
var openClasses = []string{
	"N : lambda x: x != x",
	"ADJ : lambda x: x != x",
	"VP : lambda x: x != x",
	"TV : lambda y, x: x != y",
	"RN : lambda y, x: x != y",
}

// The weights of stand-ins. Where either would do, a name is likelier than a word.
const (
	wordCost = 2
	// swallowCost is for a name that takes in one which the environment has, as "toy boat" does.
	swallowCost = 3
	// doubtBonus is for a name that is nearly the environment's.
	doubtBonus = 2
)

// longestName is the most unknown words that are taken as one name.
const longestName = 3

// standInsFor lists the names that some tokens may be part of and, if asWords, the kinds of word that each may be.
func (in *inquest) standInsFor(s *ccg.Sentence, tokens []int, asWords bool) (standIns []ccg.StandIn) {
	addName := func(start, end int, weight float64) {
		span := ccg.Span{Start: start, End: end}
		if len(doubtsAt(s, span)) > 0 {
			weight += doubtBonus
		}
		standIns = append(standIns, ccg.StandIn{Span: span, Name: spell(s, span), Weight: weight})
	}
	for _, start := range tokens {
		for end := start + 1; end <= start+longestName; end++ {
			if nameEnd(s, start) < end {
				addName(start, end, 0)
			}
			if isJoined(s, start) && nameStart(s, start) < start {
				addName(nameStart(s, start), end, -swallowCost)
			}
			if !isJoined(s, end) {
				break
			}
			if nameEnd(s, end) > end {
				addName(start, nameEnd(s, end), -swallowCost)
			}
			if slices.Contains(tokens, end) {
				continue
			}
			if nameEnd(s, end) == end && !isSuperlative(s.Words[start]) && in.endsAName(s.Words[end]) {
				addName(start, end+1, 0) // "East Pier", beside a North Pier
			}
			break
		}
	}
	// A near miss may have a known word in it.
	for _, doubt := range s.Doubts {
		if slices.ContainsFunc(tokens, func(i int) bool { return doubt.Start <= i && i < doubt.End }) {
			addName(doubt.Start, doubt.End, 0)
		}
	}
	if !asWords {
		return standIns
	}
	for _, i := range tokens {
		span := ccg.Span{Start: i, End: i + 1}
		for _, sense := range openClasses {
			standIns = append(standIns, ccg.StandIn{Span: span, Sense: sense, Weight: -wordCost})
		}
	}
	return standIns
}

func isSuperlative(word string) bool {
	return len(word) > len("west") && strings.HasSuffix(word, "est")
}

// endsAName reports whether a word is the last of several in some name.
func (in *inquest) endsAName(word string) bool {
	isEnded := func(name string) bool {
		space := strings.LastIndexByte(name, ' ')
		return space > 0 && strings.EqualFold(name[space+1:], word)
	}
	hasOne := func(list ccg.NameList) bool { return slices.ContainsFunc(list.Names, isEnded) }
	return slices.ContainsFunc(in.names(), hasOne)
}

// isJoined reports whether token i follows another with only a space or a hyphen between.
func isJoined(s *ccg.Sentence, i int) bool {
	return i > 0 && i < len(s.Words) && (s.Gaps[i] == " " || s.Gaps[i] == "-")
}

// nameStart is where the longest name that ends before token i begins. With none, it is i.
func nameStart(s *ccg.Sentence, i int) int {
	start := i
	for _, m := range s.Matches {
		if m.IsName() && m.End == i {
			start = min(start, m.Start)
		}
	}
	return start
}

// nameEnd is where the longest name that begins at token i ends. With none, it is i.
func nameEnd(s *ccg.Sentence, i int) int {
	end := i
	for _, m := range s.Matches {
		if m.IsName() && m.Start == i {
			end = max(end, m.End)
		}
	}
	return end
}

func doubtsAt(s *ccg.Sentence, span ccg.Span) []ccg.Doubt {
	return slices.DeleteFunc(slices.Clone(s.Doubts), func(d ccg.Doubt) bool {
		return d.Start != span.Start || d.End != span.End
	})
}
