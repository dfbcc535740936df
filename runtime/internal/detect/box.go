package detect

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/table"
)

// The ways to write a box, by the names that torchvision gives them.
const (
	corners = "xyxy"   // left, top, right, bottom
	sized   = "xywh"   // left, top, width, height
	centred = "cxcywh" // the centre, width, height
)

// Layouts are the values of Options.Boxes.
var Layouts = []string{corners, sized, centred}

const askLayout = "say which with --boxes: xyxy (two corners), xywh (top left and size) or cxcywh (centre and size)"

// box is a left, top, right and bottom.
type box [4]float64

func newBox(layout string, n [4]float64) (box, error) {
	b := box(n)
	switch layout {
	case sized:
		b = box{n[0], n[1], n[0] + n[2], n[1] + n[3]}
	case centred:
		b = box{n[0] - n[2]/2, n[1] - n[3]/2, n[0] + n[2]/2, n[1] + n[3]/2}
	}
	if b[2] < b[0] || b[3] < b[1] {
		return b, fmt.Errorf("the box %v, read as %s, has a negative width or height", n, layout)
	}
	if slices.ContainsFunc(b[:], func(x float64) bool { return math.Abs(x) > 1e12 }) {
		return b, fmt.Errorf("the box %v is too large to be in a picture", n)
	}
	return b, nil
}

func (b box) area() float64 { return max(b[2]-b[0], 0) * max(b[3]-b[1], 0) }

func (b box) shared(other box) float64 {
	return box{max(b[0], other[0]), max(b[1], other[1]), min(b[2], other[2]), min(b[3], other[3])}.area()
}

// overlap is intersection over union.
func (b box) overlap(other box) float64 {
	shared := b.shared(other)
	return shared / cmp.Or(b.area()+other.area()-shared, 1)
}

// times scales a box, and rounds away the noise of sums such as 0.1 + 0.2.
func (b box) times(size Size) box {
	const grain = 1e6
	for i, factor := range []float64{size.Width, size.Height, size.Width, size.Height} {
		b[i] = math.Round(b[i]*factor*grain) / grain
	}
	return b
}

// mostFraction is the largest share of a picture that a box may reach, since detectors overshoot the edge.
const mostFraction = 1.5

// allFractions reports whether there are boxes, and none is larger than a pixel or so.
func (s *Source) allFractions() (some bool) {
	for o := range s.objects {
		if max(o.box[2], o.box[3]) > mostFraction {
			return false
		}
		some = true
	}
	return some
}

// scale turns shares of a picture into pixels. It scales all the pictures or none, so that a theory meets one unit.
func (s *Source) scale() {
	unsized := slices.ContainsFunc(s.Images, func(i *Image) bool { return i.Size == Size{} && len(i.objects) > 0 })
	for _, image := range s.Images {
		unit := Size{1, 1}
		if s.fractions && !unsized {
			unit = image.Size
		}
		for _, o := range image.objects {
			o.box = o.box.times(unit)
		}
	}
	s.fractions = s.fractions && unsized
}

// boxColumns says where a table has its boxes: in four columns, or as a list in one.
type boxColumns struct {
	columns []int
	// layout is empty if the names do not settle it.
	layout string
}

// spellings are the names of a box's four columns. An earlier one wins, so that beside two corners, a width and
// a height may be the picture's.
var spellings = []struct{ layout, names string }{
	{corners, "xmin ymin xmax ymax"},
	{corners, "minx miny maxx maxy"},
	{corners, "x1 y1 x2 y2"},
	{corners, "x0 y0 x1 y1"},
	{corners, "left top right bottom"},
	{corners, "xtl ytl xbr ybr"},
	{sized, "left|xmin|minx|x1|x0 top|ymin|miny|y1|y0 w|width h|height"},
	{centred, "cx|xc|xcenter|xcentre|centerx|centrex cy|yc|ycenter|ycentre|centery|centrey w|width h|height"},
	{"", "x y w|width h|height"},
}

// boxCandidates returns the columns that may hold each of a box's numbers, or nil if some number has none.
func boxCandidates(t *table.Table) (candidates [][]int, layout string) {
	for _, spelling := range spellings {
		candidates = nil
		for names := range strings.FieldsSeq(spelling.names) {
			keys := strings.Split(names, "|")
			var prefixed []string
			for _, key := range keys {
				prefixed = append(prefixed, "bbox"+key, "box"+key, "bb"+key)
			}
			found := t.All(prefixed...)
			if found == nil {
				found = t.All(keys...)
			}
			if found != nil {
				candidates = append(candidates, found)
			}
		}
		if len(candidates) == len(box{}) {
			return candidates, spelling.layout
		}
	}
	if list := t.All("bbox", "box", "boundingbox", corners, sized, centred); list != nil {
		return [][]int{list}, ""
	}
	return nil, ""
}

// findBoxes settles where the boxes are.
func (s *Source) findBoxes(t *table.Table) (boxColumns, error) {
	candidates, layout := boxCandidates(t)
	found := boxColumns{layout: layout}
	for _, columns := range candidates {
		column, err := t.Only("the same part of a box", columns)
		if err != nil {
			return found, err
		}
		found.columns = append(found.columns, column)
	}
	names := table.List(t.Names(found.columns))
	asked := s.options.Boxes
	switch {
	case len(found.columns) == 0:
	case s.annotated && table.Key(names) == "bbox" && (asked == "" || s.options.isTruth):
		found.layout = sized
	case layout != "" && asked != "" && asked != layout && !s.options.isTruth:
		return found, t.Errorf("--boxes is %s, but the columns %s are %s", asked, names, layout)
	case layout != "" || asked != "":
		found.layout = cmp.Or(layout, asked)
	case table.Key(names) == "bbox" && t.All("categoryid") != nil: // COCO's results
		found.layout = sized
	case table.Key(names) == corners:
		found.layout = corners
	case len(found.columns) == 1:
		return found, t.Errorf("%q does not say what its four numbers are; %s", names, askLayout)
	case t.Every(found.columns[2], func(r table.Row) bool { return isShare(r, found.columns[2]) }):
		return found, t.Errorf("%s are shares of the picture, where x and y are as often the centre as a corner; %s",
			names, askLayout)
	default:
		found.layout = sized
		s.notef("took x and y as a box's top left corner; if they are its centre, give --boxes cxcywh")
	}
	return found, nil
}

func isShare(r table.Row, column int) bool {
	n, ok := r.TryNumber(column)
	return ok && n >= 0 && n <= 1
}

func (c boxColumns) read(r table.Row) (box, error) {
	numbers, err := c.numbers(r)
	if err != nil {
		return box{}, err
	}
	b, err := newBox(c.layout, numbers)
	if err != nil {
		return b, r.Errorf("%w", err)
	}
	return b, nil
}

func (c boxColumns) numbers(r table.Row) (numbers [4]float64, err error) {
	if len(c.columns) > 1 {
		for i, column := range c.columns {
			if numbers[i], err = r.Number(column); err != nil {
				break
			}
		}
		return numbers, err
	}
	isMark := func(r rune) bool { return strings.ContainsRune("[](),; \t\n", r) }
	parts := strings.FieldsFunc(r.Text(c.columns[0]), isMark)
	ok := len(parts) == len(numbers)
	for i := 0; ok && i < len(numbers); i++ {
		numbers[i], ok = table.ParseNumber(strings.Trim(parts[i], `"`))
	}
	if !ok {
		return numbers, r.Expected(c.columns[0], "four numbers")
	}
	return numbers, nil
}
