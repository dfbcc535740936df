package webfile

import (
	"encoding/xml"
	"path"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/p3-lang/p3/runtime/limit"
)

// contents is what a pass over a workbook's XML finds. Merges are found there because excelize would load a whole
// sheet to list them, and then lay out their area.
type contents struct {
	size   int64              // unzipped
	merges map[string][]merge // by the file name of the part
	// A sheet's name leads to an id, and that to its part.
	ids   []sheetID
	parts map[string]string
}

type sheetID struct{ sheet, id string }

// merge is a block of cells shown as one. Rows count from 1 and columns from 0.
type merge struct {
	top, bottom, left, right int
	text                     string
}

func (c *contents) add(part string, element xml.StartElement) {
	attribute := func(name string) string {
		for _, a := range element.Attr {
			if a.Name.Local == name {
				return a.Value
			}
		}
		return ""
	}
	switch name := element.Name.Local; {
	case name == "sheet" && part == "xl/workbook.xml":
		c.ids = append(c.ids, sheetID{sheet: attribute("name"), id: attribute("id")})
	case name == "Relationship" && part == "xl/_rels/workbook.xml.rels":
		c.parts[attribute("Id")] = path.Base(attribute("Target"))
	case name == "mergeCell":
		if m, ok := parseMerge(attribute("ref")); ok {
			c.merges[path.Base(part)] = append(c.merges[path.Base(part)], m)
		}
	}
}

func parseMerge(ref string) (merge, bool) {
	first, last, _ := strings.Cut(ref, ":")
	left, top, err := excelize.CellNameToCoordinates(first)
	if err != nil {
		return merge{}, false
	}
	right, bottom, err := excelize.CellNameToCoordinates(last)
	return merge{top: top, bottom: bottom, left: left - 1, right: right - 1}, err == nil && left <= right
}

// mergesOf returns a sheet's merges from the top down.
func (c *contents) mergesOf(sheet string) []merge {
	i := slices.IndexFunc(c.ids, func(s sheetID) bool { return s.sheet == sheet })
	if i < 0 {
		return nil
	}
	merges := c.merges[c.parts[c.ids[i].id]]
	slices.SortFunc(merges, func(a, b merge) int { return a.top - b.top })
	return merges
}

func (g grid) isMergedAcross(line, column int) bool {
	return slices.ContainsFunc(g.merges, func(m merge) bool {
		return m.top == line && m.left == column && m.right > m.left
	})
}

// merger fills merged cells as the rows go by, since only the first cell of a merge is stored.
type merger struct{ ahead, open []merge }

// fill repeats a merge's text down its first column, and a value across it too. Text merged across is a title or a
// banner, and stays one cell. It returns the number of cells that it wrote or passed.
func (f *merger) fill(r *row) int {
	for len(f.ahead) > 0 && f.ahead[0].top <= r.line {
		m := f.ahead[0]
		f.ahead = f.ahead[1:]
		if m.top == r.line && r.cell(m.left) != "" {
			m.text = r.cell(m.left)
			f.open = append(f.open, m)
		}
	}
	f.open = slices.DeleteFunc(f.open, func(m merge) bool { return m.bottom < r.line })
	work := 0
	for _, m := range f.open {
		last := m.left
		if valueOf(m.text) != notValue {
			last = m.right
		}
		for len(r.cells) <= last {
			r.cells = append(r.cells, "")
			work++
		}
		for column := m.left; column <= last; column++ {
			r.cells[column] = m.text
			work += 1 + len(m.text)/16
		}
		if work/cellsPerLink > limit.Links.Max {
			break // the sheet is refused as too large
		}
	}
	return work
}
