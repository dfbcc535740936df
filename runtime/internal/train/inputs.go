package train

import (
	"maps"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/world"
)

// fieldTally sums up the vectors of one field, by column.
type fieldTally struct {
	vectors float64
	columns map[string]*columnTally
}

type columnTally struct{ sum, squares, nonZero float64 }

// findInputs fixes the columns of each vector field, and their scaling, from the training environments.
func findInputs(envs []*world.Env, standardise bool) *vm.Inputs {
	fields := map[string]*fieldTally{}
	for _, env := range envs {
		for _, v := range env.Vectors[1:] { // the first is the empty vector
			if fields[v.Field] == nil {
				fields[v.Field] = &fieldTally{columns: map[string]*columnTally{}}
			}
			fields[v.Field].add(v)
		}
	}
	inputs := &vm.Inputs{Columns: map[string]*weights.Columns{}}
	for field, tally := range fields {
		columns := weights.NewColumns(field, slices.Sorted(maps.Keys(tally.columns)))
		if standardise && len(columns.Names) > 0 {
			tally.standardise(columns)
		}
		inputs.Columns[field] = columns
	}
	return inputs
}

func (t *fieldTally) add(v world.Vector) {
	t.vectors++
	for i, name := range v.Names {
		x := v.Values[i]
		if x == 0 {
			continue
		}
		column := t.columns[name]
		if column == nil {
			column = &columnTally{}
			t.columns[name] = column
		}
		column.sum += x
		column.squares += x * x
		column.nonZero++
	}
}

// denseShare is the share of its columns that a typical vector must fill to be centred, which fills in the rest.
const denseShare = 1.0 / 8

func (t *fieldTally) standardise(columns *weights.Columns) {
	n := len(columns.Names)
	means := make([]float64, n)
	squares := make([]float64, n)
	filled := 0.0
	for i, name := range columns.Names {
		column := t.columns[name]
		means[i] = column.sum / t.vectors
		squares[i] = column.squares / t.vectors
		filled += column.nonZero / t.vectors
	}
	columns.Standardise(means, squares, filled > denseShare*float64(n))
}
