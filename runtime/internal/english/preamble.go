package english

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/text"
)

// People wrap a question in talk: "My teacher asked us ...", "... Am I right?". Such a stretch is filler if it only
// presents the setting or speaks of the asking itself, and has nothing in it that could narrow the question.

var (
	presenting = text.WordSet(`shows show shown showing represents represent depicts illustrates given describes below
		above look see study use base refer consider here models examine observe`)
	talk = text.WordSet(`i i'm im i'd i've my me we our us you your ask asks asked asking wonder wondering wondered know
		tell told decide state say says said think thought believe heard read question check true correct explain answer
		help curious quiz homework test worksheet teacher sure confirm verify judge claim claims statement thanks friend
		she he right`)
	// turning has the words with which talk would reverse or narrow what follows.
	turning = text.WordSet(`false wrong incorrect untrue doubt deny apart aside other excluding ignore ignoring
		exception leaving among suppose assume imagine pretend why how`)
	questionWords = text.WordSet("what which who whom whose where why how name list identify")
)

func isQuestionWord(word string) bool { return questionWords[word] }

// markTalk makes filler of the stretches of talk that open a question, and of those that close it.
func (a *asides) markTalk(s *ccg.Sentence, named []bool) {
	start := 0
	for end := 1; end < len(s.Words); end++ {
		opensClause := isQuestionWord(s.Words[end]) || s.Words[end] == "whether" || isThinking(s.Words[end-1])
		endsSentence := strings.ContainsAny(s.Gaps[end], ".!?")
		if !opensClause && !strings.ContainsAny(s.Gaps[end], ".!?,:;") {
			continue
		}
		if a.isTalk(s, named, start, end) {
			markStretch(s, named, start, end)
			start = end
		} else if endsSentence {
			start = end
		}
	}
	isLast := start > 0 && strings.ContainsAny(s.Gaps[start], ".!?")
	if isLast && a.isTalk(s, named, start, len(s.Words)) {
		markStretch(s, named, start, len(s.Words))
	}
}

// isThinking reports whether a statement can follow a word with nothing between.
func isThinking(word string) bool {
	return word == "think" || word == "believe" || word == "says" || word == "said" || word == "heard"
}

func markStretch(s *ccg.Sentence, named []bool, start, end int) {
	clear(named[start:end]) // the number of a question is none
	// It has no noun that an entry could keep.
	s.Asides = append(s.Asides, ccg.Aside{Start: start, Core: start - 1, CoreEnd: end + 1, End: end})
	markAll(s.Filler[start:end])
}

func (a *asides) isTalk(s *ccg.Sentence, named []bool, start, end int) bool {
	words := s.Words[start:end]
	has := func(set map[string]bool) bool {
		return slices.ContainsFunc(words, func(word string) bool { return set[word] })
	}
	for i := start; i < end; i++ {
		isLabel := i > start && s.Words[i-1] == "question" // "for question 4"
		word := s.Words[i]
		if !isLabel && (named[i] || Protected(word) || a.kinds[text.Singular(word)]) {
			return false
		}
	}
	if isQuestionWord(words[0]) {
		return false
	}
	hasSetting := slices.ContainsFunc(s.Asides, func(own ccg.Aside) bool { return start <= own.Core && own.Core < end })
	isWhole := end < len(s.Words) && strings.ContainsAny(s.Gaps[end], ".!")
	if hasSetting && isWhole && has(presenting) {
		return true
	}
	return has(talk) && !has(a.own) && !has(turning) && !has(questionWords)
}
