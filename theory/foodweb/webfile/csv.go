package webfile

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/p3-lang/p3/runtime/limit"
)

// findTextTable tries each separator. It returns nil if the text is no table.
func (b *builder) findTextTable(content string) (table, error) {
	if !strings.HasSuffix(content, "\n") {
		content += "\n"
	}
	// A comma may be a decimal mark, and a space part of a name, so those come last.
	for _, separator := range []byte("\t;|, ") {
		if strings.IndexByte(content, separator) < 0 {
			continue
		}
		g := b.textGrid(content, separator)
		head, err := g.head()
		found := g.findTable(head)
		if found != nil {
			return found, nil
		}
		if limit.Exceeded(err) && !g.spaced {
			return nil, err
		}
	}
	return nil, nil
}

func (b *builder) textGrid(content string, separator byte) grid {
	rows := func(yield func(row, error) bool) {
		source := &meteredText{ctx: b.ctx, rest: content, separator: separator}
		reader := newCSVReader(source, separator)
		reader.LazyQuotes = true // as in: 5" worm
		for {
			start := reader.InputOffset()
			source.separators = 0
			cells, err := reader.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			if err != nil {
				yield(row{}, b.at(strings.Count(content[:start], "\n")+1, err))
				return
			}
			line, _ := reader.FieldPos(0)
			written := strings.Trim(content[start:reader.InputOffset()], "\n")
			if hasOpenQuote(written, cells, separator) {
				yield(row{}, b.at(line, errOpenQuote))
				return
			}
			r := tidyRow(line, cells, written, separator)
			if r.width() > 0 && !yield(r, nil) {
				return
			}
		}
	}
	return grid{rows: rows, spaced: separator == ' '}
}

func newCSVReader(source io.Reader, separator byte) *csv.Reader {
	reader := csv.NewReader(source)
	reader.Comma = rune(separator)
	reader.FieldsPerRecord = -1
	reader.ReuseRecord = true
	reader.TrimLeadingSpace = separator != '\t'
	return reader
}

// hasOpenQuote reports whether a record runs past the end of a line only because quotes are read leniently.
func hasOpenQuote(written string, cells []string, separator byte) bool {
	if !strings.Contains(written, "\n") && !strings.HasSuffix(cells[len(cells)-1], "\n") {
		return false
	}
	_, err := newCSVReader(strings.NewReader(written), separator).Read()
	return err != nil
}

// tidyRow trims the cells, marks a comment, and removes the frame of a Markdown table.
func tidyRow(line int, cells []string, written string, separator byte) row {
	written = strings.TrimSpace(written)
	if isComment(written, separator) {
		return row{line: line, cells: []string{written}, comment: true}
	}
	if strings.Trim(written, "|-:=+ ") == "" || strings.HasPrefix(written, "sep=") {
		return row{}
	}
	if separator == '|' && written[0] == '|' && written[len(written)-1] == '|' && len(cells) > 2 {
		cells = cells[1 : len(cells)-1]
	}
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	r := row{line: line, cells: cells}
	if separator == ' ' {
		r.cells = cells[:r.width()]
	}
	return r
}

// isComment tells a comment from a first cell that is "#" or one of Excel's errors.
func isComment(written string, separator byte) bool {
	if !strings.HasPrefix(written, "#") {
		return strings.HasPrefix(written, "//")
	}
	first, _, more := strings.Cut(written, string(separator))
	isCell := first == "#" && separator != ' ' || first == "#N/A" || isExcelError(first)
	return !more || !isCell
}

// meteredText stops the CSV reader before it holds a row of more cells than there can be organisms.
type meteredText struct {
	ctx        context.Context
	rest       string
	separator  byte
	separators int // since the row began, give or take a buffer
}

func (m *meteredText) Read(p []byte) (int, error) {
	const buffer = 4096
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	if m.separators-buffer > limit.Entities.Max {
		return 0, fmt.Errorf("the row has room for %w", limit.Entities)
	}
	if m.rest == "" {
		return 0, io.EOF
	}
	n := copy(p[:min(len(p), buffer)], m.rest)
	m.rest = m.rest[n:]
	m.separators += bytes.Count(p[:n], []byte{m.separator})
	return n, nil
}
