package decline

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/english"
	"github.com/p3-lang/p3/runtime/internal/text"
)

// culprit is a name that the environment lacks, or a word that the theory lacks.
type culprit struct {
	ccg.Span
	isName bool
}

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

const (
	longestName = 3
	// mostProbed is the number of unknown words beyond which any parse of them would be chance.
	mostProbed = 6
)

// strangeTokens lists those that nothing accounts for, and that no parse may skip.
func strangeTokens(l *ccg.Lexicon, s *ccg.Sentence) []int {
	return tokensWhere(s, func(i int) bool { return isStrange(l, s, i) && s.Needs(i) })
}

func isStrange(l *ccg.Lexicon, s *ccg.Sentence, i int) bool {
	return !s.Filler[i] && !l.Knows(s.Tokens[i]) && !s.Covers(i)
}

func tokensWhere(s *ccg.Sentence, test func(int) bool) (tokens []int) {
	for i := range s.Tokens {
		if test(i) {
			tokens = append(tokens, i)
		}
	}
	return tokens
}

// findUnknown returns the culprits in order, or none if the fault is not in the words.
func (in *inquest) findUnknown(s *ccg.Sentence) []culprit {
	strange := strangeTokens(in.lexicon, s)
	if len(strange) == 0 {
		// A word that could have been skipped may still be the one that was needed.
		strange = tokensWhere(s, func(i int) bool { return isStrange(in.lexicon, s, i) && isContent(s.Words[i]) })
	}
	if len(strange) == 0 {
		return in.findHiddenNames(s)
	}
	if found := in.probeUnknown(s, strange, in.lexicon.HasGrammar()); found != nil {
		return found
	}
	return guessUnknown(s, strange)
}

func isContent(word string) bool { return !text.IsFunctionWord(word) && !english.Protected(word) }

// findHiddenNames looks for a name that is made of parts of the lexicon's phrases, or of other names.
func (in *inquest) findHiddenNames(s *ccg.Sentence) []culprit {
	suspects := tokensWhere(s, func(i int) bool {
		isStranded := !s.Covers(i) && s.Needs(i) && isContent(s.Words[i])
		joinsNames := isJoined(s, i) && nameStart(s, i) < i && nameEnd(s, i) > i
		return isStranded || joinsNames
	})
	found := in.probeUnknown(s, suspects, false)
	if slices.ContainsFunc(found, func(c culprit) bool { return !c.isName }) {
		return nil
	}
	return found
}

// probeUnknown lets the best parse say what each of some tokens is. It returns nil if there is none.
func (in *inquest) probeUnknown(s *ccg.Sentence, tokens []int, asWords bool) []culprit {
	if len(tokens) == 0 || len(tokens) > mostProbed {
		return nil
	}
	standIns := standInsFor(s, tokens, asWords)
	supposed, err := in.lexicon.Supposing(s, standIns)
	if err != nil {
		return nil
	}
	parse := in.probe(supposed, 0)
	if parse == nil {
		return nil
	}
	var found []culprit
	for _, leaf := range parse.Leaves() {
		span := ccg.Span{Start: leaf.Start, End: leaf.End}
		if slices.ContainsFunc(standIns, func(standIn ccg.StandIn) bool { return standIn.Span == span }) {
			found = append(found, culprit{Span: span, isName: leaf.Rule == "name"})
		}
	}
	return found
}

func standInsFor(s *ccg.Sentence, tokens []int, asWords bool) (standIns []ccg.StandIn) {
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
			if isJoined(s, end) && nameEnd(s, end) > end {
				addName(start, nameEnd(s, end), -swallowCost)
			}
			if !isJoined(s, end) || !slices.Contains(tokens, end) {
				break
			}
		}
		for _, sense := range openClasses {
			if asWords {
				standIns = append(standIns, ccg.StandIn{Span: ccg.Span{Start: start, End: start + 1}, Sense: sense, Weight: -wordCost})
			}
		}
	}
	// A near miss may have a known word in it.
	for _, doubt := range s.Doubts {
		if slices.ContainsFunc(tokens, func(i int) bool { return doubt.Start <= i && i < doubt.End }) {
			addName(doubt.Start, doubt.End, 0)
		}
	}
	return standIns
}

// guessUnknown goes by what surrounds each run of strange tokens.
func guessUnknown(s *ccg.Sentence, strange []int) (found []culprit) {
	for _, i := range strange {
		span := ccg.Span{Start: i, End: i + 1}
		for _, doubt := range s.Doubts {
			if doubt.Start <= i && i < doubt.End {
				span.End = max(span.End, doubt.End)
			}
		}
		if len(found) > 0 && i < found[len(found)-1].End {
			continue
		}
		hasArticle := i > 0 && ccg.IsArticle(s.Words[i-1]) && s.Words[i-1] != "its" && s.Words[i-1] != "their"
		isDescribing := isJoined(s, i+1) && (s.Words[i+1] == "of" || slices.Contains(strange, i+1) || startsNoun(s, i+1))
		found = append(found, culprit{Span: span, isName: len(doubtsAt(s, span)) > 0 || hasArticle && !isDescribing})
	}
	return found
}

func startsNoun(s *ccg.Sentence, i int) bool {
	return slices.ContainsFunc(s.Matches, func(m ccg.Match) bool {
		return m.Start == i && (m.IsName() || m.Category.String() == "N")
	})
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
