package synth

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/english/write"
	"github.com/p3-lang/p3/runtime/internal/ground"
	"github.com/p3-lang/p3/runtime/internal/likely"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// Suggestions are for a person, so they take only the plainest constructions, one kind after another. They are drawn
// in the model's likeliest world, which is quick, and each is then asked as its reader would ask it.

const (
	// nounSteps may go into finding what each noun is true of, kindSteps into drawing each kind of question, and
	// formSteps of those into one form. askSteps may go into asking.
	nounSteps = 500_000
	kindSteps = 80_000
	formSteps = 60_000
	askSteps  = 400_000
	// drafts is how many questions are drawn for each that is wanted.
	drafts = 4
	// A suggestion's answer must have leastChance, and is better from fairChance and from goodChance.
	leastChance = 0.25
	fairChance  = 0.5
	goodChance  = 0.7
	// narrowBeam is enough to tell those apart, and gives up quickly on a question that is hard to answer.
	narrowBeam = 32
	// longestAnswer is how many items make an answer tiresome, and longestQuestion how many bytes a question.
	longestAnswer   = 8
	longestQuestion = 80
)

// Suggester proposes questions for one model. It is safe for concurrent use.
type Suggester struct {
	words  *vocabulary
	writer *write.Writer
	pool   *pipeline.Pool
}

// NewSuggester returns one for the model in pool.
func NewSuggester(pool *pipeline.Pool, writer *write.Writer) *Suggester {
	return &Suggester{words: newVocabulary(pool.Params.Theory), writer: writer, pool: pool}
}

// draft is a question that has yet to be asked. One of the theory's own has no form.
type draft struct {
	text string
	form *logic.Term
	// isLong marks one with a long answer.
	isLong bool
}

// Suggest returns up to count questions that the model can answer about an environment.
func (s *Suggester) Suggest(ctx context.Context, env *world.Env, force []machine.Fact, count int) ([]string, error) {
	stages := s.pool.Get()
	kinds, err := s.draw(ctx, stages, env, force, count)
	c := chooser{ctx: ctx, stages: stages, steps: askSteps, chances: map[string]float64{}, used: map[string]int{}}
	c.query = pipeline.Query{Env: env, Force: force, Beam: narrowBeam, Threads: 1}
	if err == nil {
		c.choose(kinds, count)
	}
	s.pool.Put(stages)
	if len(c.chosen) > 1 {
		slices.SortStableFunc(c.chosen[1:], func(a, b string) int { return len(a) - len(b) })
	}
	return c.chosen, cmp.Or(err, ctx.Err())
}

// draw returns drafts of each kind, the best kind first. The last kind is the theory's own questions.
func (s *Suggester) draw(
	ctx context.Context, stages *pipeline.Pipeline, env *world.Env, force []machine.Fact, count int,
) (kinds [][]draft, err error) {
	assume, err := stages.Grounding.Resolve(env, ground.Assumptions{Forced: force})
	if err != nil {
		return nil, err
	}
	if s.pool.Params.Lexicon.HasGrammar() {
		j := emptyJudge(ctx, stages, env)
		j.allNames() // it opens the environment in its own way
		stages.Grounding.Open(ctx, env, assume)
		j.world, j.steps = likely.Open(stages.Grounding.Machine, 0), nounSteps
		drawing := &sampler{vocabulary: s.words, judge: j, random: randomFor(0, 0), plainNames: true}
		ways := drawing.plainWays()
		for _, way := range ways {
			j.steps = kindSteps
			kinds = append(kinds, s.drafts(drawing, way, drafts*(1+count/len(ways))))
		}
		j.world.Close()
	}
	var own []draft
	for _, question := range s.words.theory.Questions {
		// Some examples are only phrases, or need their options.
		if strings.HasSuffix(question, "?") || !s.pool.Params.Lexicon.HasGrammar() {
			own = append(own, draft{text: question})
		}
	}
	return append(kinds, own), nil
}

func (s *Suggester) drafts(drawing *sampler, way func() *logic.Term, n int) (found []draft) {
	for attempt := 0; attempt < 2*n && len(found) < n && drawing.steps > 0; attempt++ {
		drawing.draws = 0
		form := drawing.worthwhile(way())
		if form == nil || form.Denies() {
			continue
		}
		text, written := s.writer.Reading(form)
		isOld := slices.ContainsFunc(found, func(d draft) bool { return d.text == text })
		if written && !isOld && len(text) <= longestQuestion {
			found = append(found, draft{text: text, form: form, isLong: len(drawing.run(form).Items) > longestAnswer})
		}
	}
	return found
}

// plainWays lists the kinds of question that people ask first.
func (s *sampler) plainWays() []func() *logic.Term {
	all := s.subjects()
	main := s.mainRelation()
	// related draws all that have the main relation to a named entity, one way round or the other.
	related := func(way int) *logic.Term {
		if main == nil {
			return nil
		}
		return retry(func() *logic.Term { return s.inhabited(s.build("lambda r, a: r(a)", main[way], s.name(all))) })
	}
	ifNamed := func(named, other func() *logic.Term) func() *logic.Term {
		if s.hasNames() && main != nil {
			return named
		}
		return other
	}
	narrowed := func() *logic.Term { return s.narrow(s.noun(all), 0) }
	count := func(set *logic.Term) *logic.Term { return s.build("lambda f: count(f)", set) }
	return []func() *logic.Term{
		ifNamed(func() *logic.Term { return related(0) }, narrowed),
		func() *logic.Term { return s.plainConsequence(all) },
		func() *logic.Term { return count(s.noun(all)) },
		func() *logic.Term { return s.noun(all) },
		func() *logic.Term {
			kind := s.noun(all)
			return s.build("lambda most, f, key: most(f, key)", s.superlatives()[0], kind, s.varying(s.measures, kind))
		},
		ifNamed(func() *logic.Term {
			set := related(0)
			return s.build("lambda f, a: f(a)", set, s.name(s.members(set)))
		}, func() *logic.Term { return s.build("lambda f: exists(f)", narrowed()) }),
		ifNamed(func() *logic.Term { return related(1) }, func() *logic.Term { return count(narrowed()) }),
		func() *logic.Term { return s.valueOf(slices.Concat(s.measures, s.attributes), 0) },
		func() *logic.Term {
			if len(s.explained) == 0 {
				return nil
			}
			return s.why()
		},
		narrowed,
	}
}

