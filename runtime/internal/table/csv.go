package table

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/limit"
)

// ErrNoHeader is wrapped by the error for a text in which no row is a header.
var ErrNoHeader = errors.New("no row is a header")

// titleLines is how far down the header may be.
const titleLines = 20

// ReadCSV reads a table with commas, semicolons, tabs or bars between its cells. isHeader gets a table that has only
// Columns, and says whether they are the names that the caller wants.
func ReadCSV(file, content string, isHeader func(*Table) bool) (*Table, error) {
	content = norm.NFC.String(content)
	var titles []string
	number := 0
	for line := range strings.Lines(content) {
		number++
		for _, separator := range "\t;,|" {
			t := &Table{File: file, Columns: splitHeader(line, separator)}
			if len(t.Columns) > 0 && isHeader(t) {
				if len(titles) > 0 {
					t.Notes = []string{fmt.Sprintf("%s: ignored the lines above the header on line %d", file, number)}
				}
				return t, t.readRows(content[len(line):], separator, number)
			}
		}
		content = content[len(line):]
		if strings.Trim(line, " \t\n,;") != "" {
			titles = append(titles, line)
		}
		if len(titles) == titleLines {
			break
		}
	}
	if len(titles) == 0 {
		return nil, fmt.Errorf("%s is empty, so %w", file, ErrNoHeader)
	}
	return nil, fmt.Errorf("%s starts with %.100q, and %w", file, strings.TrimSpace(titles[0]), ErrNoHeader)
}

func newReader(content string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(content))
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.TrimLeadingSpace = separator != '\t'
	reader.LazyQuotes = true // as in: a 5" plate
	return reader
}

// splitHeader returns nil for a line that cannot be a header.
func splitHeader(line string, separator rune) []string {
	if strings.Count(line, string(separator)) >= limit.Entities.Max {
		return nil
	}
	names, _ := newReader(line, separator).Read()
	return trim(names)
}

// trim takes the space from around cells, and the empty cells from their end.
func trim(cells []string) []string {
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// readRows reads what follows the header, which is on the given line.
func (t *Table) readRows(content string, separator rune, header int) error {
	reader := newReader(content, separator)
	for {
		start := reader.InputOffset()
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return t.Errorf("%w", err)
		}
		number, _ := reader.FieldPos(0)
		written := strings.Trim(content[start:reader.InputOffset()], "\n")
		line := files.Line{File: t.File, Number: header + number, Text: written}
		if err := t.addRow(line, cells, separator); err != nil {
			return err
		}
	}
}

func (t *Table) addRow(line files.Line, cells []string, separator rune) error {
	// A quote that is left open would swallow the rows after it.
	if strings.Contains(line.Text, "\n") {
		strict := newReader(line.Text, separator)
		strict.LazyQuotes = false
		if _, err := strict.Read(); err != nil {
			return line.Errorf("a quote is not closed")
		}
	}
	cells = trim(cells)
	isComment := len(cells) == 1 && strings.HasPrefix(line.Text, "#")
	// Files that were joined repeat their header.
	if len(cells) == 0 || isComment || slices.EqualFunc(cells, t.Columns, strings.EqualFold) {
		return nil
	}
	if len(cells) > len(t.Columns) {
		return line.Errorf("the row has %d cells, and the header %d; put quotes around a cell that has a %q",
			len(cells), len(t.Columns), separator)
	}
	row := Row{table: t, line: line.Number, cells: make([]Cell, len(cells))}
	for i, cell := range cells {
		row.cells[i] = Cell{Text: cell, column: i}
		t.decimalComma = t.decimalComma || showsDecimalComma(cell)
	}
	t.Rows = append(t.Rows, row)
	return nil
}
