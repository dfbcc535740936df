package text

import "slices"

// search is one fuzzy look for names in some tokens. It counts its effort, and not time, so that
// its result is the same on every machine.
type search struct {
	*Names
	tokens []string
	// readings lists what each token may be, with the exact word first. byWord has the same in order of word.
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

const (
	// joinedSimilarity is that of two tokens to the one word that they spell together.
	joinedSimilarity = 0.95
	// partSimilarity is that of a token to a compound that it begins or ends.
	partSimilarity = 0.6
	// A match must score more than leastScore.
	leastScore = 0.45
)

// reading is a word of the index that some tokens may be.
type reading struct {
	word       int // an index in Names.words
	tokens     int // how many it takes: 1 or 2
	similarity float64
	doubtful   bool
}

// spend counts a step's cost, and reports whether the search may go on.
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
		doubtBesideExact(found)
		kept.add(found, true)
		if len(kept.matches) > maxMatches {
			return nil, false
		}
	}
	return kept.matches, true
}

// read lists the readings that begin at token i.
func (s *search) read(i int) (found []reading) {
	token := s.tokens[i]
	exact, known := s.ids[s.key(token)]
	if known {
		found = append(found, reading{word: exact, tokens: 1, similarity: 1})
	}
	if s.stop[s.key(token)] {
		return found
	}
	if i+1 < len(s.tokens) {
		if joined, ok := s.ids[s.key(token+s.tokens[i+1])]; ok {
			found = append(found, reading{word: joined, tokens: 2, similarity: joinedSimilarity})
		}
	}
	word := newSpelling(token)
	for id := 0; id < len(s.words) && s.spend(glanceCost); id++ {
		if known && id == exact {
			continue
		}
		other := &s.words[id]
		similarity := 0.0
		if word.mayResemble(other) && s.spend(compareCost*len(token)) {
			similarity = word.similarity(*other)
		}
		if similarity == 0 && !known && word.isPartOf(other) {
			similarity = partSimilarity
		}
		if similarity > 0 {
			found = append(found, reading{word: id, tokens: 1, similarity: similarity})
		}
	}
	if s.effort <= maxEffort {
		s.doubtReadings(word, found)
	}
	return found
}

// from returns the matches that begin at a token.
func (s *search) from(start int) (found []Match) {
	for _, first := range s.readings[start] {
		for _, at := range s.postings[first.word] {
			m := s.extend(start, at)
			if !s.spend(matchCost + stepCost*(m.End-m.Start)) {
				return nil
			}
			if m.Score > leastScore && s.tells(s.tokens, m) {
				found = append(found, m)
			}
		}
	}
	return found
}

// extend follows a name from one of its words for as long as the tokens do. The score is
// the mean similarity of the words, scaled down if they are only part of the name.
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
		m.Doubtful = m.Doubtful || readings[i].doubtful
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
		m.Doubtful = m.Doubtful || s.lacksHead(p, position)
	}
	return m
}