// mainRelation returns the most prominent one both ways round, or nil.
func (s *sampler) mainRelation() (both []*logic.Term) {
	most := 0
	uses := map[uint64]int{}
	for i := 0; i < len(s.relations); i += 2 {
		r := s.relations[i]
		if uses[r.Hash]++; uses[r.Hash] > most {
			most, both = uses[r.Hash], s.relations[i:i+2]
		}
	}
	return both
}

// plainConsequence draws "what happens to b if a changes?"
func (s *sampler) plainConsequence(all crowd) *logic.Term {
	cause := s.part(vm.PartCause, s.parts[vm.PartDirectCause])
	if cause == nil || len(s.changes) == 0 {
		return nil
	}
	event := s.premise(cause)
	affected := s.members(s.build("lambda cause, e, f, x: cause(e, f(x))", cause, event, s.changes[0]))
	return s.build("lambda cause, e, a, f: cause(e, f(a))", cause, event, s.name(affected.within(all)))
}

// inWorld is a form's verdict in the judge's one world.
func (j *judge) inWorld(form *logic.Term) verdict {
	f, err := j.stages.Given(form).Form(0)
	if err != nil {
		return verdict{}
	}
	allowed := min(j.steps, formSteps)
	j.world.Left = allowed
	outcome, ok := j.world.Run(likely.Trial{Program: f.Program})
	j.steps -= allowed - j.world.Left
	if !ok {
		return verdict{}
	}
	return verdict{Datum: j.stages.Grounding.Machine.Describe(outcome.Value, f.Program.Type)}
}

// chooser asks drafts, and keeps those that are answered well.
type chooser struct {
	ctx    context.Context
	stages *pipeline.Pipeline
	query  pipeline.Query
	steps  int
	chosen []string
	// chances has the probability of the answer to each question that has been asked.
	chances map[string]float64
	// used counts the names and words in the chosen forms.
	used map[string]int
}

// choose takes one of each kind in turn. Once no kind has a confident answer left, it settles for less.
func (c *chooser) choose(kinds [][]draft, count int) {
	for _, least := range []float64{fairChance, leastChance} {
		for before := -1; before < len(c.chosen); {
			before = len(c.chosen)
			for _, kind := range kinds {
				if len(c.chosen) < count && !c.chooseAmong(kind, goodChance) {
					c.chooseAmong(kind, least)
				}
			}
		}
	}
}

// chooseAmong prefers a short answer, then names and words that are new, then a short question.
func (c *chooser) chooseAmong(kind []draft, least float64) (found bool) {
	cost := func(d draft) int {
		cost := len(d.text)
		for _, part := range partsOf(d.form) {
			cost += c.used[part] * longestQuestion / 4
		}
		if d.isLong {
			cost += longestQuestion
		}
		return cost
	}
	slices.SortStableFunc(kind, func(a, b draft) int { return cost(a) - cost(b) })
	for _, d := range kind {
		if !slices.Contains(c.chosen, d.text) && c.chance(d) >= least {
			c.chosen = append(c.chosen, d.text)
			for _, part := range partsOf(d.form) {
				c.used[part]++
			}
			return true
		}
	}
	return false
}

// partsOf lists a form's texts, and the theory's words in it but those that find a name. The form may be nil.
func partsOf(form *logic.Term) (parts []string) {
	if form == nil {
		return nil
	}
	form.Walk(func(t *logic.Term) bool {
		if t.Literal == logic.String {
			parts = append(parts, t.Text)
		} else if t.Shape == logic.ShapeCall && !t.Const.Builtin && !isName(t) {
			parts = append(parts, t.Const.Name+" "+t.Text)
		}
		return true
	})
	return parts
}

// chance is 0 for a question that is not understood as it was meant, or has an empty answer.
func (c *chooser) chance(d draft) float64 {
	if chance, asked := c.chances[d.text]; asked || c.steps <= 0 {
		return chance
	}
	c.chances[d.text] = 0
	c.query.Text = d.text
	result, err := c.stages.Ask(c.ctx, c.query)
	if err != nil {
		c.steps = 0
		return 0
	}
	for i := range result.Denotations.Forms {
		c.steps -= result.Denotations.Forms[i].Work.Steps
	}
	if result.Reason != "" || result.Denotations.Best == nil || len(result.Repairs) > 0 {
		return 0
	}
	answer, chance := result.Denotations.At(0)
	isEmpty := answer.Sort == value.SortNull || answer.IsCollection() && len(answer.Items) == 0
	if isEmpty || d.form != nil && !d.form.Equal(result.Denotations.Best.Form.Program.Form) {
		return 0
	}
	c.chances[d.text] = chance
	return chance
}
