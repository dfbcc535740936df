package plane

import "image"

// Region is a set of pixels that touch.
type Region struct {
	Pixels []image.Point
	Bounds image.Rectangle
}

// Regions finds those of the pixels of a grid that pass a test. Pixels touch by their sides.
func Regions(width, height int, passes func(x, y int) bool) (regions []Region) {
	seen := make([]bool, width*height)
	var r Region
	visit := func(x, y int) {
		if x >= 0 && y >= 0 && x < width && y < height && !seen[y*width+x] && passes(x, y) {
			seen[y*width+x] = true
			r.Pixels = append(r.Pixels, image.Pt(x, y))
			r.Bounds = r.Bounds.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	for y := range height {
		for x := range width {
			visit(x, y)
			for next := 0; next < len(r.Pixels); next++ {
				p := r.Pixels[next]
				visit(p.X-1, p.Y)
				visit(p.X+1, p.Y)
				visit(p.X, p.Y-1)
				visit(p.X, p.Y+1)
			}
			if len(r.Pixels) > 0 {
				regions = append(regions, r)
				r = Region{}
			}
		}
	}
	return regions
}
