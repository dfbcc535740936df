package table

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/limit"
)

// IsJSON reports whether a text starts as a JSON list or object does.
func IsJSON(content string) bool {
	content = afterComments(content)
	return strings.HasPrefix(content, "{") || strings.HasPrefix(content, "[")
}

// afterComments passes over the lines at the top that files.EachLine would.
func afterComments(content string) string {
	content = strings.TrimSpace(content)
	for strings.HasPrefix(content, "#") || strings.HasPrefix(content, "//") {
		_, content, _ = strings.Cut(content, "\n")
		content = strings.TrimSpace(content)
	}
	return content
}

// FirstLine is the first line of a text that is neither blank nor a comment.
func FirstLine(content string) string {
	first, _, _ := strings.Cut(afterComments(content), "\n")
	return first
}

// IsJSONLines reports whether a text's first line is a whole object, and more lines follow.
func IsJSONLines(content string) bool {
	first, _, more := strings.Cut(afterComments(content), "\n")
	return more && strings.HasPrefix(first, "{") && json.Valid([]byte(first))
}

// Builder makes a table of JSON objects.
type Builder struct {
	table   *Table
	columns map[string]int
	spread  []string
}

// NewBuilder starts a table. An object under one of the keys in spread gives a column for each of its members, so
// that {"box": {"x": 1}} has the column "box x".
func NewBuilder(file string, spread ...string) *Builder {
	return &Builder{table: &Table{File: file, JSON: true}, columns: map[string]int{}, spread: spread}
}

// List reads a list of objects.
func (b *Builder) List(list jsonin.Node) (*Table, error) {
	for _, object := range list.Each() {
		b.add(object)
	}
	return b.table, list.Err()
}

// Object reads an object as the only row.
func (b *Builder) Object(object jsonin.Node) (*Table, error) {
	b.add(object)
	return b.table, object.Err()
}

// Lines reads an object from each line.
func (b *Builder) Lines(content string) (*Table, error) {
	return b.table, files.EachLine(b.table.File, strings.NewReader(content), func(line files.Line) error {
		object := jsonin.Parse(line)
		b.add(object)
		return object.Err()
	})
}

func (b *Builder) add(object jsonin.Node) {
	row := Row{table: b.table, node: &object}
	object.Expect(object.IsObject(), "an object")
	object.Entries(func(member jsonin.Node) {
		if !member.IsObject() || jsonin.Choose(member.Name, b.spread) < 0 {
			b.set(&row, member.Name, member)
			return
		}
		member.Entries(func(part jsonin.Node) { b.set(&row, member.Name+" "+part.Name, part) })
	})
	b.table.Rows = append(b.table.Rows, row)
}

func (b *Builder) set(row *Row, name string, member jsonin.Node) {
	name = strings.TrimSpace(name)
	column, known := b.columns[strings.ToLower(name)]
	if !known {
		column = len(b.table.Columns)
		b.columns[strings.ToLower(name)] = column
		b.table.Columns = append(b.table.Columns, name)
	}
	if column >= limit.Entities.Max {
		member.Fail("the objects have more than %d different keys", limit.Entities.Max)
	}
	if known && row.Text(column) != "" {
		member.Fail("repeated field %q", name)
	}
	cell := Cell{column: column}
	if member.Type == gjson.String {
		cell.Text = strings.TrimSpace(member.Str)
	} else if member.Present() {
		cell.Text, cell.Raw = member.Raw, true
	}
	row.cells = append(row.cells, cell)
}
