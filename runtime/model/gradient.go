package model

import (
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/answer"
	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/infer/beam"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// example is a training question with the labels that training may see, and what outlives an epoch.
type example struct {
	*data.Question
	text     string
	form     *logic.Term
	sentence *ccg.Sentence
	options  *answer.Options
}

// lesson is what one example teaches.
type lesson struct {
	gradient weights.Gradient
	loss     float64
	// skipped says why there is no gradient.
	skipped string
}

func (e *example) hasOutcome() bool { return e.Denotation != nil || e.Answer != nil }

// isRight is the oracle's test of a denotation.
func (w *worker) isRight(e *example, i int) bool {
	d := &w.denotations[i]
	if d.verdict == 0 {
		d.verdict = -1
		if e.accepts(w.describe(i)) {
			d.verdict = 1
		}
	}
	return d.verdict > 0
}

func (e *example) accepts(d value.Datum) bool {
	switch {
	case e.Denotation != nil:
		return d.Matches(*e.Denotation)
	case e.Answer != nil:
		best := e.options.Select(d, nil)
		return len(best) == 1 && e.options.Alike(best[0], *e.Answer)
	}
	return true
}

// teach computes the gradient of the log probability of a right execution.
func (w *worker) teach(e *example, l *lesson) error {
	w.open(e.Env)
	forms, target, err := w.propose(e)
	switch {
	case err != nil:
		return err
	case slices.Contains(w.Settings.Given, "logical-form") && target == nil:
		l.skipped = "it has no logical form to take as given"
	case target == nil && !e.hasOutcome():
		l.skipped = "the lexicon cannot derive its logical form"
	case target == nil && len(forms) == 0:
		l.skipped = "no parse"
	case !e.hasOutcome() && (!w.policy.Labels || !e.Env.Labelled()):
		w.teachParser(e, forms, target, l)
	default:
		err = w.runAll(e, forms, target)
		if limit.Exceeded(err) {
			l.skipped, err = err.Error(), nil
		} else if err == nil {
			w.teachJointly(e, target, l)
		}
	}
	return err
}

// guidedEffort multiplies the beam when parsing toward a labelled form.
const guidedEffort = 2

// propose returns the parser's forms, and apart from them the labelled form if it can be derived.
func (w *worker) propose(e *example) (forms []ccg.Form, target *ccg.Form, err error) {
	if slices.Contains(w.Settings.Given, "logical-form") {
		if e.Form != nil {
			target = &ccg.Form{Term: e.Form}
		}
		return nil, target, nil
	}
	if e.sentence == nil {
		if e.sentence, err = w.Lexicon.Sentence(e.text, w.machine, w.Settings.Share); err != nil {
			return nil, nil, err
		}
	}
	if forms, err = w.parse(e.sentence); err != nil || e.form == nil {
		return forms, nil, err
	}
	options := w.parseOptions()
	options.Target, options.Beam = e.form, guidedEffort*options.Beam
	derived, err := w.guided.Parse(w.ctx, e.sentence, options)
	if w.rerank(derived, e.sentence); len(derived) > 0 {
		return forms, &derived[0], err
	}
	if i := slices.IndexFunc(forms, func(f ccg.Form) bool { return f.Term.Equal(e.form) }); i >= 0 {
		return forms, &forms[i], err
	}
	return forms, nil, err
}

func isTarget(form, target *ccg.Form) bool {
	return target != nil && form.Term.Hash == target.Term.Hash
}

// teachParser learns from a labelled form alone, so nothing needs to run.
func (w *worker) teachParser(e *example, forms []ccg.Form, target *ccg.Form, l *lesson) {
	rivals, total := []*ccg.Form{target}, target.Score
	for i := range forms {
		if form := &forms[i]; !isTarget(form, target) && form.Score+w.baseline.Margin > total-negligibleScore && w.compile(form.Term).err == nil {
			form.Score += w.baseline.Margin
			rivals, total = append(rivals, form), weights.LogAdd(total, form.Score)
		}
	}
	for _, form := range rivals {
		form.Mass = -math.Exp(form.Score - total)
	}
	target.Mass++
	l.loss = total - target.Score
	for _, form := range rivals {
		w.formGradient(form, e.sentence, &l.gradient)
	}
	w.backwardParsers(target, l)
}

// A form this far below the rest adds nothing that floating point would keep for long.
const negligibleScore = 12

func (w *worker) backwardParsers(target *ccg.Form, l *lesson) {
	if slices.Contains(w.Settings.Given, "logical-form") {
		return
	}
	if w.parser.Backward(&l.gradient); target != nil {
		w.guided.Backward(&l.gradient)
	}
}

// patience multiplies the number of forms tried while none has been right, with normalised scores.
const patience = 4

// runAll searches each form's executions, and then those that the oracle allows.
func (w *worker) runAll(e *example, forms []ccg.Form, target *ccg.Form) error {
	list, found := w.shortlist(), target != nil
	if target != nil {
		if _, err := w.runBoth(e, w.begin(target), w.searchOptions(), true); err != nil {
			return err
		}
	}
	for i := range forms {
		form := &forms[i]
		wanted := list.wants(form)
		if !wanted && (found || !w.policy.Normalise || i >= patience*w.Settings.Forms) {
			break
		}
		if isTarget(form, target) {
			list.ran(w.candidates[0])
			continue
		}
		c := w.begin(form)
		if c == nil {
			continue
		}
		if !wanted && w.usesLabels(e) {
			// The oracle's search is far the cheaper, so it goes first.
			if right, err := w.runOracle(e, c, w.searchOptions()); err != nil {
				return err
			} else if !right {
				w.abandon()
				continue
			}
		}
		right, err := w.runBoth(e, c, list.options(form), target == nil)
		if err != nil {
			return err
		}
		if found = found || right; wanted || right {
			list.ran(c)
		} else {
			w.abandon()
		}
	}
	return nil
}

func (w *worker) usesLabels(e *example) bool {
	return w.policy.Labels && !w.policy.Given && e.Env.Labelled()
}

// runBoth reports whether the form has a right execution.
func (w *worker) runBoth(e *example, c *candidate, options beam.Options, eligible bool) (bool, error) {
	c.all.Measure = false
	if err := w.search(c, options, &c.all); err != nil || !eligible {
		return false, err
	}
	return w.runOracle(e, c, options)
}

// runOracle filters each step of the beam: by labels, or by the labelled set if the plain search was pruned.
func (w *worker) runOracle(e *example, c *candidate, options beam.Options) (bool, error) {
	options.Oracle = w.usesLabels(e)
	if !options.Oracle && e.Denotation != nil && c.Gather == program.Collected && c.all.Lost.Score > -math.MaxFloat64 {
		options.Wanted = func(item value.Word, accepted bool) bool {
			// A name in the label may stand for another entity that has it too.
			d := w.machine.Describe(item, c.Type.Elem)
			return !accepted && d.HasNamesake() || d.In(*e.Denotation) == accepted
		}
	}
	if c.oracle = options.Oracle || options.Wanted != nil; c.oracle {
		if err := w.search(c, options, &c.right); err != nil {
			return false, err
		}
	}
	return slices.ContainsFunc(c.correct().denotations, func(i int) bool { return w.isRight(e, i) }), nil
}

// correct is the search in which to look for right executions.
func (c *candidate) correct() *run {
	if c.oracle {
		return &c.right
	}
	return &c.all
}

// addMargins raises each wrong outcome by its cost, if the objective is max-margin.
func (w *worker) addMargins(e *example, c *candidate, target *ccg.Form) {
	if w.baseline.Margin == 0 {
		return
	}
	for i, d := range c.all.denotations {
		cost := 0
		if !w.isRight(e, d) {
			cost = 1
			if e.Denotation != nil {
				cost = max(w.describe(d).Differences(*e.Denotation), 1)
			}
		}
		if target != nil && c.form != target {
			cost++
		}
		c.all.scores[i] += w.baseline.Margin * float64(cost)
	}
}

func (w *worker) teachJointly(e *example, target *ccg.Form, l *lesson) {
	eachRight := func(c *candidate, visit func(*run, int)) {
		for i, d := range c.correct().denotations {
			if (target == nil || c.form == target) && w.isRight(e, d) {
				visit(c.correct(), i)
			}
		}
	}
	all, right := math.Inf(-1), math.Inf(-1)
	for _, c := range w.candidates {
		w.addMargins(e, c, target)
		all = weights.LogAdd(all, weights.LogAdd(logSum(c.all.scores), c.form.Score+c.all.Lost.Score))
		eachRight(c, func(r *run, i int) { right = weights.LogAdd(right, r.scores[i]) })
	}
	if math.IsInf(right, -1) || math.IsInf(all, -1) {
		l.skipped = "no execution in the beam is right"
		return
	}
	l.loss = max(all-right, 0)
	for _, c := range w.candidates {
		for i, score := range c.all.scores {
			c.all.Outcomes[i].Mass = -math.Exp(score - all)
		}
		c.all.Lost.Mass = -math.Exp(c.form.Score + c.all.Lost.Score - all)
		eachRight(c, func(r *run, i int) { r.Outcomes[i].Mass += math.Exp(r.scores[i] - right) })
		if w.backward(c, &c.all, l); c.oracle {
			w.backward(c, &c.right, l)
		}
		w.formGradient(c.form, e.sentence, &l.gradient)
	}
	w.machine.Gradient(&l.gradient)
	w.backwardParsers(target, l)
}

func (w *worker) backward(c *candidate, r *run, l *lesson) {
	size := math.Abs(r.Lost.Mass)
	c.form.Mass += r.Lost.Mass
	for i, outcome := range r.Outcomes {
		if c.form.Mass += outcome.Mass; math.Abs(outcome.Mass) > 1e-12 {
			size += math.Abs(outcome.Mass)
			w.denotationFeatures(c, r.denotations[i], func(f weights.Feature) { l.gradient.Add(f, outcome.Mass) })
		}
	}
	if size > 1e-9 {
		r.Backward(w.machine, &l.gradient)
	}
}
