package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/detect"
	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/internal/table"
	"github.com/p3-lang/p3/runtime/world"
)

// detectorFlags declares the flags that say how to read a detector's file, for import and for --env.
func detectorFlags(flags *pflag.FlagSet, o *detect.Options) {
	flags.StringVar(&o.Names, "names", "",
		"a `file` that names a detector's classes: COCO's annotations, a data.yaml or a name on each line")
	flags.Func("boxes", "the `layout` of boxes, if the file does not say: xyxy, xywh or cxcywh", func(s string) error {
		o.Boxes = strings.ToLower(s)
		if !slices.Contains(detect.Layouts, o.Boxes) {
			return errors.New("it must be one of " + strings.Join(detect.Layouts, ", "))
		}
		return nil
	})
	flags.Func("image-size", "the `WIDTHxHEIGHT` of every image, for boxes that run from 0 to 1", func(s string) error {
		const most = 1e6
		w, h, _ := strings.Cut(strings.ToLower(s), "x")
		width, okWidth := table.ParseNumber(w)
		height, okHeight := table.ParseNumber(h)
		if !okWidth || !okHeight || min(width, height) < 1 || max(width, height) > most {
			return errors.New("it must be a width and a height in pixels, as in 640x480")
		}
		o.Size = detect.Size{Width: width, Height: height}
		return nil
	})
	flags.Func("min-score", "leave out detections that score less than this `number`", func(s string) error {
		least, ok := table.ParseNumber(s)
		if !ok || least < 0 || least > 1 {
			return errors.New("it must be a number from 0 to 1")
		}
		o.MinScore = least
		return nil
	})
}

func hasDetectorFlags(o detect.Options) bool {
	return o.Names != "" || o.Boxes != "" || o.Size != detect.Size{} || o.MinScore != 0
}

// importDetections makes a data set with an environment for each image of a detector's file or directory.
func (d Domain) importDetections(path string, flags *importFlags) (*data.Draft, error) {
	source, err := d.openDetections(path, flags)
	if err != nil {
		return nil, err
	}
	// The questions go first, since they may bring in images on which the detector has nothing.
	draft := &data.Draft{}
	err = d.addQuestions(draft, flags.questions, func(name string) (string, error) {
		if name == "" && len(source.Images) > 1 {
			return "", errNoImageColumn
		}
		image, err := source.Pick(name)
		if err != nil {
			return "", err
		}
		return image.ID, nil
	})
	if err != nil {
		return nil, err
	}
	if len(source.Images) == 0 {
		return nil, errors.New(path + " has no images")
	}
	if flags.truth != "" {
		if err := source.Label(); err != nil {
			return nil, err
		}
	}
	if err := addImages(draft, source); err != nil {
		return nil, err
	}
	draft.Notes = append(source.Notes, draft.Notes...)
	return draft, nil
}

// addImages builds their environments side by side. It holds few at a time, since one is much larger than its text.
func addImages(draft *data.Draft, source *detect.Source) error {
	const atOnce = 128
	for images := range slices.Chunk(source.Images, atOnce) {
		envs := make([]*world.Env, len(images))
		err := parallel.Each(0, len(images), func(_, i int) (err error) {
			envs[i], err = source.Environment(images[i])
			return err
		})
		if err != nil {
			return err
		}
		for _, env := range envs {
			if err := draft.AddEnvironment(env); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d Domain) openDetections(path string, flags *importFlags) (source *detect.Source, err error) {
	o := flags.detector
	o.Schema, o.Beside = d.Theory.Schema, true
	if flags.truth != "" {
		if _, err := detect.ClassPredicate(o.Schema); err != nil {
			return nil, err
		}
		if o.Truth, err = detect.OpenTruth(flags.truth, o); err != nil {
			return nil, err
		}
	}
	if source, err = detect.Open(path, o); err != nil {
		return nil, err
	}
	if o.Truth != nil {
		source.Notes = append(slices.Clone(o.Truth.Notes), source.Notes...)
	}
	return source, source.Fit()
}
