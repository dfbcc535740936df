package train

import (
	"context"
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/denote"
	"github.com/p3-lang/p3/runtime/internal/form"
	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/runtime/value"
)

// searcher runs an example's forms: over all their executions, and over those that the oracle allows.
type searcher struct {
	runner   *denote.Runner
	settings *settings.Settings
	oracle   oracle
	// byLabels says that a right execution must agree with the environment's labels.
	byLabels   bool
	candidates []candidate
}

// candidate is a form that ran.
type candidate struct {
	form form.Form
	// eligible is false for the rivals of a labelled form, which are wrong whatever they denote.
	eligible bool
	// all has every execution that the search kept. If hasAllowed, allowed has those of the oracle's own search.
	all, allowed denote.Result
	hasAllowed   bool
}

// hopeful is the search in which to look for right executions.
func (c *candidate) hopeful() *denote.Result {
	if c.hasAllowed {
		return &c.allowed
	}
	return &c.all
}

// begin turns to an example, whose environment must be open.
func (s *searcher) begin(e *example, byLabels bool) {
	s.runner.Reset()
	s.oracle.begin(e)
	s.byLabels = byLabels
	s.candidates = s.candidates[:0]
}

// load adds a candidate, which keeps the memory of the last one in its place.
func (s *searcher) load(f form.Form, eligible bool) *candidate {
	n := len(s.candidates)
	s.candidates = slices.Grow(s.candidates, 1)[:n+1]
	c := &s.candidates[n]
	c.form = f
	c.eligible = eligible
	c.hasAllowed = false
	s.runner.Load(f, infer.Work{})
	return c
}

// runTarget makes the labelled form the first candidate, however unlikely it is.
func (s *searcher) runTarget(ctx context.Context, target form.Form) error {
	_, err := s.runBoth(ctx, s.load(target, true), 0)
	return err
}

// extraForms multiplies the number of forms that are tried while none has been right, with normalised scores.
const extraForms = 4

// runRest runs the forms that answering would. If none is right, it looks further for one that is, or the question
// would teach nothing. A form from further on is kept only if it is right.
func (s *searcher) runRest(ctx context.Context, r reading) error {
	shortlist := denote.NewShortlist(s.settings)
	found := r.target != nil
	for rank := range r.forms.Parses {
		parse := &r.forms.Parses[rank]
		wanted := shortlist.Wants(parse.Score)
		lookFurther := !found && s.settings.Normalised() && rank < extraForms*s.settings.Forms
		if !wanted && !lookFurther {
			break
		}
		if r.isTarget(parse) {
			shortlist.Ran(s.candidates[0].form, &s.candidates[0].all)
			continue
		}
		f, err := r.forms.Form(rank)
		if err != nil {
			continue // it is ill-typed
		}
		c := s.load(f, r.target == nil && s.oracle.fitsSiblings(ctx, parse.Term))
		run := s.runBoth
		if !wanted {
			run = s.runIfRight
		}
		right, err := run(ctx, c, shortlist.Saving(parse.Score))
		if err != nil {
			return err
		}
		found = found || right
		if wanted || right {
			shortlist.Ran(f, &c.all)
		} else {
			s.candidates = s.candidates[:len(s.candidates)-1]
		}
	}
	return nil
}

// runIfRight is runBoth for a form that is of no use unless it is right.
func (s *searcher) runIfRight(ctx context.Context, c *candidate, saving float64) (right bool, err error) {
	if s.byLabels {
		// The search by labels is far the cheaper, so it goes first.
		right, err := s.runAllowed(ctx, c, infer.Request{Purpose: infer.ForValues})
		if err != nil || !right {
			return false, err
		}
	}
	return s.runBoth(ctx, c, saving)
}

// runBoth runs the loaded form's two searches, and reports whether it has a right execution.
func (s *searcher) runBoth(ctx context.Context, c *candidate, saving float64) (right bool, err error) {
	request := infer.Request{Purpose: infer.ForGradient, Saving: saving}
	if err := s.runner.Run(ctx, request, &c.all); err != nil {
		return false, err
	}
	if !c.eligible {
		return false, nil
	}
	return s.runAllowed(ctx, c, request)
}

// runAllowed searches with the oracle's help at each step: by the environment's labels, or by the labelled set if
// the plain search may have lost it. With neither, the plain search has all the right executions that can be found.
func (s *searcher) runAllowed(ctx context.Context, c *candidate, request infer.Request) (right bool, err error) {
	p := c.form.Program
	switch {
	case s.byLabels:
		request.AgreeWithLabels = true
	case s.oracle.example.Denotation != nil && p.Gather == program.Collected && c.all.LogLost > -math.MaxFloat64:
		request.Allows = func(item value.Word, accepted bool) bool {
			return s.oracle.allows(item, p.Type.Elem, accepted)
		}
	}
	c.hasAllowed = request.AgreeWithLabels || request.Allows != nil
	if c.hasAllowed {
		if err := s.runner.Run(ctx, request, &c.allowed); err != nil {
			return false, err
		}
	}
	return slices.ContainsFunc(c.hopeful().Denotations, s.oracle.isRight), nil
}

// eachRight visits a candidate's right outcomes, in its hopeful search.
func (s *searcher) eachRight(c *candidate, visit func(result *denote.Result, outcome int)) {
	if !c.eligible {
		return
	}
	result := c.hopeful()
	for outcome, denotation := range result.Denotations {
		if s.oracle.isRight(denotation) {
			visit(result, outcome)
		}
	}
}
