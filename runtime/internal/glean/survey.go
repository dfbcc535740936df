package glean

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/text"
)

// mostSurveyed bounds the sentences that are parsed and run although all their words are known.
const mostSurveyed = 1000

// sentence is a wording, with the environments that it was asked of and what the lexicon now makes of it.
type sentence struct {
	askings []*asking
	// questions counts all that have this wording.
	questions  int
	isSurveyed bool

	tokens []string
	kinds  []kind
	// key is that of all the tokens, with a space at each end.
	key string
	// now is nil unless the sentence is surveyed and has no unknown word.
	now *outcome
}

// kind is what the lexicon makes of a token.
type kind uint8

const (
	known kind = iota
	unknown
	// fixed is a name, a number or a sign, which no learned phrase may have.
	fixed
)

// keyOf is the same for a phrase's singular and plural, and so for "turn into" and "turns into".
func keyOf(tokens []string) string { return strings.Join(text.Singulars(tokens), " ") }

func (s *sentence) has(key string) bool { return strings.Contains(s.key, " "+key+" ") }

func (s *sentence) hasUnknown() bool { return slices.Contains(s.kinds, unknown) }

func (s *sentence) isTroubled() bool { return s.hasUnknown() || s.now != nil && !s.now.isRight }

// survey finds what the lexicon makes of some sentences.
func (l *learner) survey(ctx context.Context, sentences []*sentence) error {
	return l.Threads.Each(len(sentences), func(thread, i int) error {
		s := sentences[i]
		if err := s.survey(ctx, l.readers[thread]); err != nil {
			return fmt.Errorf("%s: %w", s.askings[0].Place, err)
		}
		return ctx.Err()
	})
}

func (s *sentence) survey(ctx context.Context, r *reader) error {
	found, err := r.lookUp(ctx, s)
	if err != nil {
		return err
	}
	s.tokens = found.Tokens
	s.kinds = kindsOf(found)
	s.key = " " + keyOf(s.tokens) + " "
	s.now = nil
	if !s.isSurveyed || s.hasUnknown() {
		return nil
	}
	parse, err := r.parse(ctx, found)
	if err != nil {
		return err
	}
	s.now = &r.judge(ctx, s, []readings{parse})[0]
	return nil
}

func kindsOf(s *ccg.Sentence) []kind {
	kinds := make([]kind, len(s.Tokens))
	isOdd := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) && r != '\'' }
	for i, token := range s.Tokens {
		isName := slices.ContainsFunc(s.Matches, func(m ccg.Match) bool { return m.Exact && m.Start <= i && i < m.End })
		isDoubt := slices.ContainsFunc(s.Doubts, func(d ccg.Doubt) bool {
			return d.Ambiguous && d.Start <= i && i < d.End
		})
		switch {
		case isName, isDoubt, strings.ContainsFunc(token, isOdd):
			kinds[i] = fixed
		case s.Needs(i) && !s.Covers(i):
			kinds[i] = unknown
		}
	}
	return kinds
}

// Until there are sentences to say otherwise, a parse is taken to be as often right as in so many of them.
const (
	priorAccuracy  = 0.95
	priorSentences = 20
)

// usualAccuracy is the share of the sentences with a parse that are answered right. Wrong labels, an unsure detector
// and the grammar's mistakes all lower it, and a new word cannot be asked to do better.
func (l *learner) usualAccuracy() float64 {
	right, parsed := priorAccuracy*priorSentences, float64(priorSentences)
	for _, s := range l.sentences {
		if s.now == nil || !s.now.isParsed {
			continue
		}
		parsed++
		if s.now.isRight {
			right++
		}
	}
	return right / parsed
}
