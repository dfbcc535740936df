package train

import (
	"context"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/form"
	"github.com/p3-lang/p3/runtime/internal/ground"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/limit"
)

// lesson is what one task teaches.
type lesson struct {
	gradient weights.Gradient
	// offsets says where the gradient's weights are.
	offsets []int
	loss    float64
	// skipped says why there is no gradient.
	skipped string
	err     error
}

// student draws lessons on one thread.
type student struct {
	stages *pipeline.Pipeline
	// guided parses toward a labelled form. It is a second parser, since both charts are needed for the gradient.
	guided *ccg.Parser
	search searcher
	assume ground.Assumptions
	// givenForm says that labelled forms take the place of the parser.
	givenForm bool
	// margin is what a wrong item costs, or 0 unless the objective is max-margin.
	margin float64
}

func newStudent(stages *pipeline.Pipeline) *student {
	model := stages.Params
	s := &model.Settings
	return &student{
		stages: stages,
		guided: ccg.NewParser(model.Lexicon),
		search: searcher{runner: stages.Runner, settings: s, oracle: oracle{stages: stages}},
		assume: ground.Assumptions{
			SeeLabels:   seesLabels(s),
			GivenLabels: model.Baseline.Apart && seesLabels(s) || givenEnvironment(s),
		},
		givenForm: givenForm(s),
		margin:    model.Baseline.Margin,
	}
}

// reading is what the parser makes of an example.
type reading struct {
	// sentence is nil if the form was given.
	sentence *ccg.Sentence
	forms    form.List
	// target is the labelled form, if it is given or the lexicon can derive it. Only it can then be right.
	target *ccg.Form
	// isGuided says that the target is the guided parser's.
	isGuided bool
}

// isTarget compares forms, since the two parsers each have their own parse of the target.
func (r reading) isTarget(parse *ccg.Form) bool {
	return r.target != nil && parse.Term.Hash == r.target.Term.Hash
}

// study computes the gradient of the log probability of a right execution, or says why there is none.
func (s *student) study(ctx context.Context, e *example, l *lesson) error {
	if !e.isLabelled() {
		l.skipped = "it has no label that training may use"
		return nil
	}
	s.stages.Grounding.Open(ctx, e.Env, s.assume)
	r, err := s.read(ctx, e)
	if err != nil {
		return err
	}
	hasLabels := s.assume.SeeLabels && e.Env.Labelled()
	switch {
	case r.target == nil && s.givenForm:
		l.skipped = "it has no logical form to take as given"
	case r.target == nil && !e.hasOutcome():
		l.skipped = "the lexicon cannot derive its logical form"
	case r.target == nil && len(r.forms.Parses) == 0:
		l.skipped = "no parse"
	case !e.hasOutcome() && !hasLabels:
		s.parserGradient(r, l) // every execution of the target is right, so they have nothing to teach
	default:
		return s.studyExecutions(ctx, e, r, hasLabels && !s.assume.GivenLabels, l)
	}
	return nil
}

// studyExecutions runs the forms, and skips a question that is too costly.
// If byLabels, a right execution must also agree with the environment's labels.
func (s *student) studyExecutions(ctx context.Context, e *example, r reading, byLabels bool, l *lesson) error {
	s.search.begin(e, byLabels)
	if r.target != nil {
		target, err := s.stages.Ranker.Compile(r.target)
		if err != nil {
			return err
		}
		if err := s.search.runTarget(ctx, target); err != nil {
			return l.skipIfCostly(err)
		}
	}
	if err := s.search.runRest(ctx, r); err != nil {
		return l.skipIfCostly(err)
	}
	s.jointGradient(r, l)
	return nil
}

// skipIfCostly makes a limit the reason to skip a question, and returns any other error.
func (l *lesson) skipIfCostly(err error) error {
	if !limit.Exceeded(err) {
		return err
	}
	l.skipped = err.Error()
	return nil
}

// read parses an example at the present weights. Its words are looked up only in the first epoch.
func (s *student) read(ctx context.Context, e *example) (reading, error) {
	if s.givenForm {
		if e.Form == nil {
			return reading{}, nil
		}
		return reading{target: &s.stages.Given(e.Form).Parses[0]}, nil
	}
	forms, err := s.parse(ctx, e)
	if err != nil {
		return reading{}, err
	}
	r := reading{sentence: e.sentence, forms: forms}
	if e.form != nil {
		r.target, r.isGuided, err = s.derive(ctx, e, forms)
	}
	return r, err
}

// parse returns an example's forms. The first time, it gives the example its strict sentence if that has the labelled
// form, or with no such label has any. Otherwise, and for a question with options, it gives the loose one.
func (s *student) parse(ctx context.Context, e *example) (forms form.List, err error) {
	model := s.stages.Params
	if e.sentence == nil && model.Settings.Decline && model.Lexicon.HasGrammar() && e.Answer == nil {
		if err := s.lookUp(e, true); err != nil {
			return forms, err
		}
		forms, err = s.forms(ctx, e)
		fits := func(parse ccg.Form) bool { return e.form == nil || parse.Term.Equal(e.form) }
		if err != nil || slices.ContainsFunc(forms.Parses, fits) {
			return forms, err
		}
		e.sentence = nil
	}
	if e.sentence == nil {
		if err := s.lookUp(e, false); err != nil {
			return forms, err
		}
	}
	return s.forms(ctx, e)
}

// lookUp gives an example a sentence, with empty memos if it is worth having any.
func (s *student) lookUp(e *example, strict bool) (err error) {
	e.sentence, err = s.stages.Sentence(e.text, strict)
	if e.allowance != nil {
		e.memo, e.guidedMemo = e.allowance.NewMemo(), e.allowance.NewMemo()
	}
	return err
}

func (s *student) forms(ctx context.Context, e *example) (form.List, error) {
	options := s.stages.ParseOptions()
	options.Memo = e.memo
	parses, err := s.stages.Parser.Parse(ctx, e.sentence, options)
	return s.stages.Ranker.Rank(parses, e.sentence), err
}

// guidedEffort multiplies the beam when parsing toward a labelled form.
const guidedEffort = 2

// derive returns the parse of an example's labelled form, or nil if neither parser finds one.
func (s *student) derive(ctx context.Context, e *example, unguided form.List) (_ *ccg.Form, isGuided bool, _ error) {
	i := slices.IndexFunc(unguided.Parses, func(parse ccg.Form) bool { return parse.Term.Equal(e.form) })
	if i >= 0 && e.sentence.Strict {
		return &unguided.Parses[i], false, nil // a strict sentence has few parses, so the beam has all that matter
	}
	options := s.stages.ParseOptions()
	options.Target = e.form
	options.Memo = e.guidedMemo
	options.Beam *= guidedEffort
	parses, err := s.guided.Parse(ctx, e.sentence, options)
	if err != nil {
		return nil, false, err
	}
	if len(parses) > 0 {
		return &s.stages.Ranker.Rank(parses, e.sentence).Parses[0], true, nil
	}
	if i < 0 {
		return nil, false, nil
	}
	return &unguided.Parses[i], false, nil
}
