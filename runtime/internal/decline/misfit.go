package decline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/english/inflect"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
)

const (
	// misfitCost makes a parse skip as few words as it can.
	misfitCost = 20
	// mostMisfits is the number of words beyond which what is left is another question altogether.
	mostMisfits = 2
)

// whyMisfit explains a sentence that has no parse, although its words are known. What parses without the words at
// fault is never offered, since it asks something else.
func (in *inquest) whyMisfit(s *ccg.Sentence) pipeline.Refusal {
	needed := tokensWhere(s, func(i int) bool { return !s.Filler[i] && !ccg.IsArticle(s.Words[i]) })
	if len(needed) == 0 {
		return refuse(pipeline.NoParse, "I could not find a question in that.", in.about())
	}
	whole := ccg.Span{Start: needed[0], End: needed[len(needed)-1] + 1}
	if nameEnd(s, whole.Start) == whole.End {
		return refuse(pipeline.NoParse, fmt.Sprintf("What would you like to know about %s?", quote(spell(s, whole))))
	}
	misfits := in.findMisfits(s)
	if in.stumblesOnEach(s, misfits) {
		return refuse(pipeline.NoParse, `I cannot give an answer for "each". Ask about one at a time, or say "every".`)
	}
	areFew := func() bool { return len(misfits) > 0 && len(misfits) <= mostMisfits && 2*len(misfits) <= len(needed) }
	if !areFew() {
		misfits = tokensWhere(s, func(i int) bool { return isStranded(s, i) })
	}
	if !areFew() {
		return refuse(pipeline.NoParse, "I know these words, but I could not make a question of them.", in.about())
	}
	nouns := slices.DeleteFunc(slices.Clone(misfits), func(i int) bool { return !mayBeName(s, i) })
	if names := in.probeUnknown(s, nouns, false); len(names) > 0 {
		return in.blame(s, names)
	}
	var phrases []string
	if first, last := misfits[0], misfits[len(misfits)-1]; last-first == len(misfits)-1 {
		phrases = append(phrases, spell(s, ccg.Span{Start: first, End: last + 1}))
	} else {
		for _, i := range misfits {
			phrases = append(phrases, s.Words[i])
		}
	}
	reason := fmt.Sprintf("I know these words, but I could not fit %s into the question.", either(distinct(phrases)))
	return refuse(pipeline.NoParse, reason, in.about())
}

// stumblesOnEach reports whether "each" does not fit, or "every" would in its place.
func (in *inquest) stumblesOnEach(s *ccg.Sentence, misfits []int) bool {
	at := slices.Index(s.Words, "each")
	if at < 0 || slices.Contains(s.Words[at+1:], "other") {
		return false
	}
	withEvery := slices.Clone(s.Words)
	withEvery[at] = "every"
	return slices.Contains(misfits, at) || in.read(strings.Join(withEvery, " ")) != nil
}

// mayBeName reports whether token i looks like a noun, and is no name or word of the theory's. An idiom may have it.
func mayBeName(s *ccg.Sentence, i int) bool {
	isNoun := inflect.IsPlural(s.Words[i]) || i > 0 && articles[s.Words[i-1]]
	isOwn := func(m ccg.Match) bool { return m.Start <= i && i < m.End && m.Topic() != nil && !isIdiom(&m) }
	return isNoun && isContent(s.Words[i]) && !auxiliaries[s.Words[i]] && !slices.ContainsFunc(s.Matches, isOwn)
}

// findMisfits returns the fewest needed tokens without which there is a parse.
func (in *inquest) findMisfits(s *ccg.Sentence) []int {
	leaves, rest := in.probe(s.Loosened(), misfitCost)
	if rest == nil {
		return nil
	}
	in.spent[rest.Hash] = true
	return tokensWhere(s, func(i int) bool {
		has := func(leaf *ccg.Derivation) bool { return leaf.Start <= i && i < leaf.End }
		return s.Needs(i) && !slices.ContainsFunc(leaves, has)
	})
}
