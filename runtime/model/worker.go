package model

import (
	"context"
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/answer"
	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/infer/beam"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// worker holds the memory with which one goroutine handles one question after another.
type worker struct {
	*Model
	ctx      context.Context
	machine  *vm.Machine
	searcher *beam.Searcher
	policy   vm.Policy
	// guided parses toward a labelled form.
	parser, guided   *ccg.Parser
	forms            map[uint64]*compiled
	denotationGroups []*weights.Name
	structures       map[uint64][]weights.Feature

	candidates  []*candidate
	spare       []*candidate
	seen        value.Table // numbers the denotations of a question
	denotations []denotation
	options     *answer.Options
	opened      *world.Env
	// unsearched is the weight of the forms that were too costly to run, relative to those that ran.
	unsearched float64
	// items counts those in the question's large denotations, and terms those in the forms that are kept.
	items, terms int
}

// compiled is all about a form that no environment or weight changes.
type compiled struct {
	*program.Program
	err      error
	typeName *weights.Name
	pairings []*weights.Name
}

// candidate is a form that ran.
type candidate struct {
	*compiled
	form *ccg.Form
	// all has every execution that the search kept, and right those that the oracle's search did.
	all, right run
	oracle     bool
	// settled has the fixed instances that it read, if the answer is to be explained.
	settled []int
}

// run is a search's result, with each outcome's denotation and its whole log weight.
type run struct {
	beam.Result
	denotations []int
	scores      []float64
}

// denotation is a distinct value of a question's forms.
type denotation struct {
	word      value.Word
	typ       *logic.Type
	datum     value.Datum
	described bool
	// verdict caches whether it is right: 1, -1, or 0 for not known yet.
	verdict int
	chance  float64
}

func (m *Model) worker(ctx context.Context) *worker {
	w, ok := m.workers.Get().(*worker)
	if !ok {
		w = &worker{
			Model: m, machine: vm.New(m.Theory), parser: ccg.NewParser(m.Lexicon), guided: ccg.NewParser(m.Lexicon),
			forms: map[uint64]*compiled{}, structures: map[uint64][]weights.Feature{},
		}
		w.searcher = beam.New(w.machine)
		for _, f := range m.Theory.Denotation {
			w.denotationGroups = append(w.denotationGroups, weights.NewName("denotation "+f.Name))
		}
	}
	w.ctx = ctx
	w.policy = vm.Policy{
		Weights: m.Weights, Inputs: m.inputs, Normalise: m.Settings.Normalised(), Certain: m.Settings.Certain, Without: m.Settings.Without,
		EagerBodies: m.Settings.EagerBodies,
	}
	return w
}

func (w *worker) release() { w.workers.Put(w) }

// open begins a question.
func (w *worker) open(env *world.Env) {
	w.opened = env
	w.machine.Open(w.ctx, env, &w.policy)
	w.forget()
}

// forget drops the forms that have run, and keeps the scores of instances.
func (w *worker) forget() {
	w.seen.Reset()
	w.unsearched, w.items = 0, 0
	w.spare, w.candidates, w.denotations, w.options = append(w.spare, w.candidates...), w.candidates[:0], w.denotations[:0], nil
}

// maxForms keeps a long-lived worker's memory flat.
const maxForms = 1 << 14

// maxTerms does so however large the forms are.
const maxTerms = 1 << 18

func (w *worker) compile(form *logic.Term) *compiled {
	if c := w.forms[form.Hash]; c != nil {
		return c
	}
	if w.terms += int(form.Size); len(w.forms) >= maxForms || w.terms > maxTerms {
		clear(w.forms)
		w.terms = 0
	}
	c := &compiled{}
	if c.Program, c.err = program.Compile(w.Theory, form, !w.Settings.Normalised()); c.err == nil {
		c.typeName, c.pairings = w.machine.Name(c.Type.String()), w.pairingsOf(form)
	}
	w.forms[form.Hash] = c
	return c
}

func (w *worker) parseOptions() ccg.Options {
	s := &w.Settings
	return ccg.Options{Weights: w.Weights, Beam: s.ParseBeam, Composition: s.Composition, SkipCost: s.SkipCost, Share: s.Share}
}

func (w *worker) parse(sentence *ccg.Sentence) ([]ccg.Form, error) {
	forms, err := w.parser.Parse(w.ctx, sentence, w.parseOptions())
	w.rerank(forms, sentence)
	return forms, err
}

func (w *worker) searchOptions() beam.Options {
	return beam.Options{Beam: w.Settings.Beam, Merge: w.Settings.Merge}
}

// begin adds a candidate for a form, unless the form is ill-typed.
func (w *worker) begin(form *ccg.Form) *candidate {
	compiled := w.compile(form.Term)
	if compiled.err != nil {
		return nil
	}
	c := &candidate{}
	if n := len(w.spare); n > 0 {
		c, w.spare = w.spare[n-1], w.spare[:n-1]
	}
	c.compiled, c.form, c.oracle = compiled, form, false
	w.candidates = append(w.candidates, c)
	w.searcher.Load(c.Program)
	return c
}

// abandon drops the latest candidate.
func (w *worker) abandon() {
	n := len(w.candidates) - 1
	w.spare, w.candidates = append(w.spare, w.candidates[n]), w.candidates[:n]
}

// search runs the latest candidate, and adds the form's and the denotations' scores to its outcomes'.
func (w *worker) search(c *candidate, options beam.Options, into *run) error {
	if err := w.searcher.Run(w.ctx, options, &into.Result); err != nil {
		return err
	}
	if err := w.checkSizes(c, into.Outcomes); err != nil {
		return err
	}
	into.denotations, into.scores = into.denotations[:0], into.scores[:0]
	for _, outcome := range into.Outcomes {
		i, added := w.seen.Intern([]value.Word{value.Word(c.typeName.Hash), outcome.Value})
		if added {
			w.denotations = append(w.denotations, denotation{word: outcome.Value, typ: c.Type})
		}
		score := c.form.Score + outcome.Score
		w.denotationFeatures(c, i, func(f weights.Feature) { score += w.Weights.Weight(f) })
		into.denotations, into.scores = append(into.denotations, i), append(into.scores, score)
	}
	return nil
}

// smallItems is the size up to which denotations are bounded by their number alone.
const smallItems = 200

// checkSizes refuses values that would take too much memory to describe.
func (w *worker) checkSizes(c *candidate, outcomes []beam.Outcome) error {
	total := w.items
	for _, outcome := range outcomes {
		if items := w.machine.Weigh(outcome.Value, c.Type, limit.Items.Max); items > smallItems {
			total += items
		}
		if total > limit.Items.Max {
			return limit.Items
		}
	}
	w.items = total
	return nil
}

func (w *worker) describe(i int) value.Datum {
	d := &w.denotations[i]
	if !d.described {
		d.datum, d.described = w.machine.Describe(d.word, d.typ), true
	}
	return d.datum
}

// shortlist decides which of a parser's forms to run.
type shortlist struct {
	*worker
	counted int
	// best is the greatest log weight of a form that has run.
	best float64
}

func (w *worker) shortlist() shortlist { return shortlist{w, 0, math.Inf(-1)} }

func (s *shortlist) wants(form *ccg.Form) bool {
	return s.counted < s.Settings.Forms && (s.Settings.FormMargin == 0 || form.Score >= s.best-s.Settings.FormMargin)
}

// options spend less of the beam on a form that matters less.
func (s *shortlist) options(form *ccg.Form) beam.Options {
	options := s.searchOptions()
	if s.Settings.FormMargin > 0 && form.Score < s.best {
		options.Spare = 1 - math.Exp(form.Score-s.best)
	}
	return options
}

func (s *shortlist) ran(c *candidate) {
	if !s.Settings.SkipCertain || c.Form.Effect != 0 {
		s.counted++
	}
	if len(c.all.Outcomes) > 0 {
		s.best = max(s.best, c.form.Score+weights.LogAdd(c.all.LogMass, c.all.Lost.Score))
	}
}

func checkOptions(options []string) error {
	for _, option := range options {
		if len(option) > limit.Words.Max { // a word has at least a byte
			if err := limit.Words.Check(len(text.Tokens(option))); err != nil {
				return err
			}
		}
	}
	return limit.Options.Check(len(options))
}

func logSum(scores []float64) float64 {
	if len(scores) == 0 {
		return math.Inf(-1)
	}
	best, sum := slices.Max(scores), 0.0
	if math.IsInf(best, -1) {
		return best
	}
	for _, score := range scores {
		sum += math.Exp(score - best)
	}
	return best + math.Log(sum)
}

func rounded(x float64) float64 { return math.Round(x*1000) / 1000 }
