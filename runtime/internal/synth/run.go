package synth

import (
	"context"
	"fmt"
	"strings"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// run makes the attempts of one call of Questions.
type run struct {
	*Synthesizer
	Options
	ctx  context.Context
	envs []*world.Env
	// attempts counts those of the rounds so far.
	attempts int
	// judging has each thread's judge of the environment that it last worked on.
	judging []*judge
}

func (s *Synthesizer) newRun(ctx context.Context, envs []*world.Env, o Options) *run {
	o.Threads = parallel.Threads(o.Threads)
	return &run{Synthesizer: s, Options: o, ctx: ctx, envs: envs, judging: make([]*judge, o.Threads)}
}

// round makes n attempts, and has nil for each that failed. They are shared evenly among the environments, and those
// at one are neighbours, so that its judge's memory is of use.
func (r *run) round(n int) ([]*data.Question, error) {
	order := randomFor(r.Seed, -1-r.attempts).Perm(len(r.envs))
	questions := make([]*data.Question, n)
	err := parallel.Each(r.Threads, n, func(thread, i int) error {
		j := r.judgeOf(thread, r.envs[order[i*len(order)/n]])
		questions[i] = r.attempt(&sampler{vocabulary: r.words, judge: j, random: randomFor(r.Seed, r.attempts+i)})
		return r.ctx.Err()
	})
	r.attempts += n
	return questions, err
}

// mostVerdicts bounds what a judge remembers.
const mostVerdicts = 20_000

func (r *run) judgeOf(thread int, env *world.Env) *judge {
	switch last := r.judging[thread]; {
	case last == nil:
		r.judging[thread] = newJudge(r.ctx, r.judges.Get(), env)
	case last.env != env || len(last.verdicts) > mostVerdicts:
		r.judging[thread] = newJudge(r.ctx, last.stages, env)
	}
	return r.judging[thread]
}

// attempt returns a question with no id, or nil.
func (r *run) attempt(s *sampler) *data.Question {
	form := s.question()
	if form == nil {
		return nil
	}
	q := &data.Question{Env: s.env, Synthesized: true, Declined: s.chance(r.Unanswerable)}
	var written bool
	if q.Declined {
		q.Text, written = r.unanswerable(s, form)
	} else {
		q.Text, written = r.writer.Vary(form, s.random)
		q.Form = form
		q.Denotation = r.label(s, form)
	}
	if !written {
		return nil
	}
	q.Text = s.typed(s.padded(q.Text))
	return q
}

// label returns a form's denotation as a data set has it, or nil if that is not known.
func (r *run) label(s *sampler, form *logic.Term) (label *value.Datum) {
	if v := s.run(form); v.sure {
		label = &v.Datum
	} else if r.Trained != nil {
		label = consult(r.ctx, r.Trained, s.env, form)
	}
	if label != nil && label.HasNamesake() {
		return label.IDs()
	}
	return label
}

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
