package text

import (
	"cmp"
	"slices"
)

// sieve drops each match that lies within a better one.
type sieve struct {
	matches []Match // those kept, in order
	byOwner map[int][]Match
	// best has, for each end, the highest score of a kept match that reaches as far.
	best []float64
}

// margin is how much better another owner's match must be to drop one.
const margin = 0.12

// add takes the matches of one start, which must be later than the last. If rivals, owners compete.
func (s *sieve) add(found []Match, rivals bool) {
	// The longest and best come first, so a match need only be compared with those already kept.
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
