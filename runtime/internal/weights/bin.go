package weights

import (
	"slices"
	"strconv"
)

// MaxBin is the largest number that can have a bin of its own.
const MaxBin = 100

// The names of the bins, made once so that scoring makes none.
var (
	exactlyNames = binNames("")
	atLeastNames = binNames(" or more")
)

func binNames(suffix string) (names [MaxBin + 1]*Name) {
	for n := range names {
		names[n] = NewName(strconv.Itoa(n) + suffix)
	}
	return names
}

// Bin names the feature for n among bins, of which the last takes all that are
// larger. It returns nil if n has no bin.
func Bin(bins []int, n int) *Name {
	last := bins[len(bins)-1]
	switch {
	case n >= last:
		return atLeastNames[min(last, MaxBin)]
	case slices.Contains(bins, n):
		return exactlyNames[min(n, MaxBin)]
	}
	return nil
}
