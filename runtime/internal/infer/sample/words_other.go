//go:build !amd64

package sample

func intersect(into, x, y []uint64) (isEmpty bool) { return intersectPlain(into, x, y) }

func unite(into, x, y []uint64) (isFull bool) { return unitePlain(into, x, y) }

func split(within, without, x, by []uint64) (noneWithin, noneWithout bool) {
	return splitPlain(within, without, x, by)
}
