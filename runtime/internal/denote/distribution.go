package denote

import (
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/form"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/value"
)

// Distribution is a question's denotations with their probabilities. The zero Distribution has none.
type Distribution struct {
	// Forms are those that ran, in the order of their parses.
	Forms []Candidate
	// Best is the likeliest of them, or nil if none has a value.
	Best *Candidate
	// Table describes the denotations that Forms give by number.
	Table *Table
	// Exact says that no execution of the forms that were tried was left out.
	// Pruned estimates the share of probability in those that were.
	Exact  bool
	Pruned float64
	// Margin bounds the error in the probability of a denotation, or of a set of them.
	Margin Margin
	// OverBudget, if set, is the limit that kept the likelier forms from running. There are then no Forms.
	OverBudget error
	// Unlisted says that entities were left out of the likeliest denotation. If it is empty or None, the answer is
	// then not "nothing", but something with no name to give.
	Unlisted bool

	// probabilities is by the denotations' numbers, and ranked has those that are shown, likeliest first.
	probabilities []float64
	ranked        []int
	// shortened has the outcomes that lost unlisted entities.
	shortened []shortening
}

// Candidate is a form that ran. The Masses of its result are its outcomes' probabilities.
type Candidate struct {
	Form form.Form
	Result
	Probability float64
	// mostBonus bounds the score that denotation features give any value of the form. It is set only if not Exact.
	mostBonus float64
	// variance and heaviest are its parts of the Margin's.
	variance, heaviest float64
	// growth is what was asked of its samples.
	growth float64
}

// Len counts the denotations that have a rank: the likeliest, and at most Shown.
func (d *Distribution) Len() int { return len(d.ranked) }

// At returns the denotation with a rank below Len, and its probability. The likeliest has rank 0.
func (d *Distribution) At(rank int) (value.Datum, float64) {
	denotation := d.ranked[rank]
	return d.Table.Describe(denotation), min(d.probabilities[denotation], 1)
}

// Source returns the form that gives the likeliest denotation most of its probability. It is not always Best.
func (d *Distribution) Source() *Candidate {
	source, most := d.Best, 0.0
	for i := range d.Forms {
		c := &d.Forms[i]
		if at := slices.Index(c.Denotations, d.ranked[0]); at >= 0 && c.Masses.Outcomes[at] > most {
			source, most = c, c.Masses.Outcomes[at]
		}
	}
	return source
}

// Likeliest returns the Source's program, and the value of it that gives the likeliest denotation most of its
// probability. That value still has any entities that answers do not list.
func (d *Distribution) Likeliest() (*program.Program, value.Word) {
	c := d.Source()
	word, most := value.None, -1.0
	for i, denotation := range c.Denotations {
		if denotation == d.ranked[0] && c.Masses.Outcomes[i] > most {
			word, most = c.Outcomes[i].Value, c.Masses.Outcomes[i]
		}
	}
	return c.Form.Program, word
}

// leastLikely is the probability below which a denotation is not worth describing.
const leastLikely = 1e-9

// Likely yields each denotation whose probability is not negligible, in the order that they were found.
func (d *Distribution) Likely(yield func(value.Datum, float64) bool) {
	for denotation, probability := range d.probabilities {
		if probability < leastLikely {
			continue
		}
		if !yield(d.Table.Describe(denotation), probability) {
			return
		}
	}
}

// normalise turns the forms' scores into probabilities. LeftOut is the relative weight of the forms that could not run.
func (d *Distribution) normalise(leftOut float64) {
	total := math.Inf(-1)
	for i := range d.Forms {
		total = weights.LogAdd(total, d.Forms[i].logWhole())
	}
	// A form that was too costly keeps its share, so that no answer seems surer for its absence.
	total += math.Log1p(leftOut)
	d.Exact = leftOut == 0
	d.Pruned = leftOut / (1 + leftOut)
	d.probabilities = reuse.Zeroed(d.probabilities, d.Table.Len())
	for i := range d.Forms {
		d.weigh(&d.Forms[i], total)
	}
	if d.Best == nil {
		return
	}
	d.Margin = marginOf(d.Forms, total, leftOut/(1+leftOut))
	d.rank()
	d.noteUnlisted()
}

// rank finds the likeliest denotations, but for those that were shortened. Of two as likely, the earlier comes first.
func (d *Distribution) rank() {
	gone := d.gone()
	for denotation, probability := range d.probabilities {
		at := len(d.ranked)
		for at > 0 && d.probabilities[d.ranked[at-1]] < probability {
			at--
		}
		if at < Shown && (gone == nil || !gone[denotation]) {
			d.ranked = slices.Insert(d.ranked[:min(len(d.ranked), Shown-1)], at, denotation)
		}
	}
}

// logWhole is the form's log weight. Executions that were lost keep their share, which no denotation gets.
// Their denotation features are taken to score like those of the rest.
func (c *Candidate) logWhole() float64 {
	if len(c.Outcomes) == 0 {
		return math.Inf(-1)
	}
	return c.LogSum() + c.LogTotal() - c.LogMass
}

// weigh adds one form's share of a total log weight.
func (d *Distribution) weigh(c *Candidate, total float64) {
	for i, score := range c.Scores {
		probability := math.Exp(score - total)
		c.Masses.Outcomes[i] = probability
		c.Probability += probability
		d.probabilities[c.Denotations[i]] += probability
	}
	d.Exact = d.Exact && c.Exact
	if c.Probability > 0 {
		d.Pruned += math.Exp(c.logWhole()-total) * c.Pruned
		if d.Best == nil || c.Probability > d.Best.Probability {
			d.Best = c
		}
	}
}
