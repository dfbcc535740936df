package text

// Speller finds the word of a vocabulary that is nearest to an unknown one. It is safe for concurrent use.
type Speller struct {
	byStart map[string][]spelling
	known   map[string]bool
}

const (
	// Typos seldom touch the start of a word, so only words whose first sameStart bytes agree are compared.
	sameStart = 2
	// A token shorter than shortestTypo is one edit from too many words, so only its ending may differ.
	shortestTypo = 6
	// sameStemSimilarity puts another form of a word ahead of any typo.
	sameStemSimilarity = 0.95
)

// NewSpeller indexes a vocabulary. Of equally near words, the earlier one wins.
func NewSpeller(vocabulary []string) *Speller {
	s := &Speller{byStart: map[string][]spelling{}, known: make(map[string]bool, len(vocabulary))}
	for _, word := range vocabulary {
		s.known[word] = true
		if len(word) > sameStart {
			start := word[:sameStart]
			s.byStart[start] = append(s.byStart[start], newSpelling(word))
		}
	}
	return s
}

// Correct returns the known word nearest to token, or token itself if none is near.
func (s *Speller) Correct(token string) string {
	if len(token) <= sameStart+1 {
		return token
	}
	word := newSpelling(token)
	ownStem := stem(token)
	nearest := token
	best := 0.0
	for _, known := range s.byStart[token[:sameStart]] {
		similarity := 0.0
		if len(token) >= shortestTypo || word.singular == known.singular {
			similarity = word.similarity(known)
		}
		if ownStem == stem(known.text) {
			similarity = max(similarity, sameStemSimilarity)
		}
		if similarity > best {
			nearest = known.text
			best = similarity
		}
	}
	return nearest
}
