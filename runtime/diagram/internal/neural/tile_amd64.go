package neural

import "golang.org/x/sys/cpu"

var hasVectors = cpu.X86.HasAVX2 && cpu.X86.HasFMA

func (t *tiling) tile(out, in, weights, bias []float32) {
	if !hasVectors {
		t.plain(out, in, weights, bias, tilePixels)
		return
	}
	// The assembly checks no bounds, so these do.
	_ = out[(tilePixels-1)*t.outStep+tileOutputs-1]
	_ = in[(tilePixels-1)*t.inStep+(t.rows-1)*t.rowStep+t.run-1]
	_ = weights[t.rows*t.run*tileOutputs-1]
	_ = bias[tileOutputs-1]
	tileAVX2(t, &out[0], &in[0], &weights[0], &bias[0])
}

//go:noescape
func tileAVX2(t *tiling, out, in, weights, bias *float32)
