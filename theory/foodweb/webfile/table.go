package webfile

import (
	"iter"
	"slices"
	"strings"
)

// headRows is how many rows are searched for a header.
const headRows = 60

// row is a row of a table that is not empty. Its cells are trimmed, and last until the next row is read.
type row struct {
	line    int
	cells   []string
	comment bool
}

func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// width counts the cells up to the last that is filled.
func (r row) width() int {
	width := len(r.cells)
	for width > 0 && r.cells[width-1] == "" {
		width--
	}
	return width
}

func (r row) firstFilled() int {
	return slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" })
}

func (r row) filled() []string {
	return slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" })
}

func (r row) text() string { return strings.Join(r.filled(), ", ") }

// grid is a text split at a separator, or a sheet of a workbook.
type grid struct {
	// rows starts from the top each time.
	rows iter.Seq2[row, error]
	// ragged is set if empty cells at the end of a row are not stored, so that a short row is no fault.
	ragged bool
	// spaced is set if only spaces separate the cells, so that any prose might pass for a row.
	spaced bool
	merges []merge
}

// table is a grid whose header has been found.
type table interface {
	read(b *builder) error
}

// head returns the first rows, as far as they can be read.
func (g grid) head() ([]row, error) {
	var head []row
	for r, err := range g.rows {
		if err != nil {
			return head, err
		}
		if r.comment && len(head) >= headRows/2 {
			continue
		}
		r.cells = slices.Clone(r.cells)
		head = append(head, r)
		if len(head) == headRows {
			break
		}
	}
	return head, nil
}

// findTable returns the edge list or matrix whose header is among the first rows, or nil.
func (g grid) findTable(head []row) table {
	for i, header := range head {
		if header.comment {
			continue
		}
		below := slices.DeleteFunc(slices.Clone(head[i+1:]), func(r row) bool { return r.comment })
		if g.spaced && (len(below) == 0 || hasRelation(strings.Join(below[0].cells, " "))) {
			continue
		}
		list := findList(g, head[:i], header, below)
		if list != nil {
			return list
		}
		matrix := findMatrix(g, head[:i], header, below)
		if matrix != nil {
			return matrix
		}
	}
	return nil
}

// eachRow visits the rows below the header, and keeps the comments that may be legends.
func (b *builder) eachRow(g grid, header row, visit func(row) error) error {
	for r, err := range g.rows {
		if err != nil {
			return err
		}
		if r.comment {
			err = b.keepLegend(r.line, r.text())
		} else if r.line > header.line {
			err = visit(r)
		}
		if err != nil {
			return b.at(r.line, err)
		}
	}
	return nil
}
