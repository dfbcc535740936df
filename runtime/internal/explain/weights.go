package explain

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/weights"
)

// Weight is a feature's name and weight.
type Weight struct {
	Feature string  `json:"feature"`
	Weight  float64 `json:"weight"`
}

// separator stands between the pieces of a feature's name.
const separator = " | "

// Weights lists those in a table that are not zero.
func Weights(table *weights.Table) []Weight {
	var all []Weight
	for _, block := range table.Blocks {
		for column, weight := range table.Values[block.Offset : block.Offset+block.Len()] {
			if weight != 0 {
				all = append(all, Weight{Feature: featureName(block.Feature, block.Columns, column), Weight: weight})
			}
		}
	}
	return all
}

// FeatureNamed returns the scalar feature that Weights calls name.
func FeatureNamed(name string) weights.Feature {
	return weights.Named(strings.SplitN(name, separator, 3)...)
}

// Strongest sorts weights by size, and returns the first n.
func Strongest(all []Weight, n int) []Weight {
	slices.SortStableFunc(all, func(a, b Weight) int { return cmp.Compare(math.Abs(b.Weight), math.Abs(a.Weight)) })
	return slices.Clone(all[:min(len(all), n)])
}

// featureName names one weight. In a vector's block, the column's name takes the place of the field's.
func featureName(f weights.Feature, columns *weights.Columns, column int) string {
	pieces := f.Pieces()
	if columns != nil {
		pieces[len(pieces)-1] = columns.Names[column]
	}
	return strings.Join(pieces, separator)
}

// contributions lists what each of an instance's features adds to its score, without the predicate's name.
func contributions(table *weights.Table, firings weights.Gradient) []Weight {
	found := []Weight{}
	for _, f := range firings {
		offset := table.Find(f.Hash())
		if offset < 0 {
			continue
		}
		short := weights.Feature{Group: f.Item, Item: f.Key}
		if f.Vector == nil {
			found = append(found, Weight{Feature: short.String(), Weight: table.Score(f)})
			continue
		}
		for i, x := range f.Vector.Values {
			column := f.Vector.Column(i)
			found = append(found, Weight{
				Feature: featureName(short, f.Vector.Columns, column),
				Weight:  f.Value * x * table.Values[offset+column],
			})
		}
	}
	return found
}
