package detect

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/p3-lang/p3/runtime/limit"
)

// leastOverlap is the intersection over union from which a detection is of a true object, as in PASCAL VOC.
const leastOverlap = 0.5

// Label gives each object its true class, from Options.Truth. A picture that the truth does not list gets no labels.
func (s *Source) Label() error {
	truth := s.options.Truth
	if err := s.checkTruth(); err != nil {
		return err
	}
	var pictures, matched, stray, missed int
	for _, image := range s.Images {
		actual, err := truth.counterpart(image)
		if err != nil {
			return fmt.Errorf("%s: %w", truth.File, err)
		}
		if actual == nil {
			continue
		}
		if err := limit.Entities.Check(max(len(image.objects), len(actual.objects))); err != nil {
			return fmt.Errorf("the image %s: %w", image.ID, err)
		}
		targets, err := s.inOwnUnits(actual, image)
		if err != nil {
			return err
		}
		image.labelled = true
		pictures++
		missed += match(image.objects, targets)
		for _, o := range image.objects {
			if o.truth != "" {
				matched++
			} else if !o.unsure {
				stray++
			}
		}
	}
	if pictures == 0 {
		return fmt.Errorf("%s has none of the images of %s: it has %s, and not %s",
			truth.File, s.File, truth.listImages(), s.listImages())
	}
	if matched == 0 && stray > 0 && missed > 0 {
		return fmt.Errorf("no box of %s overlaps one of %s by half; check that both are read rightly, with view",
			s.File, truth.File)
	}
	s.notef("labelled %d of %s: %d detections are of true objects and %d of nothing, and %s went undetected",
		pictures, count(len(s.Images), "image"), matched, stray, count(missed, "true object"))
	return nil
}

func (s *Source) checkTruth() error {
	truth := s.options.Truth
	for range truth.objects {
		if !truth.hasBoxes || !truth.hasClasses {
			return fmt.Errorf("%s needs a box and a class for each true object", truth.File)
		}
	}
	for range s.objects {
		if !s.hasBoxes {
			return fmt.Errorf("%s has no boxes to match with those of %s", s.File, truth.File)
		}
	}
	return nil
}

// inOwnUnits copies a picture's true objects, with the units of s for their boxes.
func (s *Source) inOwnUnits(actual, image *Image) ([]*object, error) {
	truth := s.options.Truth
	unit := Size{1, 1}
	if truth.fractions != s.fractions && len(actual.objects) > 0 && len(image.objects) > 0 {
		unit = cmp.Or(image.Size, actual.Size)
		if unit == (Size{}) {
			return nil, fmt.Errorf("of %s and %s, one has boxes in pixels and one in shares of the picture; "+
				"give the size with --image-size", s.File, truth.File)
		}
		if s.fractions {
			unit = Size{1 / unit.Width, 1 / unit.Height}
		}
	}
	targets := make([]*object, len(actual.objects))
	for i, o := range actual.objects {
		targets[i] = &object{box: o.box.times(unit), class: o.class, crowd: o.crowd}
	}
	return targets, nil
}

// match pairs objects with true ones, whatever their classes, since a wrong class is what training must see.
// As in COCO's scoring, the surest object goes first and takes the free one that it overlaps most, and one that lies
// in a crowd is neither right nor wrong. It returns how many true objects are left.
func match(objects, targets []*object) (missed int) {
	isCrowd := func(o *object) bool { return o.crowd }
	free := slices.DeleteFunc(slices.Clone(targets), isCrowd)
	surestFirst := func(a, b *object) int { return cmp.Compare(b.score, a.score) }
	for _, o := range slices.SortedStableFunc(slices.Values(objects), surestFirst) {
		best, most := -1, 0.0
		for i, target := range free {
			if overlap := o.box.overlap(target.box); overlap >= leastOverlap && overlap > most {
				best, most = i, overlap
			}
		}
		if best >= 0 {
			o.truth = free[best].class
			free = slices.Delete(free, best, best+1)
			continue
		}
		o.unsure = slices.ContainsFunc(targets, func(target *object) bool {
			return target.crowd && o.box.shared(target.box) >= leastOverlap*o.box.area()
		})
	}
	return len(free)
}
