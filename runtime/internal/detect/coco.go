package detect

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/internal/table"
)

// readJSON reads COCO's annotations, or its results as a list or with one to a line.
func (s *Source) readJSON(content string) error {
	rows := table.NewBuilder(s.File, "box", "bbox", "attributes")
	if table.IsJSONLines(content) {
		if !hasKey(table.FirstLine(content), "bbox", "box") {
			return ErrOtherFormat
		}
		return s.readTable(rows.Lines(content))
	}
	isList := strings.HasPrefix(table.FirstLine(content), "[")
	if !isList && (hasKey(content, "entities") || !hasKey(content, "annotations", "images", "categories", "bbox")) {
		return ErrOtherFormat
	}
	root := jsonin.Parse(files.Line{File: s.File, Number: 1, Text: content})
	if isList || root.Err() != nil {
		return s.readTable(rows.List(root))
	}
	if hasKey(content, "bbox") {
		return s.readTable(rows.Object(root))
	}
	members := root.Pick("images", "categories", "annotations")
	images, categories, annotations := members[0], members[1], members[2]
	s.annotated = true
	s.readImages(images)
	if categories.Present() {
		s.names = readCategories(s.File, categories)
	}
	annotations.Expect(annotations.IsArray(), "a list of boxes")
	return s.readTable(rows.List(annotations))
}

// hasKey reports whether an object has one of some keys. The text need not be valid.
func hasKey(object string, keys ...string) (found bool) {
	gjson.Parse(object).ForEach(func(key, _ gjson.Result) bool {
		found = jsonin.Choose(key.Str, keys) >= 0
		return !found
	})
	return found
}

// readImages reads COCO's list of pictures.
func (s *Source) readImages(list jsonin.Node) {
	for _, item := range list.Each() {
		members := item.Pick("id", "file_name", "width", "height")
		id, file, width, height := imageID(members[0].Label()), members[1], members[2], members[3]
		if s.index.byID[id] != nil {
			item.Fail("two images have the id %s", id)
		}
		name := ""
		if file.Present() {
			name = file.Label()
		}
		image := s.image(id, name)
		if width.Present() && height.Present() {
			image.Size = newSize(width.Number(), height.Number())
		}
	}
}

// imageID spells 7.0, which a table of floats makes of an id, as 7.
func imageID(written string) string {
	if whole, found := strings.CutSuffix(written, ".0"); found && wholeNumber(whole) != "" {
		return whole
	}
	return written
}

// newSize takes a size that is not positive as unknown, since some tools write 0 or -1 for that.
func newSize(width, height float64) Size {
	if width <= 0 || height <= 0 {
		return Size{}
	}
	return Size{width, height}
}

// readCategories reads COCO's list of classes.
func readCategories(file string, list jsonin.Node) *names {
	n := &names{file: file, numbered: true}
	for _, item := range list.Each() {
		members := item.Pick("id", "name")
		if err := n.add(members[0].Label(), members[1].Label()); err != nil {
			item.Fail("%w", err)
		}
	}
	return n
}
