package detect

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/table"
	"github.com/p3-lang/p3/runtime/world"
)

// The keys of columns, by what they hold.
var (
	imageIDs   = []string{"imageid", "imgid", "environment", "frameid", "frame", "sceneid", "scene"}
	imageFiles = []string{
		"image", "img", "filename", "file", "imagename", "imagefile", "imagefilename", "imagepath", "filepath", "path",
		"picture", "photo",
	}
	classKeys = []string{
		"label", "class", "category", "classname", "categoryname", "labelname", "classlabel", "predictedclass",
		"categoryid", "classid", "labelid", "cls",
	}
	scoreKeys = []string{"score", "confidence", "conf", "probability", "prob", "confidencescore", "detectionscore"}
)

func (s *Source) readCSV(content string) error {
	extension := strings.ToLower(filepath.Ext(s.File))
	if extension == ".json" || extension == ".jsonl" {
		return ErrOtherFormat
	}
	t, err := table.ReadCSV(s.File, content, func(t *table.Table) bool {
		boxes, _ := boxCandidates(t)
		return len(t.Columns) > 1 && (boxes != nil || t.All(classKeys...) != nil)
	})
	if !errors.Is(err, table.ErrNoHeader) {
		return s.readTable(t, err)
	}
	if extension != ".csv" && extension != ".tsv" {
		return ErrOtherFormat
	}
	return fmt.Errorf("%w of boxes, such as: image,label,score,xmin,ymin,xmax,ymax", err)
}

// columns says where a table has each part of an object. A part that it lacks is table.None.
type columns struct {
	imageID, imageFile, width, height int
	class, name, score, crowd         int
	boxes                             boxColumns
	scores                            classColumns
}

// readTable reads an object from each row, unless the table came with an error.
func (s *Source) readTable(t *table.Table, err error) error {
	if err != nil {
		return err
	}
	s.table = t
	s.Notes = append(s.Notes, t.Notes...)
	c, err := s.findColumns(t)
	if err != nil {
		return err
	}
	s.hasBoxes = c.boxes.columns != nil
	s.hasClassScores = c.scores.exist()
	s.hasScores = c.score != table.None || s.hasClassScores
	s.hasClasses = c.class != table.None || s.hasClassScores
	if len(t.Rows) > 0 && !s.hasBoxes && !s.hasClasses {
		return t.Errorf("expected detections, but found no box and no class among: %s", table.List(t.Columns))
	}
	listed := len(s.Images) > 0
	for _, row := range t.Rows {
		image, err := s.imageOf(row, c, listed)
		if err != nil {
			return err
		}
		if err := c.readSize(row, image); err != nil {
			return err
		}
		if !t.JSON && c.namesOnlyAnImage(row) {
			continue
		}
		o, err := c.read(row)
		if err != nil {
			return err
		}
		image.objects = append(image.objects, o)
	}
	s.fractions = s.hasBoxes && s.allFractions()
	return nil
}

func (s *Source) findColumns(t *table.Table) (c columns, err error) {
	one := func(what string, keys ...string) int {
		column, fault := t.One(what, keys...)
		err = errors.Join(err, fault)
		return column
	}
	c.imageID, c.imageFile = ImageColumns(t)
	c.width = one("the image's width", "imagewidth", "imgwidth")
	c.height = one("the image's height", "imageheight", "imgheight")
	c.score = one("the score", scoreKeys...)
	c.crowd = one("the mark of a crowd", "iscrowd", "isgroupof")
	if err != nil {
		return c, err
	}
	if c.boxes, err = s.findBoxes(t); err != nil {
		return c, err
	}
	if c.class, c.name, err = s.findClass(t); err != nil {
		return c, err
	}
	used := slices.Concat(c.boxes.columns, t.All(imageIDs...), t.All(imageFiles...), t.All(classKeys...),
		t.All(scoreKeys...), t.All("id"), []int{c.width, c.height, c.crowd, c.class, c.name})
	declared, err := s.findFields(t)
	if err != nil {
		return c, err
	}
	used = append(used, declared...)
	if c.scores, err = s.findClassColumns(t, t.Others(used), c.class); err != nil {
		return c, err
	}
	c.scores.logits = s.pickOne.Scores == world.Logits
	s.unread = t.Names(t.Others(slices.Concat(used, c.scores.columns, []int{c.scores.list})))
	return c, nil
}

