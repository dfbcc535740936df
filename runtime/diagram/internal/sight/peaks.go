package sight

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

// Peak is a place where a map is higher than all around it.
type Peak struct {
	At    r2.Vec
	Score float64
}

// Peaks lists those of a map that reach a score, highest first.
func (m *Maps) Peaks(which Map, least float64) (peaks []Peak) {
	for y := range m.Height {
		for x := range m.Width {
			if score := float64(m.values.At(x, y)[which]); score >= least && m.isPeak(which, x, y) {
				peaks = append(peaks, Peak{At: centre(x, y), Score: score})
			}
		}
	}
	slices.SortStableFunc(peaks, func(a, b Peak) int { return cmp.Compare(b.Score, a.Score) })
	return peaks
}

// isPeak gives a tie to the first of the cells.
func (m *Maps) isPeak(which Map, x, y int) bool {
	const reach = 2
	own := m.At(which, centre(x, y))
	for dy := -reach; dy <= reach; dy++ {
		for dx := -reach; dx <= reach; dx++ {
			other := m.At(which, centre(x+dx, y+dy))
			if other > own || other == own && cmp.Or(dy, dx) < 0 {
				return false
			}
		}
	}
	return true
}
