package synth

import (
	"cmp"
	"context"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/parallel"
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
		r.judging[thread] = newJudge(r.ctx, r.judges.Get(), env, cmp.Or(r.Trained, r.judges))
	case last.given != env || len(last.verdicts) > mostVerdicts:
		r.judging[thread] = newJudge(r.ctx, last.stages, env, cmp.Or(r.Trained, r.judges))
	}
	return r.judging[thread]
}

// attempt returns a question with no id, or nil.
func (r *run) attempt(s *sampler) *data.Question {
	form := s.question()
	if form == nil {
		return nil
	}
	q := &data.Question{Env: s.given, Synthesized: true, Declined: s.chance(r.Unanswerable)}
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
func (r *run) label(s *sampler, form *logic.Term) *value.Datum {
	v := s.known(form)
	if !v.exists() && r.Trained != nil {
		stages := r.Trained.Get()
		v = likeliest(r.ctx, stages, s.given, form, nearCertain)
		r.Trained.Put(stages)
	}
	switch {
	case !v.exists() || v.partial:
		return nil
	case v.HasNamesake():
		return v.IDs()
	}
	return &v.Datum
}
