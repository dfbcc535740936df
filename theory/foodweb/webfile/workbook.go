package webfile

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"github.com/xuri/excelize/v2"
)

// IsWorkbook reports whether a file is a zip archive, as an Excel workbook is.
func IsWorkbook(raw []byte) bool { return bytes.HasPrefix(raw, []byte("PK\x03\x04")) }

// ReadWorkbook reads the one sheet of an .xlsx file that holds a web, or else the sheet called "web".
func ReadWorkbook(ctx context.Context, file string, raw []byte) (web *Web, err error) {
	defer guard(file, &err)
	archive, err := checkArchive(ctx, raw)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	// With equal limits, nothing is unzipped to disk.
	opened, err := excelize.OpenReader(bytes.NewReader(raw), excelize.Options{
		UnzipSizeLimit:    archive.size,
		UnzipXMLSizeLimit: archive.size,
		RawCellValue:      true, // a share of 0.001 may be shown as 0.00
	})
	if err != nil {
		return nil, fmt.Errorf("%s: cannot read the workbook: %w", file, err)
	}
	defer opened.Close()
	w := workbook{File: opened, builder: newBuilder(ctx, file), name: file, archive: archive}
	if err := w.read(); err != nil {
		return nil, err
	}
	w.file = file
	return w.finish()
}

type workbook struct {
	*excelize.File
	*builder
	name    string
	cells   int
	archive *contents
}

// open makes errors name the sheet, and returns its grid.
func (w *workbook) open(sheet string) grid {
	w.file = fmt.Sprintf("%s[%s]", w.name, sheet)
	rows := func(yield func(row, error) bool) {
		if err := w.eachSheetRow(sheet, yield); err != nil {
			yield(row{}, err)
		}
	}
	return grid{rows: rows, ragged: true, merges: w.archive.mergesOf(sheet)}
}

func (w *workbook) eachSheetRow(sheet string, yield func(row, error) bool) error {
	rows, err := w.Rows(sheet)
	if err != nil {
		return w.at(1, err)
	}
	defer rows.Close()
	merged := merger{ahead: w.archive.mergesOf(sheet)}
	for line := 1; rows.Next(); line++ {
		cells, err := rows.Columns()
		if err != nil {
			return w.at(line, err)
		}
		// Far-flung cells and long shared texts are small in the file and large here.
		w.cells += 1 + len(cells)
		for i, cell := range cells {
			w.cells += len(cell) / 16
			cells[i] = strings.TrimSpace(cell)
		}
		r := row{line: line, cells: cells}
		if r.width() > 0 {
			w.cells += merged.fill(&r)
		}
		if err := checkSize("the area of the sheets", w.cells, cellsPerLink); err != nil {
			return w.at(line, err)
		}
		if err := w.ctx.Err(); err != nil {
			return err
		}
		r.comment = strings.HasPrefix(r.cell(0), "#") && isComment(r.cell(0)+"\t", '\t')
		if r.width() > 0 && !yield(r, nil) {
			return nil
		}
	}
	return w.at(1, rows.Error())
}

func (w *workbook) visibleSheets() []string {
	var visible []string
	for _, sheet := range w.GetSheetList() {
		if strings.EqualFold(sheet, "web") {
			return []string{sheet}
		}
		shown, err := w.GetSheetVisible(sheet)
		if err != nil || shown {
			visible = append(visible, sheet)
		}
	}
	return visible
}

func (w *workbook) read() error {
	const mostSheets = 200
	const advice = `call the sheet to read "web"`
	if len(w.GetSheetList()) > mostSheets {
		return fmt.Errorf("%s: the workbook has too many sheets; save the one with the web by itself", w.name)
	}
	var filled, webs []string
	var found table
	for _, sheet := range w.visibleSheets() {
		g := w.open(sheet)
		head, err := g.head()
		if err != nil {
			return err
		}
		if len(head) > 0 {
			filled = append(filled, sheet)
		}
		t := g.findTable(head)
		if t != nil {
			found = t
			webs = append(webs, sheet)
		}
	}
	switch {
	case len(webs) > 1:
		return fmt.Errorf("%s: the sheets %q and %q may each hold a web; %s", w.name, webs[0], webs[1], advice)
	case len(webs) == 1:
		if err := w.findLegends(webs[0]); err != nil {
			return err
		}
		w.choose(webs[0])
		return found.read(w.builder)
	case len(filled) == 1:
		return w.readTypedSheet(w.choose(filled[0]))
	default:
		return fmt.Errorf(`%s: no sheet has a matrix or a header such as "eater,food"; for typed lines, %s`,
			w.name, advice)
	}
}

// findLegends looks for the direction of a sheet's table in its name, and on the sheets that hold no table.
func (w *workbook) findLegends(chosen string) error {
	for _, sheet := range w.GetSheetList() {
		g := w.open(sheet)
		var err error
		if sheet == chosen {
			err = w.at(1, w.keepLegend(1, sheet))
		} else if shown, _ := w.GetSheetVisible(sheet); shown {
			err = w.keepSheetLegends(g)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *workbook) keepSheetLegends(g grid) error {
	const mostRows = 500 // a longer sheet holds data, and not a description
	head, err := g.head()
	if err != nil || g.findTable(head) != nil {
		return err
	}
	for r, err := range g.rows {
		if err != nil || r.line > mostRows {
			return err
		}
		if err := w.keepLegend(r.line, r.text()); err != nil {
			return w.at(r.line, err)
		}
	}
	return nil
}

// choose opens a sheet, and notes the others.
func (w *workbook) choose(chosen string) grid {
	for _, sheet := range w.GetSheetList() {
		if sheet != chosen {
			w.remark(fmt.Sprintf("Read the sheet %q, and left out", chosen), quote(sheet))
		}
	}
	return w.open(chosen)
}

// readTypedSheet reads a sheet with no header as typed lines.
func (w *workbook) readTypedSheet(g grid) error {
	var lines strings.Builder
	line := 1
	for r, err := range g.rows {
		if err != nil {
			return err
		}
		lines.WriteString(strings.Repeat("\n", r.line-line))
		lines.WriteString(strings.ReplaceAll(strings.Join(r.filled(), "\t"), "\n", "\t"))
		line = r.line
		if err := checkSize("the sheet", lines.Len(), workbookBytesPerLink); err != nil {
			return w.at(line, err)
		}
	}
	return w.readSentences(lines.String())
}
