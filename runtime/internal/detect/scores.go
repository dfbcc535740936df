package detect

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/internal/table"
)

// classColumns says where a table has a score for each class: in a column each, or all in one list or object.
type classColumns struct {
	columns []int
	classes []string
	list    int
}

func (c classColumns) exist() bool { return c.columns != nil || c.list != table.None }

// marked matches the name of a column that says that it is a class's score: score_cup, p(cup) or "cup prob".
var marked = regexp.MustCompile(
	`(?i)^(?:(?:scores?|probs?|probability|conf|confidence|p)[ _.:(\[-]+(.+?)[)\]]?` +
		`|(.+?)[ _.:-]+(?:score|prob|probability|conf|confidence))$`)

// findClassColumns looks among the free columns, which have no other use. class is the column of the top class.
func (s *Source) findClassColumns(t *table.Table, free []int, class int) (found classColumns, err error) {
	lists := t.All("scores", "classscores", "classes", "probs", "classprobs", "probabilities")
	if found.list, err = t.Only("the classes' scores", lists); found.list != table.None || err != nil {
		return found, err
	}
	var bare classColumns
	for _, column := range free {
		name := t.Columns[column]
		if match := marked.FindStringSubmatch(name); match != nil {
			found.columns = append(found.columns, column)
			found.classes = append(found.classes, match[1]+match[2])
		} else if name != "" && !t.JSON && holdsScores(t, column, class) {
			bare.columns = append(bare.columns, column)
			bare.classes = append(bare.classes, name)
		}
	}
	for _, candidate := range []classColumns{found, bare} {
		if candidate.coverClasses(t, class) {
			s.notef("took these columns as classes' scores: %s", table.List(t.Names(candidate.columns)))
			candidate.list = table.None
			return candidate, nil
		}
	}
	return classColumns{list: table.None}, nil
}

// holdsScores reports whether a column with a bare name may be a class's. It is if some row has that class.
// Otherwise it must have only shares, and not just 0 and 1 as a flag has.
func holdsScores(t *table.Table, column, class int) bool {
	key := classKey(t.Columns[column])
	if slices.ContainsFunc(t.Rows, func(r table.Row) bool { return classKey(r.Text(class)) == key }) {
		return true
	}
	isFlag := t.Every(column, func(r table.Row) bool {
		_, err := r.Flag(column)
		return err == nil
	})
	return !isFlag && t.Every(column, func(r table.Row) bool { return isShare(r, column) })
}

// coverClasses reports whether the columns are those of classes: there are several, and some row's class has one.
// That tells them from such as mask_score and box_score.
func (c classColumns) coverClasses(t *table.Table, class int) bool {
	if len(c.columns) < 2 {
		return false
	}
	keys := map[string]bool{}
	for _, name := range c.classes {
		keys[classKey(name)] = true
	}
	return class == table.None || slices.ContainsFunc(t.Rows, func(r table.Row) bool {
		return keys[classKey(r.Text(class))]
	})
}

// byPlace starts the class of a score that is known only by its place in a list.
const byPlace = "\x00"

func (c classColumns) read(row table.Row) ([]classScore, error) {
	if row.Text(c.list) != "" {
		return c.readList(row)
	}
	var scores []classScore
	for i, column := range c.columns {
		if row.Text(column) == "" {
			continue
		}
		score, err := readScore(row, column)
		if err != nil {
			return nil, err
		}
		scores = append(scores, classScore{c.classes[i], score})
	}
	return scores, nil
}

func (c classColumns) readList(row table.Row) ([]classScore, error) {
	var scores []classScore
	add := func(class string, n jsonin.Node) {
		n.Expect(isScore(n.Number()), wantedScore)
		scores = append(scores, classScore{strings.TrimSpace(class), min(n.Num, 1)})
	}
	list := row.JSON(c.list)
	if list.IsArray() {
		for i, item := range list.Each() {
			add(fmt.Sprint(byPlace, i), item)
		}
	} else {
		list.Entries(func(member jsonin.Node) { add(member.Name, member) })
	}
	if list.Err() != nil {
		return nil, row.Expected(c.list, "scores from 0 to 1, in a list or by class")
	}
	return scores, nil
}
