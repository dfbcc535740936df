package questions

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/table"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/value"
)

// listMarks may stand between the items in a cell.
const listMarks = "|;,"

// readLabels reads a row's options and its answer.
func (c columns) readLabels(row table.Row, record *data.Record) (err error) {
	if record.Options, err = c.readOptions(row); err != nil {
		return err
	}
	if err := limit.Options.Check(len(record.Options)); err != nil {
		return row.Errorf("%w", err)
	}
	denotation := c.denotation
	switch {
	case row.Text(c.index) != "":
		record.Answer, err = readIndex(row, c.index, len(record.Options))
	case row.Text(c.answer) == "":
	case len(record.Options) > 0:
		record.Answer, err = c.findOption(row, record.Options)
	case row.Text(denotation) == "":
		denotation = c.answer
	}
	if err != nil {
		return err
	}
	if record.Denotation, err = readDenotation(row, denotation); err != nil {
		return err
	}
	record.Declined, err = row.Flag(c.declined)
	if record.Declined && (record.Answer != nil || record.Denotation != nil || record.Form != "") {
		return row.Errorf("a question that is declined has no answer")
	}
	return err
}

func (c columns) readOptions(row table.Row) (options []string, err error) {
	if options, err = row.Items(c.options, listMarks); err != nil {
		return nil, err
	}
	for _, column := range c.eachOption {
		options = append(options, row.Text(column))
	}
	for len(options) > 0 && options[len(options)-1] == "" {
		options = options[:len(options)-1]
	}
	if len(options) == 1 || slices.Contains(options, "") {
		return nil, row.Errorf("expected two or more options, none empty, as in a|b; found %.100q", options)
	}
	return options, nil
}

func readIndex(row table.Row, column, options int) (*int, error) {
	index, err := strconv.Atoi(row.Text(column))
	if err != nil || index < 0 || index >= options {
		return nil, row.Expected(column, "the index, from 0, of one of the "+strconv.Itoa(options)+" options")
	}
	return &index, nil
}

// findOption takes an option's text, or else its letter. It takes no number, which may count from 0 or from 1.
func (c columns) findOption(row table.Row, options []string) (*int, error) {
	written := text.Key(row.Text(c.answer))
	truth, isTruth := table.Truth(written)
	index := slices.IndexFunc(options, func(option string) bool {
		same, ok := table.Truth(option)
		return text.Key(option) == written || isTruth && ok && same == truth
	})
	if letter := strings.Trim(written, "()."); index < 0 && len(letter) == 1 {
		index = int(letter[0]) - 'a'
	}
	if index < 0 || index >= len(options) {
		return nil, row.Expected(c.answer,
			"the text or the letter of an option (an index from 0 goes in a column named answer_index)")
	}
	return &index, nil
}

// commaNumber matches a number with a comma, which is no list.
var commaNumber = regexp.MustCompile(`^-?\d+(,\d+)+$`)

// readDenotation returns nil for an empty cell.
func readDenotation(row table.Row, column int) (*value.Datum, error) {
	cell := row.Cell(column)
	switch {
	case cell.Text == "":
		return nil, nil
	case cell.Raw || table.IsJSON(cell.Text):
		node := row.JSON(column)
		datum := node.Datum()
		if node.Err() != nil {
			return nil, row.Expected(column, `a word, a number, or a list such as ["cup", "book"]`)
		}
		return &datum, nil
	case commaNumber.MatchString(cell.Text):
		n, err := row.Number(column)
		return &value.Datum{Sort: value.SortNumber, Number: n}, err
	}
	items, err := row.Items(column, listMarks)
	if len(items) == 1 {
		return new(scalar(items[0])), err
	}
	list := value.Datum{Sort: value.SortList}
	for _, item := range items {
		list.Items = append(list.Items, scalar(item))
	}
	return &list, err
}

func scalar(written string) value.Datum {
	if truth, ok := table.Truth(written); ok && truth {
		return value.Datum{Sort: value.SortBool, Number: 1}
	} else if ok {
		return value.Datum{Sort: value.SortBool}
	}
	if n, ok := table.ParseNumber(written); ok {
		return value.Datum{Sort: value.SortNumber, Number: n}
	}
	return value.Datum{Sort: value.SortString, Text: written}
}
