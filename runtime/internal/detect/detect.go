// Package detect reads what object detectors write, and makes environments of it.
//
// COCO results, COCO annotations and CSV are all tables with a row for each box, so one reader finds their columns
// by name. YOLO's text has a reader of its own. Both give a [Source]: pictures with objects, whose classes may be
// only numbers. Those are then named from the file's own categories, or from a file of names.
//
// [Source.Label] matches the objects with true ones, by overlap. [Source.Environment] fills the fields that a theory
// declares, and hands them to package world as JSON, so they are checked as any environment is.
//
// Where a file can be read in two ways, the reader stops and says how to settle it. What it assumes or passes over,
// it says in a note.
package detect

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/table"
	"github.com/p3-lang/p3/runtime/world"
)

// Options say how to read. Only Schema is required.
type Options struct {
	Schema *world.Schema
	// Names is the path of a file of class names.
	Names string
	// Boxes is one of Layouts, for a file that does not say what its four numbers are.
	Boxes string
	// Size is that of every picture.
	Size Size
	// MinScore leaves out the objects that score less.
	MinScore float64
	// Beside lets the reader look near the file, for names and pictures. Without it, only Names is opened.
	Beside bool
	// Truth, if set, has the true objects. It may also give class names, and pictures' names and sizes.
	Truth *Source

	isTruth bool
}

// Size is a picture's width and height, or zero if they are not known.
type Size struct{ Width, Height float64 }

// Source is what a file or a directory says of some pictures.
type Source struct {
	File string
	// Images are in the order of the file. Find may add one that has no objects.
	Images []*Image
	// Vocabulary has the name of every class.
	Vocabulary []string
	// Notes tell the user what was assumed or passed over.
	Notes []string

	options Options
	// pickOne is from the theory's ClassPredicate, and is zero if it has none.
	pickOne world.OneOf
	index   Index
	// known has pictures that exist, whether or not the detector found anything in them.
	known *Source
	// own has the picture of this source for each one of a catalogue's that it has.
	own   map[*Image]*Image
	names *names
	// spellings has each class's name, by its key and by each way that it has been written.
	spellings map[string]string
	// table is nil for YOLO's text. fields has its column for each entity field that is not a standard one.
	table  *table.Table
	fields map[string]int
	// What the objects have.
	hasBoxes, hasScores, hasClasses, hasClassScores bool
	// annotated says that the format is one in which an object with no score is a true one.
	annotated bool
	// fractions says that boxes are written as shares of the picture's size.
	fractions bool
	// unread has the names of the columns that nothing uses.
	unread []string
	// yoloLines counts the objects read so far from YOLO's files.
	yoloLines int
}

// Image is a picture with its objects.
type Image struct {
	ID string
	// File is the picture's name, if that is known and is not its ID.
	File    string
	Size    Size
	objects []*object
	// listed says that a catalogue has the picture, and the name of its file.
	listed bool
	// labelled says that the objects have been matched with true ones.
	labelled bool
}

// object is a detection or an annotation.
type object struct {
	name  string
	box   box
	score float64
	// class is the top class, and classes has it with any others.
	class   string
	classes []classScore
	crowd   bool
	// truth is the true class, or empty for none. It means nothing if unsure is set.
	truth  string
	unsure bool
	// row has the other columns, and place makes an error at the object's line.
	row   table.Row
	place func(format string, args ...any) error
}

type classScore struct {
	class string
	score float64
}

// ErrOtherFormat is the error for a text that is not a detector's.
var ErrOtherFormat = errors.New("expected COCO's JSON, YOLO's text, or a CSV of boxes with a header")

// Open reads a file, or a directory of YOLO's files.
func Open(path string, o Options) (*Source, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		s := newSource(path, o)
		return s.finish(s.readYOLODirectory(path))
	}
	content, err := files.ReadText(path)
	if err != nil {
		return nil, err
	}
	s, err := Parse(path, content, o)
	if errors.Is(err, ErrOtherFormat) {
		first, _, _ := strings.Cut(strings.TrimSpace(content), "\n")
		err = fmt.Errorf("%s: %w, found %.60q", path, err, first)
	}
	return s, err
}

