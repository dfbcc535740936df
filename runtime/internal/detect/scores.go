package detect

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/internal/table"
	"github.com/p3-lang/p3/runtime/world"
)

// classColumns says where a table has a score for each class: in a column each, or all in one list or object.
type classColumns struct {
	columns []int
	classes []string
	list    int
	// logits says that the scores may be any numbers.
	logits bool
}

func (c classColumns) exist() bool { return c.columns != nil || c.list != table.None }

// marked matches the name of a column that says that it is a class's score: score_cup, p(cup) or "cup prob".
var marked = regexp.MustCompile(
	`(?i)^(?:(?:scores?|probs?|probability|conf|confidence|logit|p)[ _.:(\[-]+(.+?)[)\]]?` +
		`|(.+?)[ _.:-]+(?:score|prob|probability|conf|confidence|logit))$`)

// findClassColumns looks among the free columns, which have no other use. class is the column of the top class.
func (s *Source) findClassColumns(t *table.Table, free []int, class int) (found classColumns, err error) {
	lists := t.All("scores", "classscores", "classes", "probs", "classprobs", "probabilities", "logits")
	if field, ok := strings.CutPrefix(s.pickOne.Field, "entity."); ok && t.All(table.Key(field)) != nil {
		lists = t.All(table.Key(field))
	}
	if found.list, err = t.Only("the classes' scores", lists); found.list != table.None || err != nil {
		return found, err
	}
	var bare classColumns
	for _, column := range free {
		name := t.Columns[column]
		if match := marked.FindStringSubmatch(name); match != nil {
			found.columns = append(found.columns, column)
			found.classes = append(found.classes, match[1]+match[2])
		} else if name != "" && !t.JSON && s.holdsScores(t, column, class) {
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
// Otherwise it must have only scores, and not just 0 and 1 as a flag has.
func (s *Source) holdsScores(t *table.Table, column, class int) bool {
	key := classKey(t.Columns[column])
	if slices.ContainsFunc(t.Rows, func(r table.Row) bool { return classKey(r.Text(class)) == key }) {
		return true
	}
	isFlag := t.Every(column, func(r table.Row) bool {
		_, err := r.Flag(column)
		return err == nil
	})
	return !isFlag && t.Every(column, func(r table.Row) bool {
		_, isNumber := r.TryNumber(column)
		return isShare(r, column) || isNumber && s.pickOne.Scores == world.Logits
	})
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

// confidence is the top class's score, or with logits its share of their softmax.
func (c classColumns) confidence(scores []classScore) float64 {
	top := topClass(scores).score
	if !c.logits {
		return top
	}
	total := 0.0
	for _, other := range scores {
		total += math.Exp(other.score - top)
	}
	return 1 / total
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
		if c.logits {
			score, err = row.Number(column)
		}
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
		n.Expect(isScore(n.Number()) || c.logits, wantedScore)
		scores = append(scores, classScore{strings.TrimSpace(class), n.Num})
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
		return nil, row.Expected(c.list,
			"scores in a list or by class, from 0 to 1 unless the theory says `scores: logits`")
	}
	return scores, nil
}
