// Package pipeline joins the stages that a question passes through, and picks the inference engine.
//
//	text      ccg     *ccg.Sentence, then []ccg.Form
//	parses    form    form.List
//	forms     denote  *denote.Distribution, by way of an infer.Engine
//	values    answer  answer.Decision, if there are options
//
// A question goes one way, and a stage knows only the data that it is handed. Each has working memory that it keeps
// from one question to the next, so a Pipeline serves one goroutine at a time and its results last only until its next
// question. A Pool has what a model's pipelines share, and is safe for concurrent use. Training drives the same stages.
package pipeline

import (
	"context"
	"sync"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/denote"
	"github.com/p3-lang/p3/runtime/internal/form"
	"github.com/p3-lang/p3/runtime/internal/ground"
	"github.com/p3-lang/p3/runtime/internal/infer/beam"
	"github.com/p3-lang/p3/runtime/internal/infer/choose"
	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// Pool hands out the pipelines of one model. Its settings, lexicon and inputs must not change once the pool is made.
type Pool struct {
	Params *params.Params
	// Features are the model's denotation features, resolved once.
	Features *denote.Features
	// Members has the words of each family that questions can use.
	Members   func() map[string][]string
	pickers   map[*logic.Const]vm.Part
	kindWords map[*logic.Const]*vm.Lexeme
	idle      sync.Pool
}

// NewPool returns a pool for a model.
func NewPool(p *params.Params) *Pool {
	return &Pool{
		Params:    p,
		Features:  denote.NewFeatures(p.Theory, p.Policy()),
		Members:   sync.OnceValue(p.FamilyWords),
		pickers:   findPickers(p.Theory),
		kindWords: findKindWords(p.Theory),
	}
}

// Get returns a pipeline for the caller alone.
func (pool *Pool) Get() *Pipeline {
	if p, ok := pool.idle.Get().(*Pipeline); ok {
		return p
	}
	return newPipeline(pool)
}

// Put takes a pipeline back. It should not be deferred, since a panic may leave the pipeline in any state.
// One that has done heavy work is let go, or its buffers would stay that large for good.
func (pool *Pool) Put(p *Pipeline) {
	p.forgetEvidence()
	p.memo = memo{}
	if !p.engine.IsHeavy() {
		pool.idle.Put(p)
	}
}

// View scores an environment's instances on their own features.
func (pool *Pool) View(ctx context.Context, env *world.Env, how ground.Viewing) (*ground.View, error) {
	p := pool.Get()
	how.Members = pool.Members()
	view, err := p.Grounding.View(ctx, env, how)
	pool.Put(p)
	return view, err
}

// Pipeline is one goroutine's stages.
type Pipeline struct {
	Params    *params.Params
	Grounding *ground.Grounding
	Parser    *ccg.Parser
	Ranker    *form.Ranker
	Runner    *denote.Runner

	pool   *Pool
	engine *choose.Engine
	// observing says that the forms have evidence in them. logEvidence is its log weight, or else 0.
	observing   bool
	logEvidence float64
	memo        memo
	// given and result are kept only for their memory.
	given  [1]ccg.Form
	result Result
}

func newPipeline(pool *Pool) *Pipeline {
	p := pool.Params
	grounding := ground.New(p.Theory, p.Policy())
	ranking := form.Options{
		Weights:   p.Weights,
		Structure: p.Settings.Share,
		Eager:     !p.Settings.Normalised(),
		Name:      grounding.Machine.Name,
	}
	scoring := denote.Model{Settings: &p.Settings, Weights: p.Weights, Features: pool.Features}
	engine := newEngine(p, grounding)
	return &Pipeline{
		Params:    p,
		Grounding: grounding,
		Parser:    ccg.NewParser(p.Lexicon),
		Ranker:    form.NewRanker(p.Theory, ranking),
		Runner:    denote.NewRunner(scoring, grounding.Machine, engine),
		pool:      pool,
		engine:    engine,
	}
}

// newEngine is the one place that decides how a model infers.
func newEngine(p *params.Params, grounding *ground.Grounding) *choose.Engine {
	return choose.NewEngine(grounding.Machine, beam.Options{Beam: p.Settings.Beam, Merge: p.Settings.Merge})
}

// Denote returns the likeliest value of a form in the open environment. It is null if the form is ill-typed or fails.
func (p *Pipeline) Denote(ctx context.Context, term *logic.Term) (value.Datum, error) {
	f, illTyped := p.Given(term).Form(0)
	if illTyped != nil {
		return value.Datum{}, nil
	}
	return p.Runner.Denote(ctx, f)
}
