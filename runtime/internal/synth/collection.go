package synth

import (
	"fmt"
	"strings"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// collection keeps the questions that are new.
type collection struct {
	Options
	questions []*data.Question
	texts     map[asked]bool
	wordings  map[asked]int
	// lead is how many more answers are yes than no.
	lead, declined int
}

// asked is a question's words or its form, about an environment.
type asked struct {
	env  *world.Env
	what string
}

const (
	// mostWordings is how often one form may be asked of one environment, each time in other words.
	mostWordings = 2
	// mostLead keeps yes and no even, when a small environment runs out of one before the other.
	mostLead = 10
)

func newCollection(o Options) *collection {
	return &collection{Options: o, texts: map[asked]bool{}, wordings: map[asked]int{}}
}

func (c *collection) offer(q *data.Question) {
	if q == nil || len(c.questions) == c.Count {
		return
	}
	words := asked{q.Env, wordsOf(q.Text)}
	if c.texts[words] || !c.admits(q) {
		return
	}
	c.texts[words] = true
	q.ID = fmt.Sprintf("s%d", len(c.questions)+1)
	q.Place = "the synthesized question " + q.ID
	c.questions = append(c.questions, q)
}

// admits counts a question, unless there are enough of its kind.
func (c *collection) admits(q *data.Question) bool {
	if q.Declined {
		// These never run out, so they would crowd out the others.
		if float64(c.declined) > c.Unanswerable*float64(len(c.questions)+leastRound) {
			return false
		}
		c.declined++
		return true
	}
	lead := c.lead
	if q.Denotation != nil && q.Denotation.Sort == value.SortBool {
		lead += 2*int(q.Denotation.Number) - 1
	}
	form := asked{q.Env, q.Form.String()}
	if c.wordings[form] == mostWordings || max(lead, -lead) > mostLead+len(c.questions)/100 {
		return false
	}
	c.wordings[form]++
	c.lead = lead
	return true
}

// wordsOf is equal for texts that differ only in case and punctuation.
func wordsOf(written string) string { return strings.Join(text.Tokens(written), " ") }
