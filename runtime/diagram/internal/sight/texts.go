package sight

import (
	"cmp"
	"image"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/p3-lang/p3/runtime/diagram/internal/plane"
)

// Text is a label that has been found, and not yet read.
type Text struct {
	Box r2.Box
	// Lines are in order from the top, or from the left if the text is Upright.
	Lines []r2.Box
	// Upright says that it runs up or down the picture.
	Upright bool
	// Em is the size of its letters, and Score the confidence that it is text.
	Em, Score float64
	// Toward points at its drawing, if it seems to have one.
	Toward r2.Vec
}

// Texts lists the labels from top to bottom. Lines are one label if they lie in one block, and are set as one.
func (m *Maps) Texts() (texts []Text) {
	blockAt := map[image.Point]int{}
	for i, block := range m.regions(Block, 0.5) {
		for _, p := range block.Pixels {
			blockAt[p] = i + 1
		}
	}
	var blocks []int
	for _, line := range m.lines() {
		middle := r2.Scale(1.0/Cell, line.Box.Center())
		block := blockAt[image.Pt(int(middle.X), int(middle.Y))]
		at := slices.IndexFunc(texts, func(t Text) bool { return t.isContinuedBy(line) })
		if at >= 0 && block != 0 && blocks[at] == block {
			texts[at].join(line)
		} else {
			texts, blocks = append(texts, line), append(blocks, block)
		}
	}
	for i := range texts {
		texts[i].order()
	}
	return texts
}

// lines makes a text of each line. One may be in pieces, where a space is wide or an arrow crosses it.
func (m *Maps) lines() (lines []Text) {
	const mostLines = 2000 // far more than any diagram that can be read
	for _, region := range m.regions(Line, 0.4) {
		if piece, ok := m.line(region); ok && len(lines) < mostLines {
			lines = append(lines, piece)
		}
	}
	slices.SortStableFunc(lines, func(a, b Text) int { return cmp.Compare(a.Box.Min.X, b.Box.Min.X) })
	var whole []Text
	for _, piece := range lines {
		at := slices.IndexFunc(whole, func(t Text) bool { return t.runsOnTo(piece) })
		if at < 0 {
			whole = append(whole, piece)
			continue
		}
		whole[at].join(piece)
		whole[at].Lines = []r2.Box{whole[at].Box}
	}
	slices.SortStableFunc(whole, func(a, b Text) int { return cmp.Compare(a.Box.Min.Y, b.Box.Min.Y) })
	return whole
}

// runsOnTo reports whether a piece follows a line after no more than a space.
func (t *Text) runsOnTo(piece Text) bool {
	em := max(t.Em, piece.Em)
	isLevel := math.Abs(t.Box.Center().Y-piece.Box.Center().Y) < em/4
	return !t.Upright && !piece.Upright && isLevel && piece.Box.Min.X-t.Box.Max.X < 0.7*em
}

// isContinuedBy reports whether a line is set just beside a text's last: centred on it, or flush with either end.
func (t *Text) isContinuedBy(line Text) bool {
	last, em := t.Lines[len(t.Lines)-1], max(t.Em, line.Em)
	if t.Upright || line.Upright {
		return plane.Gap(t.Box, line.Box.Center()) < 1.5*em
	}
	off := min(
		math.Abs(last.Center().X-line.Box.Center().X)/1.5,
		math.Abs(last.Min.X-line.Box.Min.X),
		math.Abs(last.Max.X-line.Box.Max.X),
	)
	return off < 0.45*em && line.Box.Center().Y-last.Center().Y < 2*em
}

func (m *Maps) regions(which Map, least float32) []plane.Region {
	return plane.Regions(m.Width, m.Height, func(x, y int) bool { return m.values.At(x, y)[which] > least })
}

// line makes a text of one region of the map Line, unless that is only a speck.
func (m *Maps) line(region plane.Region) (t Text, ok bool) {
	const leastCells, leastScore = 8, 0.62
	var middle r2.Vec
	mass := 0.0
	for _, p := range region.Pixels {
		at := centre(p.X, p.Y)
		weight := m.At(Line, at)
		mass += weight
		middle = plane.Step(middle, at, weight)
		t.Toward = plane.Step(t.Toward, m.Flow(at), weight)
	}
	middle, t.Toward = r2.Scale(1/mass, middle), r2.Scale(1/mass, t.Toward)
	t.Score = mass / float64(len(region.Pixels))
	b := region.Bounds
	t.Upright = b.Dy() > 2*b.Dx()
	length := b.Dx()
	if t.Upright {
		length = b.Dy()
	}
	t.Em = 2 * Cell * float64(len(region.Pixels)) / float64(length)
	t.Box = r2.NewBox(float64(Cell*b.Min.X), middle.Y-t.Em/2, float64(Cell*b.Max.X), middle.Y+t.Em/2)
	if t.Upright {
		t.Box = r2.NewBox(middle.X-t.Em/2, float64(Cell*b.Min.Y), middle.X+t.Em/2, float64(Cell*b.Max.Y))
	}
	t.Lines = []r2.Box{t.Box}
	return t, len(region.Pixels) >= leastCells && t.Score >= leastScore
}

// join adds a line. The longer of the two has more say.
func (t *Text) join(line Text) {
	own, other := r2.Norm(t.Box.Size()), r2.Norm(line.Box.Size())
	share := other / (own + other)
	t.Em += share * (line.Em - t.Em)
	t.Score += share * (line.Score - t.Score)
	t.Toward = plane.Step(t.Toward, r2.Sub(line.Toward, t.Toward), share)
	if other > own {
		t.Upright = line.Upright
	}
	t.Box = t.Box.Union(line.Box)
	t.Lines = append(t.Lines, line.Box)
}

// order puts an upright text's lines from left to right. Others were found from the top.
func (t *Text) order() {
	if t.Upright {
		slices.SortStableFunc(t.Lines, func(a, b r2.Box) int { return cmp.Compare(a.Min.X, b.Min.X) })
	}
}

// UsualEm is the median size of some texts' letters. There must be one.
func UsualEm(texts []Text) float64 {
	sizes := make([]float64, len(texts))
	for i, t := range texts {
		sizes[i] = t.Em
	}
	slices.Sort(sizes)
	return sizes[len(sizes)/2]
}
