package vm_test

import (
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/vm"
)

const vertices = 7

// shortestCycles counts the edges by the length of their shortest cycles, from the distances between all pairs.
func shortestCycles(edges [][2]vm.Word) map[int]int {
	var distance [vertices][vertices]int
	for _, e := range edges {
		distance[e[0]][e[1]] = 1
	}
	for via := range vertices {
		for from := range vertices {
			for to := range vertices {
				first, second, known := distance[from][via], distance[via][to], distance[from][to]
				if first > 0 && second > 0 && (known == 0 || first+second < known) {
					distance[from][to] = first + second
				}
			}
		}
	}
	counts := map[int]int{}
	for _, e := range edges {
		if back := distance[e[1]][e[0]]; back > 0 && e[0] != e[1] {
			counts[back+1]++
		}
	}
	return counts
}

func TestClosingACycleCountsWhatChanges(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var counter vm.CycleCounter
	fill := func(edges [][2]vm.Word) {
		counter.Reset()
		for _, e := range edges {
			counter.Add(e[0], e[1])
		}
	}
	for range 2000 {
		var edges [][2]vm.Word
		for _, pair := range random.Perm(vertices * vertices)[:1+random.IntN(20)] {
			edges = append(edges, [2]vm.Word{vm.Word(pair / vertices), vm.Word(pair % vertices)})
		}
		last, earlier := edges[0], edges[1:]
		fill(earlier)
		var around [][2]vm.Word
		for i := range counter.Around(last[0], last[1]) {
			around = append(around, earlier[i])
		}
		// The edges around the last one must be enough.
		for _, given := range [][][2]vm.Word{earlier, around} {
			fill(given)
			got := shortestCycles(earlier)
			for length, change := range counter.Close(last[0], last[1]) {
				got[length] += change
			}
			maps.DeleteFunc(got, func(_, count int) bool { return count == 0 })
			if want := shortestCycles(edges); !maps.Equal(got, want) {
				t.Fatalf("closing %v in %v gives %v, want %v", last, given, got, want)
			}
		}
	}
}
