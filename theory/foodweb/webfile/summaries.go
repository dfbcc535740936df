package webfile

import (
	"math"
	"slices"
	"strings"
)

// Tables have rows and columns that sum up the others. One whose name says so is left out. One that only its values
// or its place give away is refused, since an organism could have those.

var (
	summaryWords   = wordSet("sum total subtotal abundance all")
	summaryFillers = wordSet("1 grand row column col of prey predator diet number")
	measureWords   = wordSet(`mass biomass weight count length size density level tl year value number id index
		latitude longitude lat lon population strength frequency degree note remark comment reference`)
	measureFillers = wordSet("body mean average avg trophic total g kg mg mm cm m of in out")
)

// isSummary recognises the rows and columns that programs add, such as "Abundance" and Ecopath's "(1 - Sum)".
func isSummary(name string) bool {
	words := summaryFillers.without(wordsOf(name))
	return len(words) > 0 && summaryWords.hasAll(words)
}

func isMeasure(name string) bool {
	words := measureFillers.without(wordsOf(name))
	return len(words) > 0 && measureWords.hasAll(words)
}

var (
	statisticWords = wordSet(`mean average avg median minimum maximum variance deviation stdev richness breadth
		diversity generality vulnerability occurrence percent percentage number count no stomach sample subtotal`)
	statisticFillers = wordSet(`of per with prey predator consumer resource food diet item taxa taxon species link
		size standard std empty full total overall row column content gut`)
	// These make a statistic of whatever follows them, or comes before.
	statisticOpeners = wordSet("mean average avg no_of number_of count_of sum_of total_number total_no")
	statisticClosers = wordSet("examined analysed analyzed sampled dissected total subtotal")
	// shortStatistics may also be the codes of organisms.
	shortStatistics = wordSet("n n. sd s.d. se s.e. cv min max tot % #")
)

// isStatistic recognises names such as "Mean", "No. of prey" and "Stomachs examined".
func isStatistic(name string) bool {
	words := wordsOf(name)
	if len(words) == 0 {
		return false
	}
	opening := strings.Join(words[:min(len(words), 2)], " ")
	if statisticOpeners[words[0]] || statisticOpeners[opening] || statisticClosers[words[len(words)-1]] {
		return true
	}
	if len(words) > 1 && words[0] == "n" && statisticFillers.hasAll(words[1:]) {
		return true
	}
	if strings.ContainsAny(name, "#%") && statisticFillers.hasAll(words) {
		return true
	}
	words = statisticFillers.without(words)
	isCode := len(name) <= 2
	return len(words) > 0 && statisticWords.hasAll(words) && !isCode
}

// leaveOutAbbreviations leaves out "n" and "SD", unless other names are as short or they are on both sides.
func (m *matrix) leaveOutAbbreviations(b *builder) {
	if slices.ContainsFunc(m.rows, hasCode) || slices.ContainsFunc(m.columns, hasCode) {
		return
	}
	rowNames := namesOf(m.rows)
	columnNames := namesOf(m.columns)
	for _, labels := range [][]label{m.rows, m.columns} {
		for i, l := range labels {
			name := strings.ToLower(l.name)
			onBothSides := rowNames[name] && columnNames[name]
			if shortStatistics[name] && !onBothSides {
				labels[i].leftOut = true
				b.remark(notOrganisms, quote(l.name))
			}
		}
	}
	m.marks = slices.DeleteFunc(m.marks, func(c mark) bool {
		return m.rows[c.row].leftOut || m.columns[c.column].leftOut
	})
}

// hasCode reports whether an organism is named as "b" or "ZP" is.
func hasCode(l label) bool {
	isShort := len(l.name) == 1 || len(l.name) <= 3 && l.name == strings.ToUpper(l.name)
	return isShort && hasLetter(l.name) && !l.leftOut && !shortStatistics[strings.ToLower(l.name)]
}

func namesOf(labels []label) vocabulary {
	names := vocabulary{}
	for _, l := range labels {
		names[strings.ToLower(l.name)] = true
	}
	return names
}

