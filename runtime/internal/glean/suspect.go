package glean

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/english"
)

const (
	// longestPhrase is the most words that are learned as one.
	longestPhrase = 4
	// longestMisfit is the same, if they are all known.
	longestMisfit = 3
	// mostSampled bounds the sentences that a suspect is tried on, and mostChecked the sound ones besides.
	mostSampled = 32
	mostChecked = 10
	// A known phrase is suspected only if leastMisfits sentences with it go wrong, and misfitShare of them all.
	leastMisfits = 3
	misfitShare  = 0.6
)

// suspect is a phrase that may be all that some sentences lack.
type suspect struct {
	key    string
	length int
	// spellings are the forms that it was seen in.
	spellings []string
	// isKnown says that the lexicon reads each of its words somehow, and isPartlyKnown that it reads some.
	isKnown, isPartlyKnown bool
	// troubled has the sentences that it may explain, and sound those that have it and are answered right.
	troubled, sound []*sentence
}

// tier orders the suspects. Unknown words come before misfits, and a phrase before any that is longer.
func (s *suspect) tier() int {
	if s.isKnown {
		return longestPhrase + s.length
	}
	return s.length
}

// isProtected reports whether the phrase has a word that turns a question into another.
func (s *suspect) isProtected() bool {
	return slices.ContainsFunc(strings.Fields(s.spellings[0]), english.Protected)
}

// nextSuspects returns the commonest suspects of the first tier that has any worth trying.
func (l *learner) nextSuspects() []*suspect {
	suspects := slices.DeleteFunc(l.findSuspects(), func(s *suspect) bool { return !l.isWorthTrying(s) })
	slices.SortFunc(suspects, func(a, b *suspect) int {
		return cmp.Or(a.tier()-b.tier(), len(b.troubled)-len(a.troubled), strings.Compare(a.key, b.key))
	})
	n := 0
	for n < min(len(suspects), batchSize) && suspects[n].tier() == suspects[0].tier() {
		n++
	}
	return suspects[:n]
}

func (l *learner) isWorthTrying(s *suspect) bool {
	n := len(s.troubled)
	before, wasTried := l.tried[s.key]
	if wasTried && (before >= 2*mostSampled || 2*n < 3*before) {
		return false // it has too few new sentences to turn out otherwise
	}
	if s.isKnown && (n < leastMisfits || float64(n) < misfitShare*float64(n+len(s.sound))) {
		return false
	}
	attainable := 0.0
	for _, troubled := range s.troubled {
		attainable += troubled.mostEvidence()
	}
	if s.length == 1 {
		return attainable >= s.doubt()+slipDoubt
	}
	return attainable >= s.doubt()+wordDoubt
}

func (l *learner) findSuspects() []*suspect {
	byKey := map[string]*suspect{}
	for _, s := range l.sentences {
		if s.isTroubled() {
			s.eachSuspect(func(span ccg.Span, key string) { note(byKey, s, span, key) })
		}
	}
	for _, s := range l.sentences {
		if s.now == nil || !s.now.isRight {
			continue
		}
		s.eachSuspect(func(_ ccg.Span, key string) {
			if found := byKey[key]; found != nil {
				found.sound = appendOnce(found.sound, s)
			}
		})
	}
	return slices.Collect(maps.Values(byKey))
}

// note counts a sentence against the phrase in one of its spans.
func note(byKey map[string]*suspect, s *sentence, span ccg.Span, key string) {
	found := byKey[key]
	if found == nil {
		found = &suspect{key: key, length: span.End - span.Start}
		byKey[key] = found
	}
	found.isKnown = found.isKnown || !s.hasUnknown()
	found.isPartlyKnown = found.isPartlyKnown || slices.Contains(s.kinds[span.Start:span.End], known)
	found.troubled = appendOnce(found.troubled, s)
	if spelling := strings.Join(s.tokens[span.Start:span.End], " "); !slices.Contains(found.spellings, spelling) {
		found.spellings = append(found.spellings, spelling)
	}
}

func appendOnce(sentences []*sentence, s *sentence) []*sentence {
	if len(sentences) > 0 && sentences[len(sentences)-1] == s {
		return sentences
	}
	return append(sentences, s)
}

// eachSuspect visits the phrases that have, between their occurrences, all of a sentence's unknown words.
func (s *sentence) eachSuspect(visit func(span ccg.Span, key string)) {
	first := slices.Index(s.kinds, unknown)
	longest := longestPhrase
	if first < 0 {
		longest = longestMisfit
	}
	stems := strings.Split(s.key[1:len(s.key)-1], " ")
	for start := range s.tokens {
		for end := start + 1; end <= min(start+longest, len(s.tokens)) && s.kinds[end-1] != fixed; end++ {
			hasFirst := first < 0 || start <= first && first < end
			endsLoosely := ccg.IsArticle(s.tokens[start]) || ccg.IsArticle(s.tokens[end-1])
			if hasFirst && !endsLoosely && s.isExplainedBy(stems, stems[start:end]) {
				visit(ccg.Span{Start: start, End: end}, strings.Join(stems[start:end], " "))
			}
		}
	}
}

func (s *sentence) isExplainedBy(stems, phrase []string) bool {
	end := 0
	for i := range stems {
		if hasPrefix(stems[i:], phrase) {
			end = i + len(phrase)
		}
		if s.kinds[i] == unknown && i >= end {
			return false
		}
	}
	return true
}

func hasPrefix(tokens, prefix []string) bool {
	return len(prefix) <= len(tokens) && slices.Equal(tokens[:len(prefix)], prefix)
}

// sampleOf picks the sentences to try. Short ones are cheap, and leave a word less room to be idle. But they are
// taken from a spread, since the very shortest may all be of one pattern.
func sampleOf(s *suspect) []*sentence {
	sample := spread(s.troubled, 2*mostSampled)
	slices.SortStableFunc(sample, func(a, b *sentence) int { return len(a.tokens) - len(b.tokens) })
	return append(sample[:min(len(sample), mostSampled)], spread(s.sound, mostChecked)...)
}

// spread returns a new list of at most n sentences, from all along another.
func spread(sentences []*sentence, n int) []*sentence {
	picked := make([]*sentence, min(n, len(sentences)))
	for i := range picked {
		picked[i] = sentences[i*len(sentences)/len(picked)]
	}
	return picked
}