// OpenTruth reads true objects, for Options.Truth. Of the options that are meant for the detections, it takes only
// those that the file leaves open.
func OpenTruth(path string, o Options) (*Source, error) {
	o.MinScore, o.isTruth = 0, true
	return Open(path, o)
}

// Parse reads the text of a file. It tells the format from the text and the file's name.
func Parse(file, content string, o Options) (*Source, error) {
	s := newSource(file, o)
	switch {
	case table.IsJSON(content):
		return s.finish(s.readJSON(content))
	case isYOLO(file, content):
		return s.finish(s.readYOLO(file, content))
	}
	return s.finish(s.readCSV(content))
}

func newSource(file string, o Options) *Source {
	s := &Source{File: file, options: o}
	if predicate, err := ClassPredicate(o.Schema); err == nil {
		s.pickOne = *predicate.OneOf
	}
	return s
}

// finish takes the steps that all formats share, unless reading has failed.
func (s *Source) finish(err error) (*Source, error) {
	if err != nil {
		return nil, err
	}
	if err := s.nameClasses(); err != nil {
		return nil, err
	}
	if err := s.link(); err != nil {
		return nil, err
	}
	s.scale()
	s.mergeRepeats()
	if s.options.MinScore > 0 {
		weak := s.drop(func(o *object) bool { return o.score < s.options.MinScore })
		s.notef("left out %s with a score below %g", count(weak, "object"), s.options.MinScore)
	}
	return s, nil
}

func (s *Source) notef(format string, args ...any) {
	s.Notes = append(s.Notes, s.File+": "+fmt.Sprintf(format, args...))
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// objects yields the objects of every picture.
func (s *Source) objects(yield func(*object) bool) {
	for _, image := range s.Images {
		for _, o := range image.objects {
			if !yield(o) {
				return
			}
		}
	}
}

// drop removes some objects, and says how many.
func (s *Source) drop(unwanted func(*object) bool) (dropped int) {
	for _, image := range s.Images {
		before := len(image.objects)
		image.objects = slices.DeleteFunc(image.objects, unwanted)
		dropped += before - len(image.objects)
	}
	return dropped
}

// mergeRepeats makes one object of a box that is listed once for each of its classes, as many detectors do.
func (s *Source) mergeRepeats() {
	if !s.hasBoxes || !s.hasScores || !s.hasClasses || s.hasClassScores {
		return
	}
	repeats, twins := map[*object]bool{}, 0
	for _, image := range s.Images {
		first := map[box]*object{}
		for _, o := range image.objects {
			if earlier := first[o.box]; earlier == nil {
				first[o.box] = o
			} else if earlier.absorb(o) {
				repeats[o] = true
			} else {
				twins++
			}
		}
	}
	if twins > 0 {
		s.notef("kept %s with the very box and class of another; each counts as one more object, so remove any repeats",
			count(twins, "row"))
	}
	if len(repeats) > 0 {
		s.drop(func(o *object) bool { return repeats[o] })
		s.notef("took %s with the very box of another as more classes of one object", count(len(repeats), "row"))
	}
}

// absorb adds the class of another object, unless o has a score for it already.
func (o *object) absorb(other *object) bool {
	if slices.ContainsFunc(o.classes, func(c classScore) bool { return c.class == other.class }) {
		return false
	}
	o.classes = append(o.classes, classScore{other.class, other.score})
	if other.score > o.score {
		o.class, o.score, o.row = other.class, other.score, other.row
	}
	return true
}

// topClass is the first of the classes with the highest score.
func topClass(classes []classScore) classScore {
	return slices.MaxFunc(classes, func(a, b classScore) int { return cmp.Compare(a.score, b.score) })
}

// stem is a file's name without its directory and its extension.
func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