// checkMargins refuses a row or column that is on one side only, and seems to be a summary or a remark.
func (m *matrix) checkMargins(b *builder) error {
	rowNames := namesOf(m.rows)
	for i, column := range m.columns {
		if column.filled || column.leftOut || isUnnamed(column.name) || rowNames[strings.ToLower(column.name)] {
			continue
		}
		if i > 0 && m.columns[i-1].name == "" || isRemark(column.name) {
			return b.errorf(column.line, "%s has no values, and seems to be a remark; "+
				"move it above the header, or fill its column with 0", quote(column.name))
		}
	}
	turned := make([]mark, len(m.marks))
	for i, c := range m.marks {
		turned[i] = mark{row: c.column, column: c.row, amount: c.amount}
	}
	if err := checkOuterRows(b, m.rows, namesOf(m.columns), m.marks); err != nil {
		return err
	}
	return checkOuterRows(b, m.columns, rowNames, turned)
}

// checkOuterRows looks at the first row with links, and at each of the last few without those below it.
func checkOuterRows(b *builder, rows []label, columnNames vocabulary, marks []mark) error {
	const mostSummaries = 3
	if len(marks) == 0 {
		return nil
	}
	byRow := func(x, y mark) int { return x.row - y.row }
	suspects := []int{slices.MinFunc(marks, byRow).row}
	for i := len(rows) - 1; i > suspects[0] && len(suspects) <= mostSummaries; i-- {
		if !rows[i].leftOut && !isUnnamed(rows[i].name) {
			suspects = append(suspects, i)
		}
	}
	for n, i := range suspects {
		if columnNames[strings.ToLower(rows[i].name)] {
			continue
		}
		c := compareRow(marks, i, len(rows))
		if n > 0 {
			c = compareRow(marks, i, i)
			if n > 1 && !compareRow(marks, suspects[n-1], i).isDense() {
				break // an organism comes after it
			}
		}
		if c.isSummary() {
			return b.errorf(rows[i].line, "the values of %s are unlike the others or sum them up, so it may not be "+
				"an organism; remove it, or write 1 for each link of the matrix", quote(rows[i].name))
		}
	}
	return nil
}

// comparison sets one row's amounts beside those of the others.
type comparison struct {
	own, sums map[int]float64 // by column
	totals    map[int]float64 // of the other rows
	marks     int             // in the other rows
	binary    bool            // the other rows have only 0 and 1
}

// compareRow compares a row with the others before end.
func compareRow(marks []mark, row, end int) comparison {
	c := comparison{own: map[int]float64{}, sums: map[int]float64{}, totals: map[int]float64{}, binary: true}
	for _, cell := range marks {
		if cell.row == row {
			c.own[cell.column] = cell.amount
		} else if cell.row < end {
			c.sums[cell.column] += cell.amount
			c.totals[cell.row] += cell.amount
			c.marks++
			c.binary = c.binary && cell.amount == 1
		}
	}
	return c
}

// isDense reports whether the row has a value wherever another row has one.
func (c comparison) isDense() bool {
	for column := range c.sums {
		if c.own[column] == 0 {
			return false
		}
	}
	return true
}

func (c comparison) isSummary() bool {
	if len(c.totals) < 2 || len(c.sums) < 2 || !c.isDense() || c.isDiet() {
		return false
	}
	unlike := 0
	halves := true // of each column's diet, as chance may have it
	for _, amount := range c.own {
		if amount != 1 {
			unlike++
		}
		halves = halves && (amount == 0.5 || amount == 50)
	}
	if c.binary {
		return unlike > 1 || unlike == 1 && c.isSumOver(1)
	}
	return c.marks > len(c.sums) && !halves && (c.isSumOver(1) || c.isSumOver(len(c.totals)))
}

// isDiet reports whether this row and every other add up to one whole.
func (c comparison) isDiet() bool {
	whole := 0.0
	for _, amount := range c.own {
		whole += amount
	}
	for _, total := range c.totals {
		if !isNear(total, whole) {
			return false
		}
	}
	return isNear(whole, 1) || isNear(whole, 100)
}

// isSumOver reports whether the row holds the columns' sums, divided by n.
func (c comparison) isSumOver(n int) bool {
	for column, amount := range c.own {
		if !isNear(amount, c.sums[column]/float64(n)) {
			return false
		}
	}
	return true
}

// isNear allows for rounding.
func isNear(a, b float64) bool { return math.Abs(a-b) <= 0.015*math.Abs(b) }
