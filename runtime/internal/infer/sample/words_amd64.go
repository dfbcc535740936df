package sample

import "golang.org/x/sys/cpu"

var hasVectors = cpu.X86.HasAVX2

// The assembly checks no bounds. It reads the length of its first set, and the slicing here checks the others.

func intersect(into, x, y []uint64) (isEmpty bool) {
	if !hasVectors {
		return intersectPlain(into, x, y)
	}
	return intersectAVX2(into, &x[:len(into)][0], &y[:len(into)][0])
}

func unite(into, x, y []uint64) (isFull bool) {
	if !hasVectors {
		return unitePlain(into, x, y)
	}
	return uniteAVX2(into, &x[:len(into)][0], &y[:len(into)][0])
}

func split(within, without, x, by []uint64) (noneWithin, noneWithout bool) {
	if !hasVectors {
		return splitPlain(within, without, x, by)
	}
	n := len(within)
	return splitAVX2(within, &without[:n][0], &x[:n][0], &by[:n][0])
}

//go:noescape
func intersectAVX2(into []uint64, x, y *uint64) (isEmpty bool)

//go:noescape
func uniteAVX2(into []uint64, x, y *uint64) (isFull bool)

//go:noescape
func splitAVX2(within []uint64, without, x, by *uint64) (noneWithin, noneWithout bool)
