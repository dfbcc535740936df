//go:build !amd64

package neural

func (t *tiling) tile(out, in, weights, bias []float32) { t.plain(out, in, weights, bias, tilePixels) }
