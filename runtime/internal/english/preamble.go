package english

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/text"
)

var (
	presenting = text.WordSet(`shows show shown showing represents represent depicts illustrates given describes below
		above look see study use base refer consider here models examine`)
	speakers      = text.WordSet("i i'm im i've my me we our")
	questionWords = text.WordSet("what which who whom whose where why how name list identify")
	// asking is how people turn from themselves to their question.
	asking, _ = ccg.ReadWording(`(i | we) (need | want | would like) to (know | find out) | (can | could) you tell me
		| i wonder | i was wondering | my question is`, false)
)

func isQuestionWord(word string) bool { return questionWords[word] }

// markPreambles makes filler of what comes before the question, if it only presents the setting or the speaker:
// "The diagram shows some of the life in a marsh." "I am stuck on my homework, and I need to know ..."
func (a *asides) markPreambles(s *ccg.Sentence, named []bool) {
	start := 0
	for end := 1; end < len(s.Words); end++ {
		if !strings.ContainsAny(s.Gaps[end], ".!") && len(asking.Ends(s.Words, end, nil)) == 0 {
			continue
		}
		if a.isPreamble(s, start, end) && !slices.Contains(named[start:end], true) {
			// It has no noun that an entry could keep.
			s.Asides = append(s.Asides, ccg.Aside{Start: start, Core: start - 1, CoreEnd: end + 1, End: end})
			markAll(s.Filler[start:end])
		}
		start = end
	}
}

func (a *asides) isPreamble(s *ccg.Sentence, start, end int) bool {
	words := s.Words[start:end]
	has := func(set map[string]bool) bool {
		return slices.ContainsFunc(words, func(word string) bool { return set[word] })
	}
	narrows := func(word string) bool { return Protected(word) || a.kinds[text.Singular(word)] }
	if isQuestionWord(words[0]) || slices.ContainsFunc(words, narrows) {
		return false
	}
	hasSetting := slices.ContainsFunc(s.Asides, func(own ccg.Aside) bool { return start <= own.Core && own.Core < end })
	hasOwnWord := slices.ContainsFunc(words, func(word string) bool { return a.own[word] })
	return hasSetting && has(presenting) || has(speakers) && !hasOwnWord
}
