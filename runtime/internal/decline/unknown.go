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

// mostProbed is the number of unknown words beyond which any parse of them would be chance.
const mostProbed = 6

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
	if len(s.Matches) == 0 {
		return guessUnknown(s, strange) // stand-ins alone would parse in any way
	}
	if found := in.probeUnknown(s, strange, in.lexicon.HasGrammar()); found != nil {
		return found
	}
	return guessUnknown(s, strange)
}

func isContent(word string) bool { return !text.IsFunctionWord(word) && !english.Protected(word) }

// isStranded reports whether token i matters, but is known only as part of a phrase that the question does not have.
func isStranded(s *ccg.Sentence, i int) bool {
	return !s.Covers(i) && s.Needs(i) && isContent(s.Words[i])
}

// findHiddenNames looks for a name that is made of parts of the lexicon's phrases, or of other names.
func (in *inquest) findHiddenNames(s *ccg.Sentence) []culprit {
	suspects := tokensWhere(s, func(i int) bool {
		joinsNames := isJoined(s, i) && nameStart(s, i) < i && nameEnd(s, i) > i
		return isStranded(s, i) || joinsNames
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
	standIns := in.standInsFor(s, tokens, asWords)
	supposed, err := in.lexicon.NewSupposer().Suppose(s, standIns)
	if err != nil {
		return nil
	}
	leaves, _ := in.probe(supposed, 0)
	var found []culprit
	for _, leaf := range leaves {
		span := ccg.Span{Start: leaf.Start, End: leaf.End}
		if slices.ContainsFunc(standIns, func(standIn ccg.StandIn) bool { return standIn.Span == span }) {
			found = append(found, culprit{Span: span, isName: leaf.Rule == "name"})
		}
	}
	return found
}

// guessUnknown goes by what surrounds each run of strange tokens.
func guessUnknown(s *ccg.Sentence, strange []int) (found []culprit) {
	next := 0
	for _, i := range strange {
		if i < next {
			continue
		}
		end := guessNameEnd(s, strange, i)
		next = max(end, i+1)
		found = append(found, culprit{Span: ccg.Span{Start: i, End: next}, isName: end > i})
	}
	return found
}

var (
	articles    = text.WordSet("the a an")
	auxiliaries = text.WordSet("do does did can could will would may might must should")
)

// guessNameEnd returns the end of the name that seems to begin at a strange token. With none, it is start.
func guessNameEnd(s *ccg.Sentence, strange []int, start int) int {
	end := start + 1
	for end < start+longestName && isJoined(s, end) && slices.Contains(strange, end) {
		end++
	}
	for last := min(start+longestName, len(s.Words)); last > start; last-- {
		if len(doubtsAt(s, ccg.Span{Start: start, End: last})) > 0 {
			return last
		}
	}
	isDescribing := isJoined(s, end) && (s.Words[end] == "of" || startsNoun(s, end))
	switch {
	case start == 0 || !articles[s.Words[start-1]] || isDescribing:
		return start
	case start > 1 && auxiliaries[s.Words[start-2]] && end > start+1 && end == len(s.Words):
		return end - 1 // the last word is the verb
	}
	return end
}

func startsNoun(s *ccg.Sentence, i int) bool {
	return slices.ContainsFunc(s.Matches, func(m ccg.Match) bool {
		return m.Start == i && (m.IsName() || m.Category.String() == "N")
	})
}
