// Package table reads rows with named columns, from CSV, a JSON list of objects, or an object to a line.
//
// A reader asks for columns by the names that people give them, which are compared without case or punctuation. In
// CSV, each separator is tried in turn, and the header is the first row that the caller recognises, so a title may
// stand above it. In JSON, the columns are all the keys that any object has. Either way a cell is text until it is
// asked for as something else, and an error names its file, line and column.
package table

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/internal/text"
)

// None stands for a column that a table lacks. Its cells are empty.
const None = -1

// Table is a file's rows.
type Table struct {
	File string
	// Columns are the names as they are written.
	Columns []string
	Rows    []Row
	// JSON says that the rows were objects.
	JSON bool
	// Notes tell the user what was passed over.
	Notes []string

	// decimalComma says that some number, such as 0,5, shows the comma to be the decimal mark.
	decimalComma bool
}

// Row is one line or object.
type Row struct {
	table *Table
	cells []Cell
	// A row of CSV has a line, and one of JSON a node.
	line int
	node *jsonin.Node
}

// Cell is a trimmed value. Its Text is empty if there is none.
type Cell struct {
	Text string
	// Raw says that Text is JSON other than a string.
	Raw    bool
	column int
}

// Key is equal for the names of columns that differ only in case, spacing and punctuation.
func Key(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text.Key(name))
}

// All lists the columns that have one of the keys, in the order of the keys.
func (t *Table) All(keys ...string) []int {
	var found []int
	for _, key := range keys {
		for i, name := range t.Columns {
			if Key(name) == key {
				found = append(found, i)
			}
		}
	}
	return found
}

// One finds the column that has one of the keys, or None. It fails if two do; what says what they might hold.
func (t *Table) One(what string, keys ...string) (int, error) { return t.Only(what, t.All(keys...)) }

// Only returns the only one of some columns, or None. Columns with the same cells count as one.
func (t *Table) Only(what string, columns []int) (int, error) {
	if len(columns) == 0 {
		return None, nil
	}
	first := columns[0]
	for _, other := range columns[1:] {
		if slices.ContainsFunc(t.Rows, func(r Row) bool { return r.Text(first) != r.Text(other) }) {
			return None, t.Errorf("both %q and %q could be %s; rename one", t.Columns[first], t.Columns[other], what)
		}
	}
	return first, nil
}

// Every reports whether a column has a value, and all that it has pass a test.
func (t *Table) Every(column int, test func(Row) bool) bool {
	some := false
	for _, r := range t.Rows {
		if r.Text(column) == "" {
			continue
		}
		if !test(r) {
			return false
		}
		some = true
	}
	return some
}

// Others lists the columns that are not among used, and have a value.
func (t *Table) Others(used []int) []int {
	var others []int
	for i := range t.Columns {
		if !slices.Contains(used, i) && slices.ContainsFunc(t.Rows, func(r Row) bool { return r.Text(i) != "" }) {
			others = append(others, i)
		}
	}
	return others
}

// Names returns the names of some columns. One with no name goes by its place.
func (t *Table) Names(columns []int) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = t.Columns[column]
		if names[i] == "" {
			names[i] = fmt.Sprint("column ", column+1)
		}
	}
	return names
}

// Errorf makes an error about the whole file.
func (t *Table) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", t.File, fmt.Errorf(format, args...))
}

// Cell returns the row's cell in a column.
func (r Row) Cell(column int) Cell {
	if column == None {
		return Cell{}
	}
	if column < len(r.cells) && r.cells[column].column == column {
		return r.cells[column]
	}
	// An object may have its keys in any order, or lack some.
	for _, cell := range r.cells {
		if cell.column == column {
			return cell
		}
	}
	return Cell{}
}

// Text returns the text of the row's cell in a column.
func (r Row) Text(column int) string { return r.Cell(column).Text }

// Errorf makes an error that starts with the row's place.
func (r Row) Errorf(format string, args ...any) error {
	if r.node == nil {
		return files.Line{File: r.table.File, Number: r.line}.Errorf(format, args...)
	}
	node := r.node.Apart()
	node.Fail(format, args...)
	return node.Err()
}

// Expected makes the error for a cell that is not what was wanted.
func (r Row) Expected(column int, wanted string) error {
	name := r.table.Columns[column]
	if r.Text(column) == "" {
		return r.Errorf("%s: expected %s, found nothing", name, wanted)
	}
	return r.Errorf("%s: expected %s, found %.60q", name, wanted, r.Text(column))
}

// List words some names for a message, and leaves out all but the first few.
func List(names []string) string {
	const most = 12
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
