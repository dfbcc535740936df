package ocr

import (
	"cmp"
	"image"
	"image/draw"
	"math"
	"slices"

	xdraw "golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/p3-lang/p3/runtime/diagram/internal/plane"
	"github.com/p3-lang/p3/runtime/diagram/internal/sight"
)

// cut is a way to cut a line out.
type cut struct {
	// em is the size that letters get. above and beside are how far, in ems, a strip reaches from the line's middle
	// and from its ends.
	em, above, beside float64
	wipes             bool
}

var (
	wiped = cut{em: 38, above: 0.85, beside: 0.6, wipes: true}
	tight = cut{em: 28, above: 0.6, beside: 0.15}
)

// cutter makes rows of print from a picture. scale turns the texts' places into its pixels.
type cutter struct {
	picture *image.NRGBA
	scale   float64
	cut
}

// rows lays a text's lines end to end, once for each way that it may run.
func (c cutter) rows(t sight.Text) (rows []*image.Gray) {
	ways := []r2.Vec{{X: 1}}
	if t.Upright {
		ways = []r2.Vec{{Y: -1}, {Y: 1}}
	}
	for _, along := range ways {
		var strips []*image.Gray
		for _, line := range t.Lines {
			strips = append(strips, c.strip(line, t.Em, along))
		}
		if along.Y > 0 { // the first line is then on the right
			slices.Reverse(strips)
		}
		rows = append(rows, endToEnd(strips, int(c.em*max(0.6-2*c.beside, 0))))
	}
	return rows
}

// strip cuts out one line, which runs in a direction, as black on white.
func (c cutter) strip(line r2.Box, em float64, along r2.Vec) *image.Gray {
	const longest = 60 // ems
	length := min(math.Abs(r2.Dot(line.Size(), along))/em, longest)
	colours := image.NewRGBA(image.Rect(0, 0, int((length+2*c.beside)*c.em), int(2*c.above*c.em)))
	x := r2.Scale(c.em/em/c.scale, along)
	y := r2.Vec{X: -x.Y, Y: x.X}
	centre, size := r2.Scale(c.scale, line.Center()), colours.Rect.Size()
	toStrip := f64.Aff3{
		x.X, x.Y, float64(size.X)/2 - r2.Dot(x, centre),
		y.X, y.Y, float64(size.Y)/2 - r2.Dot(y, centre),
	}
	xdraw.CatmullRom.Transform(colours, toStrip, c.picture, c.picture.Rect, xdraw.Src, nil)

	beside, above := int(c.beside*c.em), int((c.above-0.5)*c.em)
	strip := inked(colours, image.Rect(beside, above, size.X-beside, size.Y-above))
	if c.wipes {
		beside -= int(c.em / 5) // a line's ends are less sure than its middle
		wipe(strip, image.Rect(beside, above+int(c.em/10), size.X-beside, size.Y-above-int(c.em/6)))
	}
	return strip
}

// inked shows how far each pixel is from the paper's colour toward the ink's. Both are judged within a box.
func inked(colours *image.RGBA, within image.Rectangle) *image.Gray {
	at := func(x, y int) r3.Vec {
		c := colours.RGBAAt(x, y)
		return r3.Vec{X: float64(c.R), Y: float64(c.G), Z: float64(c.B)}
	}
	// The middle of a line may be mostly ink, if that is bold. Its top and bottom edges never are.
	var edges, samples []r3.Vec
	for x := within.Min.X; x <= within.Max.X; x += 2 {
		edges = append(edges, at(x, within.Min.Y), at(x, within.Max.Y-1))
		for y := within.Min.Y + within.Dy()/4; y <= within.Max.Y-within.Dy()/4; y += 2 {
			samples = append(samples, at(x, y))
		}
	}
	paper := median(slices.Concat(edges, edges, edges, samples))
	fromPaper := func(c r3.Vec) float64 { return r3.Norm2(r3.Sub(c, paper)) }
	slices.SortFunc(samples, func(a, b r3.Vec) int { return cmp.Compare(fromPaper(b), fromPaper(a)) })
	toInk := r3.Sub(median(samples[:1+len(samples)/8]), paper)
	strip := image.NewGray(colours.Rect)
	for i := range strip.Pix {
		ink := r3.Dot(r3.Sub(at(i%strip.Stride, i/strip.Stride), paper), toInk) / max(r3.Norm2(toInk), 1)
		if colours.Pix[4*i+3] == 0 { // it is outside the picture
			ink = 0
		}
		strip.Pix[i] = uint8(255 * min(max(1.12-1.15*ink, 0), 1))
	}
	return strip
}

// median is that of each channel.
func median(colours []r3.Vec) r3.Vec {
	of := func(channel func(r3.Vec) float64) float64 {
		levels := make([]float64, len(colours))
		for i, c := range colours {
			levels[i] = channel(c)
		}
		slices.Sort(levels)
		return levels[len(levels)/2]
	}
	return r3.Vec{
		X: of(func(c r3.Vec) float64 { return c.X }),
		Y: of(func(c r3.Vec) float64 { return c.Y }),
		Z: of(func(c r3.Vec) float64 { return c.Z }),
	}
}

// wipe keeps only the marks that reach into a line and stay clear of the strip's edges, with their soft rims.
func wipe(strip *image.Gray, line image.Rectangle) {
	const dark, rim = 150, 2
	size := strip.Rect.Size()
	kept := image.NewGray(strip.Rect)
	blank(kept)
	for _, mark := range plane.Regions(size.X, size.Y, func(x, y int) bool { return strip.GrayAt(x, y).Y < dark }) {
		if !mark.Bounds.In(strip.Rect.Inset(1)) || !mark.Bounds.Overlaps(line) {
			continue
		}
		around := mark.Bounds.Inset(-rim)
		draw.Draw(kept, around, strip, around.Min, draw.Src)
	}
	strip.Pix = kept.Pix
}

func blank(page *image.Gray) {
	for i := range page.Pix {
		page.Pix[i] = 255
	}
}

// endToEnd joins strips of one height.
func endToEnd(strips []*image.Gray, gap int) *image.Gray {
	width := 0
	for _, s := range strips {
		width += s.Rect.Dx() + gap
	}
	row := image.NewGray(image.Rect(0, 0, width, strips[0].Rect.Dy()))
	blank(row)
	x := 0
	for _, s := range strips {
		paste(row, s, image.Pt(x, 0))
		x += s.Rect.Dx() + gap
	}
	return row
}

// paste copies a picture onto another, as far as it fits.
func paste(onto, from *image.Gray, at image.Point) {
	for y := range from.Rect.Dy() {
		copy(onto.Pix[onto.PixOffset(at.X, at.Y+y):][:onto.Stride-at.X], from.Pix[y*from.Stride:][:from.Stride])
	}
}