// ImageColumns finds the columns that say which picture a row is about. With only one, that is the id.
// Of several of a kind, such as a name and a path, it takes the one that tells most pictures apart.
func ImageColumns(t *table.Table) (id, file int) {
	finest := func(keys []string) int {
		best, most := table.None, 0
		for _, column := range t.All(keys...) {
			values := map[string]bool{}
			for _, row := range t.Rows {
				values[row.Text(column)] = true
			}
			if len(values) > most {
				best, most = column, len(values)
			}
		}
		return best
	}
	id, file = finest(imageIDs), finest(imageFiles)
	if id == table.None {
		return file, table.None
	}
	return id, file
}

// findClass prefers a column of words to one of numbers. A column "name" is the class if no other has words, as in
// YOLOv5's tables, and is otherwise the object's own name.
func (s *Source) findClass(t *table.Table) (class, name int, err error) {
	var words, numbers []int
	for _, column := range t.All(classKeys...) {
		if t.Every(column, func(r table.Row) bool { return wholeNumber(r.Text(column)) != "" }) {
			numbers = append(numbers, column)
		} else {
			words = append(words, column)
		}
	}
	if name, err = t.One("the name", "name"); err != nil {
		return class, name, err
	}
	switch {
	case words != nil:
		class, err = t.Only("the class", words)
	case name != table.None && s.names == nil:
		class, name = name, table.None
	default:
		class, err = t.Only("the class", numbers)
	}
	return class, name, err
}

// imageOf finds a row's picture. If the file has listed its pictures, it must be one of them.
func (s *Source) imageOf(row table.Row, c columns, listed bool) (*Image, error) {
	if c.imageID == table.None {
		if len(s.Images) > 1 {
			return nil, row.Errorf(`missing field "image_id"`)
		}
		return s.Pick("")
	}
	id := imageID(row.Text(c.imageID))
	if id == "" {
		return nil, row.Expected(c.imageID, "an image")
	}
	if listed && s.index.byID[id] == nil {
		return nil, row.Errorf("the image %.100q is not among the file's images", id)
	}
	file := row.Text(c.imageFile)
	image := s.image(id, file)
	if !listed && file != image.File {
		return nil, row.Errorf("the image %.100q is both %.100q and %.100q", id, image.File, file)
	}
	return image, nil
}

// readSize takes the picture's size from a row that has it.
func (c columns) readSize(row table.Row, image *Image) error {
	if row.Text(c.width) == "" || row.Text(c.height) == "" {
		return nil
	}
	width, errWidth := row.Number(c.width)
	height, errHeight := row.Number(c.height)
	image.Size = newSize(width, height)
	return errors.Join(errWidth, errHeight)
}

// namesOnlyAnImage reports whether a row stands for a picture in which nothing was found.
func (c columns) namesOnlyAnImage(row table.Row) bool {
	parts := slices.Concat(c.boxes.columns, c.scores.columns, []int{c.class, c.score, c.scores.list})
	named := row.Text(c.imageID)
	// A word or a line of prose under the table has one cell too, but is no picture.
	isImage := isPicture(named) || strings.ContainsAny(named, "0123456789") && !strings.Contains(named, " ")
	return isImage && !slices.ContainsFunc(parts, func(column int) bool { return row.Text(column) != "" })
}

func (c columns) read(row table.Row) (o *object, err error) {
	o = &object{name: row.Text(c.name), class: row.Text(c.class), score: 1, row: row, place: row.Errorf}
	if c.boxes.columns != nil {
		if o.box, err = c.boxes.read(row); err != nil {
			return nil, err
		}
	}
	if o.crowd, err = row.Flag(c.crowd); err != nil {
		return nil, err
	}
	if o.classes, err = c.scores.read(row); err != nil {
		return nil, err
	}
	if len(o.classes) > 0 {
		o.score = c.scores.confidence(o.classes)
	}
	if c.score != table.None {
		if o.score, err = readScore(row, c.score); err != nil {
			return nil, err
		}
	}
	switch {
	case len(o.classes) > 0:
	case c.scores.exist() && (c.score == table.None || o.class == ""):
		return nil, row.Errorf("the row has no score for any class")
	case c.class != table.None && o.class == "":
		return nil, row.Expected(c.class, "a class")
	}
	return o, nil
}

const wantedScore = "a score from 0 to 1, or a percentage with its %"

func readScore(row table.Row, column int) (float64, error) {
	score, ok := row.TryNumber(column)
	if !ok || !isScore(score) {
		return 0, row.Expected(column, wantedScore)
	}
	return min(score, 1), nil
}

// isScore allows for the rounding of 32-bit floats.
func isScore(n float64) bool { return n >= 0 && n <= 1+1e-6 }
