package train

import (
	"context"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/answer"
	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// example is a training question with the labels that training may see, and what outlives an epoch.
// One thread has it at a time.
type example struct {
	*data.Question
	// text is the question without any options that it lists.
	text string
	// form is the labelled form, if the supervision includes it.
	form     *logic.Term
	options  *answer.Options
	sentence *ccg.Sentence
	// memo and guidedMemo keep the two parsers' work on the sentence. They are nil if it will not be parsed again.
	memo, guidedMemo *ccg.Memo
	allowance        *ccg.Allowance
	// places has, for each entity, where it stands to the labelled denotation.
	places []place
	// siblings ask the same in other environments, and fits says, by a form's hash, whether it answers them too.
	siblings []*data.Question
	fits     map[uint64]bool
}

// newExample reads a question's options once, for every epoch.
func newExample(ctx context.Context, model *params.Params, q *data.Question) (*example, error) {
	if err := answer.Check(q.Options); err != nil {
		return nil, err
	}
	text, options := answer.Spell(q.Text, q.Options)
	e := &example{Question: q, text: text}
	if model.Settings.Supervision == "qa+env+lf" {
		e.form = q.Form
	}
	if q.Env != nil && q.Answer != nil {
		e.options = model.Wording().Read(ctx, q.Env, text, options)
	}
	return e, nil
}

// hasOutcome reports whether the question's labels say which denotations are right.
func (e *example) hasOutcome() bool { return e.Denotation != nil || e.Answer != nil }

// isLabelled reports whether the question has any label that training may use.
func (e *example) isLabelled() bool { return e.hasOutcome() || e.form != nil }

// accepts reports whether a denotation agrees with the question's labels. With no outcome, any does.
func (e *example) accepts(d value.Datum) bool {
	switch {
	case e.Denotation != nil:
		return d.Matches(*e.Denotation)
	case e.Answer != nil:
		return e.options.Picks(d, *e.Answer)
	}
	return true
}

// oracle judges the denotations of one example after another.
type oracle struct {
	stages  *pipeline.Pipeline
	example *example
	// verdicts is by the denotations' numbers.
	verdicts []verdict
	// elsewhere runs forms in the siblings' environments. It is made at its first use.
	elsewhere *pipeline.Pipeline
}

type verdict uint8

const (
	unjudged verdict = iota
	judgedRight
	judgedWrong
)

// begin turns to an example, whose environment must be open.
func (o *oracle) begin(e *example) {
	o.example = e
	o.verdicts = o.verdicts[:0]
}

// isRight judges a denotation by its number, once.
func (o *oracle) isRight(denotation int) bool {
	for len(o.verdicts) <= denotation {
		o.verdicts = append(o.verdicts, unjudged)
	}
	if o.verdicts[denotation] == unjudged {
		o.verdicts[denotation] = judgedWrong
		if !o.hasStrayEntity(denotation) && o.example.accepts(o.stages.Runner.Denotations.Describe(denotation)) {
			o.verdicts[denotation] = judgedRight
		}
	}
	return o.verdicts[denotation] == judgedRight
}

// hasStrayEntity reports whether a denotation holds an entity that the labelled one does not.
// That rules out nearly all the sets that a search finds, with no need to describe them.
func (o *oracle) hasStrayEntity(denotation int) bool {
	word, typ := o.stages.Runner.Denotations.Word(denotation)
	if o.example.Denotation == nil || word == value.None || !typ.IsCollection() || typ.Elem.Kind != logic.KindEntity {
		return false
	}
	for _, entity := range o.stages.Grounding.Machine.Items(word) {
		if o.placeOf(entity, typ.Elem) == outside {
			return true
		}
	}
	return false
}

// cost counts how wrong a denotation is, for a max-margin objective.
func (o *oracle) cost(denotation int) int {
	switch {
	case o.isRight(denotation):
		return 0
	case o.example.Denotation != nil:
		return max(o.stages.Runner.Denotations.Describe(denotation).Differences(*o.example.Denotation), 1)
	}
	return 1
}

// allows says whether a filter may accept or reject an item, and still give the labelled denotation.
func (o *oracle) allows(item value.Word, typ *logic.Type, accepted bool) bool {
	if accepted {
		return o.placeOf(item, typ) != outside
	}
	return o.placeOf(item, typ) != inside
}

// place is where an item stands to the labelled denotation.
type place uint8

const (
	unplaced place = iota
	inside
	outside
	// perhapsInside is for an item whose name is in the label, but may stand there for another entity that has it too.
	perhapsInside
)

// placeOf remembers the places of entities, which are the same in every epoch.
func (o *oracle) placeOf(item value.Word, typ *logic.Type) place {
	if typ.Kind != logic.KindEntity {
		return o.findPlace(item, typ)
	}
	e := o.example
	if e.places == nil {
		e.places = make([]place, len(e.Env.IDs))
	}
	if e.places[item] == unplaced {
		e.places[item] = o.findPlace(item, typ)
	}
	return e.places[item]
}

func (o *oracle) findPlace(item value.Word, typ *logic.Type) place {
	d := o.stages.Grounding.Machine.Describe(item, typ)
	switch {
	case !d.In(*o.example.Denotation):
		return outside
	case d.HasNamesake():
		return perhapsInside
	}
	return inside
}
