package clevr

import (
	"cmp"
	"math"
	"slices"

	generated "github.com/p3-lang/p3/generated/clevr"
)

const (
	// furthestMatch is how far off a detection may be. CLEVR's objects are further than this from one another.
	furthestMatch = 1.0
	// Between detections about as near, these prefer the one that is described rightly, and then the surer.
	mistakeCost, doubtCost = 0.2, 0.3
)

// A sighting is a detection of a true object.
type sighting struct {
	seen, truth *generated.Entity
	cost        float64
}

// label says what is true of some detections.
func label(seen, truths []generated.Entity) generated.Labels {
	labels := generated.Labels{
		Genuine: []generated.GenuineLabel{}, Misread: []generated.MisreadLabel{}, Swapped: []generated.SwappedLabel{},
	}
	matched := match(seen, truths)
	for _, s := range matched {
		id := s.seen.ID
		labels.Genuine = append(labels.Genuine, generated.GenuineLabel{X: id})
		for _, aspect := range s.mistakes() {
			labels.Misread = append(labels.Misread, generated.MisreadLabel{X: id, What: aspect})
		}
		if color := s.truth.SeenColor; color != s.seen.SeenColor {
			labels.InsteadColor = append(labels.InsteadColor, generated.InsteadColorLabel{X: id, Value: color})
		}
		if shape := s.truth.SeenShape; shape != s.seen.SeenShape {
			labels.InsteadShape = append(labels.InsteadShape, generated.InsteadShapeLabel{X: id, Value: shape})
		}
		for _, other := range matched {
			for _, axis := range s.swaps(other) {
				labels.Swapped = append(labels.Swapped, generated.SwappedLabel{X: id, Y: other.seen.ID, Along: axis})
			}
		}
	}
	return labels
}

// match gives each true object at most one detection, the best fitting pairs first.
func match(seen, truths []generated.Entity) (matched []sighting) {
	var all []sighting
	for i := range seen {
		for j := range truths {
			s := sighting{seen: &seen[i], truth: &truths[j]}
			distance := math.Hypot(s.seen.Rightward-s.truth.Rightward, s.seen.Forward-s.truth.Forward)
			s.cost = distance + mistakeCost*float64(len(s.mistakes())) + doubtCost*(1-*s.seen.Confidence)
			if distance <= furthestMatch {
				all = append(all, s)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b sighting) int { return cmp.Compare(a.cost, b.cost) })
	taken := map[*generated.Entity]bool{}
	for _, s := range all {
		if !taken[s.seen] && !taken[s.truth] {
			taken[s.seen], taken[s.truth] = true, true
			matched = append(matched, s)
		}
	}
	return matched
}

func (s sighting) mistakes() (aspects []generated.Aspect) {
	note := func(isWrong bool, aspect generated.Aspect) {
		if isWrong {
			aspects = append(aspects, aspect)
		}
	}
	note(s.seen.SeenColor != s.truth.SeenColor, generated.AspectOfColor)
	note(s.seen.SeenShape != s.truth.SeenShape, generated.AspectOfShape)
	note(s.seen.SeenMaterial != s.truth.SeenMaterial, generated.AspectOfMaterial)
	note(s.seen.SeenSize != s.truth.SeenSize, generated.AspectOfSize)
	return aspects
}

// swaps lists the axes along which two detections are in the wrong order.
func (s sighting) swaps(other sighting) (axes []generated.Axis) {
	if (s.seen.Rightward-other.seen.Rightward)*(s.truth.Rightward-other.truth.Rightward) < 0 {
		axes = append(axes, generated.AxisAcross)
	}
	if (s.seen.Forward-other.seen.Forward)*(s.truth.Forward-other.truth.Forward) < 0 {
		axes = append(axes, generated.AxisToward)
	}
	return axes
}
