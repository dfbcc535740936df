package text

import (
	"cmp"
	"slices"
	"strings"
)

// search is one fuzzy look for names in some tokens. It counts its effort, and not time, so that
// its result is the same on every machine.
type search struct {
	*Names
	tokens []string
	// readings has each token's with the exact one first, and byWord has the same in order of word.
	readings, byWord [][]reading
	effort           int
}

// The rough costs of a search's steps, and what they may add up to.
const (
	glanceCost  = 1
	stepCost    = 2
	matchCost   = 20
	compareCost = 4 // for each byte of the word
	maxEffort   = 1_000_000
)

// reading is a word of the index that some tokens may be.
type reading struct {
	word, tokens int
	similarity   float64
}

func (s *search) spend(cost int) bool {
	s.effort += cost
	return s.effort <= maxEffort
}

// run returns the matches, or false if they are too many or too costly to find.
func (s *search) run() ([]Match, bool) {
	for i := range s.tokens {
		readings := s.read(i)
		s.readings = append(s.readings, slices.Clone(readings))
		slices.SortStableFunc(readings, func(a, b reading) int { return a.word - b.word })
		s.byWord = append(s.byWord, readings)
	}
	var kept sieve
	for start := range s.tokens {
		found := s.from(start)
		if s.effort > maxEffort {
			return nil, false
		}
		kept.add(found, true)
		if len(kept.matches) > maxMatches {
			return nil, false
		}
	}
	return kept.matches, true
}

func (s *search) read(i int) (found []reading) {
	token := s.tokens[i]
	exact, known := s.ids[s.key(token)]
	if known {
		found = append(found, reading{exact, 1, 1})
	}
	if s.stop[s.key(token)] {
		return found
	}
	if i+1 < len(s.tokens) {
		if joined, ok := s.ids[s.key(token+s.tokens[i+1])]; ok {
			found = append(found, reading{joined, 2, 0.95})
		}
	}
	word := NewWord(token)
	for id := 0; id < len(s.words) && s.spend(glanceCost); id++ {
		if known && id == exact {
			continue
		}
		other := &s.words[id]
		similarity := 0.0
		if word.mayResemble(other) && s.spend(compareCost*len(token)) {
			similarity = word.Similarity(*other)
		}
		if similarity == 0 && !known && word.isPartOf(other) {
			similarity = 0.6
		}
		if similarity > 0 {
			found = append(found, reading{id, 1, similarity})
		}
	}
	return found
}

func (w *Word) isPartOf(other *Word) bool {
	if min(w.letters, other.letters) < 5 {
		return false
	}
	return strings.HasSuffix(other.Singular, w.Singular) || strings.HasPrefix(other.Singular, w.Singular)
}

// from returns the matches that begin at a token.
func (s *search) from(start int) (found []Match) {
	for _, first := range s.readings[start] {
		for _, at := range s.postings[first.word] {
			m := s.extend(start, at)
			if !s.spend(matchCost + stepCost*(m.End-m.Start)) {
				return nil
			}
			if m.Score > 0.45 && s.tells(s.tokens, m) {
				found = append(found, m)
			}
		}
	}
	return found
}

// extend follows a name from one of its words for as long as the tokens do.
func (s *search) extend(start int, at posting) Match {
	p := s.phrases[at.phrase]
	m := Match{Start: start, End: start, Owner: p.owner}
	position := at.position
	for ; m.End < len(s.tokens) && position < len(p.words); position++ {
		readings := s.byWord[m.End]
		i, found := slices.BinarySearchFunc(readings, p.words[position], func(r reading, word int) int {
			return r.word - word
		})
		if !found {
			break
		}
		m.Score += readings[i].similarity
		m.End += readings[i].tokens
	}
	matched := position - at.position
	m.Score /= float64(matched)
	m.Partial = matched < len(p.words)
	if m.Partial {
		share := 0.6 + 0.2*float64(matched)/float64(len(p.words))
		if position == len(p.words) {
			share += 0.1 // the last word of a name says what the thing is
		}
		m.Score *= share
	}
	return m
}

// sieve drops each match that lies within a better one.
type sieve struct {
	matches []Match
	byOwner map[int][]Match
	// best has, for each end, the highest score of a kept match that reaches as far.
	best []float64
}

// margin is how much better another owner's match must be to drop one.
const margin = 0.12

// add takes the matches of one start, which must be later than the last. If rivals, owners compete.
func (s *sieve) add(found []Match, rivals bool) {
	slices.SortStableFunc(found, func(a, b Match) int {
		return cmp.Or(b.End-a.End, cmp.Compare(b.Score, a.Score), a.Owner-b.Owner)
	})
	for _, m := range found {
		beaten := rivals && m.End < len(s.best) && s.best[m.End] > m.Score+margin
		covers := func(own Match) bool { return own.End >= m.End && own.Score >= m.Score }
		if !beaten && !slices.ContainsFunc(s.byOwner[m.Owner], covers) {
			s.keep(m)
		}
	}
}

func (s *sieve) keep(m Match) {
	if s.byOwner == nil {
		s.byOwner = map[int][]Match{}
	}
	s.matches = append(s.matches, m)
	s.byOwner[m.Owner] = append(s.byOwner[m.Owner], m)
	for len(s.best) <= m.End {
		s.best = append(s.best, 0)
	}
	for end := m.Start + 1; end <= m.End; end++ {
		s.best[end] = max(s.best[end], m.Score)
	}
}
