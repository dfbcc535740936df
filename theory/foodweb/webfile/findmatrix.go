package webfile

import (
	"slices"
	"strconv"
	"strings"
)

// findMatrix returns nil unless header holds names and the rows below it hold values.
func findMatrix(g grid, above []row, header row, below []row) *matrix {
	header, beside := cutLegends(header)
	if len(below) == 0 || header.width() < 2 {
		return nil
	}
	m := &matrix{grid: g, above: above, header: header, beside: beside, numberColumn: -1, noted: vocabulary{}}
	i := slices.IndexFunc(below, func(r row) bool { return r.width() > r.firstFilled()+1 })
	if i < 0 && header.cells[0] != "" && !strings.Contains(header.cells[0], `\`) {
		return nil
	}
	sample := below[max(i, 0)]
	m.findNames(sample, below)
	isTypedLine := sample.width() < 4 && hasRelation(sample.cell(m.nameColumn))
	corner := header.cell(m.nameColumn)
	announced := strings.Contains(corner, `\`) && slices.Contains(wordsOf(corner), "prey")
	if isTypedLine || !announced && !m.holdsValues(below) {
		return nil
	}
	m.isBudget = announced || m.numberColumn >= 0 || slices.ContainsFunc(below, m.hasSharesOrSum)
	if m.lacksCorner(sample, below) {
		m.header.cells = append([]string{""}, header.cells...)
	}
	first := m.nameColumn + 1
	if m.header.width() <= first {
		return nil
	}
	heads := row{cells: m.header.cells[first:m.header.width()]}
	filled := heads.filled()
	if 2*len(filled) <= max(len(heads.cells), sample.width()-first) || g.spaced && len(filled) < 2 {
		return nil // a title with a separator in it
	}
	m.corner = strings.Join(row{cells: m.header.cells[:first]}.filled(), " ")
	if !areHeads(filled) || isNumber(m.corner) {
		return nil
	}
	if m.corner != "" && allValues(filled) && len(above) > 0 && above[len(above)-1].width() == header.width() {
		return nil // a row of values below some other header
	}
	for _, head := range heads.cells {
		m.columns = append(m.columns, label{name: head, line: header.line})
	}
	return m
}

// cutLegends takes cells such as "Rows are predators" off the end of a header.
func cutLegends(header row) (row, []string) {
	var legends []string
	for last := header.width() - 1; last > 0 && speaksOfRows(header.cells[last]); last = header.width() - 1 {
		legends = append(legends, header.cells[last])
		header.cells = header.cells[:last]
	}
	return header, legends
}

// findNames finds the column of names, and any column of numbers before it.
func (m *matrix) findNames(sample row, below []row) {
	m.nameColumn = sample.firstFilled()
	for _, r := range below {
		m.nameColumn = min(m.nameColumn, r.firstFilled())
	}
	first := sample.cell(m.nameColumn)
	next := sample.cell(m.nameColumn + 1)
	if isInteger(first) && valueOf(next) == notValue {
		m.numberColumn = m.nameColumn
		m.nameColumn++
		return
	}
	var side []string
	for _, r := range below {
		side = append(side, r.cells[0])
	}
	square := len(below) == m.header.width() || len(below) >= headRows/2
	if square && all(side, isNumber) && !areCodes(side) && all(m.header.cells[:m.header.width()], hasLetter) {
		m.nameColumn = -1
	}
}

// holdsValues reports whether most cells beside the names are values. The rest are refused when they are read.
func (m *matrix) holdsValues(below []row) bool {
	values := 0
	others := 0
	for i, r := range below {
		for _, cell := range r.cells[min(m.nameColumn+1, len(r.cells)):] {
			if valueOf(cell) == notValue {
				others++
			} else if cell != "" {
				values++
			}
		}
		if i == 0 && others > max(values, 1) {
			return false // the real header is still to come
		}
	}
	return others == 0 || values > 2*others
}

func (m *matrix) hasSharesOrSum(r row) bool {
	isShare := func(cell string) bool { return !isInteger(cell) && isNumber(cell) }
	return isSummary(r.cell(m.nameColumn)) || slices.ContainsFunc(r.cells, isShare)
}

// lacksCorner recognises R's matrices, whose header starts with the first column's name.
func (m *matrix) lacksCorner(sample row, below []row) bool {
	first := m.header.cells[0]
	if m.grid.ragged || first == "" || strings.Contains(first, `\`) || len(sample.cells) != len(m.header.cells)+1 {
		return false
	}
	return slices.ContainsFunc(below, func(r row) bool { return r.width() == len(sample.cells) })
}

// areHeads tells the names of organisms from a row of values, and from the headings of measurements.
func areHeads(cells []string) bool {
	if allValues(cells) && slices.ContainsFunc(cells, isNumber) && !areCodes(cells) {
		return false
	}
	measures := 0
	for _, cell := range cells[:min(len(cells), headRows)] {
		if isMeasure(cell) || isSummary(cell) {
			measures++
		}
		if hasRelation(cell) && len(cells) < 4 {
			return false
		}
	}
	return 2*measures < len(cells) || measures == 1 && len(cells) == 2 && isSummary(cells[1])
}

// areCodes reports whether cells can number organisms: they are whole numbers, and few if any are repeated.
func areCodes(cells []string) bool {
	distinct := len(slices.Compact(slices.Sorted(slices.Values(cells))))
	return all(cells, isInteger) && 10*distinct > 9*len(cells)
}

// countsUp reports whether cells are 1, 2, 3 and so on, or the same from 0.
func countsUp(cells []string) bool {
	start := 1
	if len(cells) > 0 && cells[0] == "0" {
		start = 0
	}
	for i, cell := range cells {
		if cell != strconv.Itoa(start+i) {
			return false
		}
	}
	return len(cells) > 1
}
