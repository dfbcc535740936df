package foodweb

import (
	"math"
	"slices"
)

// match pairs each From with at most one To, and the reverse, so that the
// scores add up to the most. It returns the chosen relations.
func match(candidates []Relation) (chosen []Relation) {
	var rows, columns []int
	place := func(list *[]int, element int) int {
		if !slices.Contains(*list, element) {
			*list = append(*list, element)
		}
		return slices.Index(*list, element)
	}
	best := map[[2]int]Relation{}
	for _, r := range candidates {
		if cell := [2]int{place(&rows, r.From), place(&columns, r.To)}; r.Score > best[cell].Score {
			best[cell] = r
		}
	}
	size := max(len(rows), len(columns))
	gain := make([]float64, size*size)
	for cell, r := range best {
		gain[cell[0]*size+cell[1]] = r.Score
	}
	for column, row := range assign(gain, size) {
		if r := best[[2]int{row, column}]; r.Score > 0 {
			chosen = append(chosen, r)
		}
	}
	return chosen
}

// assign is the Hungarian method on a square matrix of gains. It returns each column's row.
func assign(gain []float64, size int) []int {
	const free = -1
	// The extra column holds the row that is being placed.
	owner, via := slices.Repeat([]int{free}, size+1), make([]int, size)
	rowPrice, columnPrice := make([]float64, size), make([]float64, size+1)
	for row := range size {
		slack, reached := slices.Repeat([]float64{math.Inf(1)}, size), make([]bool, size+1)
		at := size
		for owner[at] = row; owner[at] != free; {
			reached[at] = true
			next := free
			for column := range size {
				if reached[column] {
					continue
				}
				if cost := rowPrice[owner[at]] + columnPrice[column] - gain[owner[at]*size+column]; cost < slack[column] {
					slack[column], via[column] = cost, at
				}
				if next == free || slack[column] < slack[next] {
					next = column
				}
			}
			step := slack[next]
			for column, isReached := range reached {
				if isReached {
					rowPrice[owner[column]] -= step
					columnPrice[column] += step
				} else {
					slack[column] -= step
				}
			}
			at = next
		}
		for ; at != size; at = via[at] {
			owner[at] = owner[via[at]]
		}
	}
	return owner[:size]
}
