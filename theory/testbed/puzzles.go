package testbed

import (
	"fmt"

	"github.com/p3-lang/p3/generated/testbed/puzzles"
)

// Puzzle is a question of the puzzles theory whose probability is known from elsewhere, to eight places.
type Puzzle struct {
	Name        string
	Environment puzzles.Environment
	Form        string
	Probability float64
}

// puzzleChance is the probability of each link of a grid, and of each coin's heads.
const puzzleChance = 0.6

// These come from a dynamic program that shares no code with p3.
var (
	directedGrids   = map[int]float64{5: 0.33294223, 6: 0.29462367, 8: 0.23979650, 10: 0.20150556, 12: 0.17276929}
	undirectedGrids = map[int]float64{4: 0.42192352, 5: 0.39063392, 6: 0.37132858, 7: 0.35890813}
)

// DirectedGrid asks whether one corner of an n by n grid reaches the opposite one, by links that run right and down.
func DirectedGrid(n int) Puzzle { return gridPuzzle("a directed", "reaches", n, directedGrids[n]) }

// UndirectedGrid is DirectedGrid with links that can be used both ways.
func UndirectedGrid(n int) Puzzle {
	return gridPuzzle("an undirected", "connected", n, undirectedGrids[n])
}

func gridPuzzle(kind, function string, n int, probability float64) Puzzle {
	name := func(row, column int) string { return fmt.Sprintf("r%dc%d", row, column) }
	var env puzzles.Environment
	for row := range n {
		for column := range n {
			here := name(row, column)
			env.Entities = append(env.Entities, puzzles.Entity{Name: here})
			if column+1 < n {
				env.Pairs = append(env.Pairs, puzzles.Pair{From: here, To: name(row, column+1), P: puzzleChance})
			}
			if row+1 < n {
				env.Pairs = append(env.Pairs, puzzles.Pair{From: here, To: name(row+1, column), P: puzzleChance})
			}
		}
	}
	form := fmt.Sprintf("%s(entity('%s'),entity('%s'))", function, name(0, 0), name(n-1, n-1))
	return Puzzle{fmt.Sprintf("%s grid, %d by %d", kind, n, n), env, form, probability}
}

// Coins asks whether just 18 of 30 coins show heads.
func Coins() Puzzle {
	var env puzzles.Environment
	for i := range 30 {
		env.Entities = append(env.Entities, puzzles.Entity{Name: fmt.Sprint("coin", i), P: new(puzzleChance)})
	}
	return Puzzle{"18 heads from 30 coins", env, "count(heads)==18", 0.14737523}
}
