// Package form turns a question's parses into ranked, typed and compiled logical forms.
//
// A parse's score comes from its words and rules. Ranking adds the score of the form's own structure, and sorts again.
// Few of a question's forms ever run, so each is type-checked and compiled only when it is asked for. Neither a form's
// program nor its features depend on the weights or the environment, so both are kept from one question to the next,
// in caches of bounded size.
package form

import (
	"cmp"
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
)

// Form is a well-typed logical form of a question, ready to run.
type Form struct {
	// Parse has its score. It belongs to the parser, and is valid until that next parses.
	Parse *ccg.Form
	*Compiled
}

// Compiled is all about a form that no environment or weight changes.
type Compiled struct {
	Program *program.Program
	// TypeName names the type of its value, for features.
	TypeName *weights.Name
	// Pairings has the half of a (function, entity) pair that the form fixes: the functions that it filters entities
	// by, or the one name that it asks about. Its value supplies the other half.
	Pairings []*weights.Name
}

// List is a question's forms, best first.
type List struct {
	// Parses includes those that will prove ill-typed.
	Parses []ccg.Form
	ranker *Ranker
}

// Form compiles the parse with this rank. An error says why it is ill-typed.
func (l List) Form(rank int) (Form, error) { return l.ranker.Compile(&l.Parses[rank]) }

// Options say how forms are scored and compiled.
type Options struct {
	Weights *weights.Table
	// Structure switches on the features of a form's structure.
	Structure bool
	// Eager makes connectives and quantifiers evaluate every operand.
	Eager bool
	// Name is weights.NewName, or a cache of it.
	Name func(text string) *weights.Name
}

// Ranker ranks and compiles forms. It is not safe for concurrent use.
type Ranker struct {
	theory  *machine.Theory
	options Options
	// compiled and structures are by a form's hash.
	compiled   map[formKey]compilation
	structures map[uint64][]weights.Feature
	walker     walker
	// terms counts those in the compiled forms.
	terms int
	// evidence goes into each form that is compiled. evidenceHash sets those forms apart in the cache.
	evidence     []*logic.Term
	evidenceHash uint64
}

// formKey has the hashes of a form and of its evidence.
type formKey struct{ form, evidence uint64 }

// compilation keeps an error too, since the parser proposes the same ill-typed forms again and again.
type compilation struct {
	*Compiled
	err error
}

// A cache is emptied when it is full, which keeps a long-lived ranker's memory flat however large the forms are.
const (
	maxForms = 1 << 14
	maxTerms = 1 << 18
)

// NewRanker returns a ranker for a theory's forms.
func NewRanker(theory *machine.Theory, options Options) *Ranker {
	return &Ranker{
		theory:     theory,
		options:    options,
		compiled:   map[formKey]compilation{},
		structures: map[uint64][]weights.Feature{},
		walker:     walker{name: options.Name, constants: map[ccg.Symbol]*constant{}},
	}
}

// Rank adds the forms' own scores to their parses', and sorts them in place.
// Forms that were given, and so have no sentence, stay as they are.
func (r *Ranker) Rank(parses []ccg.Form, sentence *ccg.Sentence) List {
	if r.options.Structure && sentence != nil {
		for i := range parses {
			parse := &parses[i]
			r.eachFeature(parse.Term, sentence, func(f weights.Feature) { parse.Score += r.options.Weights.Weight(f) })
		}
		slices.SortStableFunc(parses, func(a, b ccg.Form) int { return cmp.Compare(b.Score, a.Score) })
	}
	return List{Parses: parses, ranker: r}
}

// Backward adds to gradient the features that Rank scored, in proportion to the parse's Mass.
func (r *Ranker) Backward(parse *ccg.Form, sentence *ccg.Sentence, gradient *weights.Gradient) {
	const negligibleMass = 1e-12
	if r.options.Structure && sentence != nil && math.Abs(parse.Mass) > negligibleMass {
		r.eachFeature(parse.Term, sentence, func(f weights.Feature) { gradient.Add(f, parse.Mass) })
	}
}

// Observe makes the forms that are compiled from now on fail where any of the evidence is false.
func (r *Ranker) Observe(evidence []*logic.Term) {
	r.evidence = slices.Clone(evidence)
	r.evidenceHash = 0
	if len(evidence) > 0 {
		r.evidenceHash = logic.ListOf(evidence...).Hash
	}
}

// Compile type-checks and compiles a parse's form.
func (r *Ranker) Compile(parse *ccg.Form) (Form, error) {
	term := parse.Term
	key := formKey{form: term.Hash, evidence: r.evidenceHash}
	known, ok := r.compiled[key]
	if !ok {
		r.terms += int(term.Size)
		for _, test := range r.evidence {
			r.terms += int(test.Size)
		}
		if len(r.compiled) >= maxForms || r.terms > maxTerms {
			clear(r.compiled)
			r.terms = 0
		}
		known.Compiled, known.err = r.compile(term)
		r.compiled[key] = known
	}
	return Form{Parse: parse, Compiled: known.Compiled}, known.err
}

func (r *Ranker) compile(term *logic.Term) (*Compiled, error) {
	p, err := program.Compile(r.theory, term, r.options.Eager, r.evidence...)
	if err != nil {
		return nil, err
	}
	return &Compiled{Program: p, TypeName: r.options.Name(p.Type.String()), Pairings: r.pairings(term)}, nil
}
