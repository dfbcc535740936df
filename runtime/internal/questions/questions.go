// Package questions reads a user's own table of questions, in CSV or JSON, as records of a data set.
//
// Columns are found by the names that people give them. An answer is the right option if its row has options, and
// otherwise a denotation: yes or no, a number, a list, or else a word. The caller says which environment an image's
// name stands for.
package questions

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/detect"
	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/internal/table"
	"github.com/p3-lang/p3/runtime/logic"
)

var textKeys = []string{"question", "text", "questiontext", "sentence", "query"}

// Reader says what questions are about.
type Reader struct {
	// Environment returns the id of the environment for an image's name, which is empty if the file gives none.
	Environment func(image string) (string, error)
	// Signature checks logical forms.
	Signature *logic.Signature
	// Indexed says that a number that answers a question with options is an index, as in a data set's own file.
	Indexed bool
}

// Read reads a file. Its notes tell the user what was passed over.
func (r Reader) Read(path string) (records []data.Record, notes []string, err error) {
	t, err := readTable(path)
	if err != nil {
		return nil, nil, err
	}
	if len(t.Rows) == 0 {
		return nil, nil, t.Errorf("there are no questions")
	}
	c, err := findColumns(t, r.Indexed)
	if err != nil {
		return nil, nil, err
	}
	ids := map[string]bool{}
	for i, row := range t.Rows {
		record, err := r.record(row, c)
		if err != nil {
			return nil, nil, err
		}
		if record.ID == "" {
			record.ID = fmt.Sprintf("%s-%d", strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), i+1)
		}
		if ids[record.ID] {
			return nil, nil, row.Errorf("repeated id %.100q", record.ID)
		}
		ids[record.ID] = true
		records = append(records, record)
	}
	notes = slices.Concat(t.Notes, doubts(path, records))
	if unread := t.Others(c.all()); unread != nil {
		notes = append(notes, fmt.Sprintf("%s: ignored the columns: %s", path, table.List(t.Names(unread))))
	}
	if c.answer == table.None && c.denotation == table.None && c.index == table.None && c.form == table.None {
		notes = append(notes, path+": no column is named answer, so the questions cannot be scored or trained on")
	}
	return records, notes, nil
}

// readTable takes CSV, an object to a line, a list of objects, or an object with such a list under "questions".
func readTable(path string) (*table.Table, error) {
	content, err := files.ReadText(path)
	if err != nil {
		return nil, err
	}
	rows := table.NewBuilder(path)
	if table.IsJSONLines(content) {
		return rows.Lines(content)
	}
	if table.IsJSON(content) {
		root := jsonin.Parse(files.Line{File: path, Number: 1, Text: content})
		if !root.IsObject() {
			return rows.List(root)
		}
		if list := root.Pick("questions")[0]; list.Present() {
			return rows.List(list)
		}
		return rows.Object(root)
	}
	t, err := table.ReadCSV(path, content, func(t *table.Table) bool { return t.All(textKeys...) != nil })
	if errors.Is(err, table.ErrNoHeader) {
		err = fmt.Errorf("%w of questions, such as: image,question,answer", err)
	}
	return t, err
}

// columns says where a table has each part of a question. A part that it lacks is table.None.
type columns struct {
	id, imageID, imageFile, text, form, declined int
	// An answer may be an option or a denotation; index and denotation are sure to be one of these.
	answer, index, denotation int
	// Options are all in one column, or have one each.
	options    int
	eachOption []int
}

func (c columns) all() []int {
	return append([]int{
		c.id, c.imageID, c.imageFile, c.text, c.form, c.declined, c.answer, c.index, c.denotation, c.options,
	}, c.eachOption...)
}

var optionColumn = regexp.MustCompile(`^((option|choice)([a-z]|\d+)|[a-h])$`)

func findColumns(t *table.Table, indexed bool) (c columns, err error) {
	one := func(what string, keys ...string) int {
		column, fault := t.One(what, keys...)
		err = errors.Join(err, fault)
		return column
	}
	c.imageID, c.imageFile = detect.ImageColumns(t)
	c.id = one("the question's id", "questionid", "qid")
	if c.id == table.None {
		c.id = one("the question's id", "id")
	}
	c.text = one("the question", textKeys...)
	c.form = one("the logical form", "logicalform")
	c.declined = one("the mark of a question to decline", "declined")
	c.answer = one("the answer", "answer", "label", "correctanswer", "expected", "groundtruth")
	c.index = one("the right option's index", "answerindex")
	c.denotation = one("the denotation", "denotation")
	c.options = one("the options", "options", "choices")
	for i, name := range t.Columns {
		if key := table.Key(name); key != "options" && key != "choices" && optionColumn.MatchString(key) {
			c.eachOption = append(c.eachOption, i)
		}
	}
	if len(c.eachOption) < 2 || c.options != table.None {
		c.eachOption = nil
	}
	// In a data set's own file, "answer" is an index.
	isOwnFormat := t.JSON && slices.Contains(t.Columns, "environment") && slices.Contains(t.Columns, "text")
	isIndex := func(row table.Row) bool { return row.Cell(c.answer).Raw && row.Text(c.options) != "" }
	if (isOwnFormat || indexed) && c.index == table.None && t.Every(c.answer, isIndex) {
		c.index, c.answer = c.answer, table.None
	}
	if c.text == table.None && err == nil {
		err = t.Errorf(`expected the key "question" or "text", but found only: %s`, table.List(t.Columns))
	}
	return c, err
}

func (r Reader) record(row table.Row, c columns) (record data.Record, err error) {
	record = data.Record{ID: row.Text(c.id), Text: row.Text(c.text), Form: row.Text(c.form)}
	if record.Text == "" {
		return record, row.Expected(c.text, "a question")
	}
	if c.imageID != table.None && row.Text(c.imageID) == "" {
		return record, row.Expected(c.imageID, "an image")
	}
	environment, err := r.environment(row, c)
	if err != nil {
		return record, row.Errorf("%w", err)
	}
	record.Environment = &environment
	if record.Form != "" {
		if err := r.checkForm(record.Form); err != nil {
			return record, row.Errorf("logical form: %w", err)
		}
	}
	return record, c.readLabels(row, &record)
}

// environment finds a row's image by its id or its file. They must not disagree, as they would if two files numbered
// their images differently.
func (r Reader) environment(row table.Row, c columns) (string, error) {
	id, file := row.Text(c.imageID), row.Text(c.imageFile)
	byID, err := r.Environment(id)
	if file == "" {
		return byID, err
	}
	byFile, errFile := r.Environment(file)
	switch {
	case errFile != nil:
		return byID, err
	case err == nil && byID != byFile:
		return "", fmt.Errorf("%.100q and %.100q are different images; remove the column that is wrong", id, file)
	}
	return byFile, nil
}

func (r Reader) checkForm(written string) error {
	form, err := r.Signature.Parse(written)
	if err == nil {
		_, err = r.Signature.Check(form)
	}
	return err
}
