package main

import (
	"strings"

	"github.com/p3-lang/p3/cmd/internal/launch"
	"github.com/p3-lang/p3/runtime/importer"
)

// rows splits a table with one row on each line, and ; between its cells. A line that starts with # is a comment.
func rows(table string) [][]string {
	var all [][]string
	launch.Check(importer.EachLine("table", strings.NewReader(table), func(line importer.Line) error {
		cells := strings.Split(line.Text, ";")
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		all = append(all, cells)
		return nil
	}))
	return all
}

// list splits a cell at its commas.
func list(cell string) []string {
	return strings.FieldsFunc(strings.ReplaceAll(cell, ", ", ","), func(r rune) bool { return r == ',' })
}

// template is a question and its logical form, each a pattern for say.
type template struct{ text, form string }

func templates(table string) []template {
	var all []template
	for _, row := range rows(table) {
		all = append(all, template{text: row[0], form: row[1]})
	}
	return all
}
