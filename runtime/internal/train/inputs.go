package train

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/data"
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
func findInputs(ctx context.Context, set *data.Set, standardise bool) (*vm.Inputs, error) {
	fields := map[string]*fieldTally{}
	seen := map[string]bool{} // an environment may be in several parts
	for part, err := range eachPart(ctx, set) {
		if err != nil {
			return nil, err
		}
		for _, env := range part.Envs {
			if set.Rest == nil || !seen[env.ID] {
				tallyVectors(fields, env)
			}
			seen[strings.Clone(env.ID)] = true
		}
		if len(fields) == 0 {
			break // a sample has every field that the rest has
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
	return inputs, nil
}

func tallyVectors(fields map[string]*fieldTally, env *world.Env) {
	for _, v := range env.Vectors[1:] { // the first is the empty vector
		if fields[v.Field] == nil {
			fields[v.Field] = &fieldTally{columns: map[string]*columnTally{}}
		}
		fields[v.Field].add(v)
	}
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
			t.columns[strings.Clone(name)] = column // a copy, so that the environment can be freed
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
