package train

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/ground"
	"github.com/p3-lang/p3/runtime/internal/pal"
	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// proposeAll finds, for lexicon learning, the forms that each question may mean, and leaves out those with none.
// It also returns every question's sentence. The model's lexicon must have only names.
func proposeAll(
	ctx context.Context, model *params.Params, m *material, threads *parallel.Pool,
) ([]pal.Example, []*ccg.Sentence, error) {
	pool := pipeline.NewPool(model)
	members := familyMembers(model.Theory, m.labelledEnvs)
	proposers := make([]proposer, threads.Threads())
	for i := range proposers {
		proposers[i] = proposer{stages: pool.Get(), members: members, enumerators: map[string]*pal.Enumerator{}}
	}
	examples := make([]pal.Example, len(m.examples))
	sentences := make([]*ccg.Sentence, len(m.examples))
	err := threads.Each(len(examples), func(thread, i int) (err error) {
		examples[i], sentences[i], err = proposers[thread].propose(ctx, m.examples[i])
		if err != nil {
			return fmt.Errorf("%s: %w", m.examples[i].Place, err)
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, nil, err
	}
	return slices.DeleteFunc(examples, func(e pal.Example) bool { return len(e.Forms) == 0 }), sentences, nil
}

// familyMembers lists the labelled words of each family, by their singular.
func familyMembers(theory *machine.Theory, envs []*world.Env) map[string][]ccg.Symbol {
	members := map[string][]ccg.Symbol{}
	for p, relation := range theory.Schema.Predicates {
		if !relation.Family {
			continue
		}
		family := theory.Signature.Lookup(relation.Name)
		for _, word := range labelledWords(envs, p) {
			singular := text.Singular(word)
			members[singular] = append(members[singular], ccg.Symbol{Const: family, Word: word})
		}
	}
	return members
}

// proposer finds the forms that a question may mean, on one thread.
type proposer struct {
	stages  *pipeline.Pipeline
	members map[string][]ccg.Symbol
	// enumerators are by the types of the names and the families' members that they build from.
	enumerators map[string]*pal.Enumerator
	// values has what each form denotes in the open environment, which the next question often shares.
	open   *world.Env
	values map[uint64]value.Datum
}

// The search for forms that give the right answer goes by size. With a few
// options many forms are right by accident, so it stops soon, and prefers small ones.
const (
	maxFormSize   = 5
	maxNames      = 2
	enoughForms   = 12
	maxCandidates = 40
	maxTrials     = 3000
	sizeCost      = 1.0
)

// These bound a proposer's caches.
const (
	maxValues      = 16 * maxTrials
	maxEnumerators = 16
)

// propose takes a question's labelled form if training may see it, and otherwise searches for some.
func (p *proposer) propose(ctx context.Context, e *example) (pal.Example, *ccg.Sentence, error) {
	model := p.stages.Params
	if p.open != e.Env || len(p.values) > maxValues {
		p.stages.Grounding.Open(ctx, e.Env, ground.Assumptions{GivenLabels: true})
		p.open = e.Env
		p.values = map[uint64]value.Datum{}
	}
	// Most words are not in this lexicon, so none is taken for a misspelling.
	sentence, err := model.Lexicon.Sentence(e.text, p.stages.Grounding.Machine, false)
	if err != nil {
		return pal.Example{}, nil, err
	}
	proposal := pal.Example{Tokens: sentence.Tokens, Anchors: anchors(sentence)}
	// Untrained predicates say nothing, so forms can be tried only where labels stand in for them.
	canTry := len(model.Theory.Predicates) == 0 || seesLabels(&model.Settings) && e.Env.Labelled()
	switch {
	case e.form != nil:
		proposal.Forms = []pal.Form{{Term: e.form, Weight: 1}}
	case e.hasOutcome() && canTry:
		proposal.Forms = p.enumerate(ctx, e, proposal)
	}
	return proposal, sentence, nil
}

// anchors lists the names in a sentence, the surest and then the longest first.
func anchors(sentence *ccg.Sentence) []pal.Anchor {
	matches := slices.SortedStableFunc(slices.Values(sentence.Matches), func(a, b ccg.Match) int {
		return cmp.Or(cmp.Compare(b.Weight, a.Weight), cmp.Compare(b.End-b.Start, a.End-a.Start))
	})
	var found []pal.Anchor
	for _, match := range matches {
		if typ, ok := nameType(match); ok {
			found = append(found, pal.Anchor{Start: match.Start, End: match.End, Term: match.Meaning, Type: typ})
		}
	}
	return found
}

// enumerate tries forms, smallest first, and keeps those whose value the example accepts.
func (p *proposer) enumerate(ctx context.Context, e *example, proposal pal.Example) []pal.Form {
	var names []*logic.Term
	var types []*logic.Type
	for _, anchor := range proposal.Anchors {
		if len(names) < maxNames && !slices.ContainsFunc(names, anchor.Term.Equal) {
			names = append(names, anchor.Term)
			types = append(types, anchor.Type)
		}
	}
	enumerator := p.enumerator(proposal.Tokens, types)
	var forms []pal.Form
	trials := 0
	for size := 1; size <= maxFormSize && trials < maxTrials; size++ {
		triedAllNames := size > 1+len(names)
		if len(forms) >= enoughForms && triedAllNames {
			break
		}
		for _, term := range enumerator.Forms(size, names) {
			trials++
			if len(forms) >= maxCandidates || trials > maxTrials {
				break
			}
			d := p.valueOf(ctx, term)
			if d.Sort != value.SortNull && e.accepts(d) {
				forms = append(forms, pal.Form{Term: term, Weight: math.Exp(-sizeCost * float64(size))})
			}
		}
	}
	return forms
}

// enumerator returns one for the families' words among tokens, and for names of these types.
func (p *proposer) enumerator(tokens []string, types []*logic.Type) *pal.Enumerator {
	var members []ccg.Symbol
	for i, token := range tokens {
		if !slices.Contains(tokens[:i], token) {
			members = append(members, p.members[text.Singular(token)]...)
		}
	}
	key := fmt.Sprint(types, members)
	if p.enumerators[key] == nil {
		if len(p.enumerators) > maxEnumerators {
			clear(p.enumerators)
		}
		p.enumerators[key] = pal.NewEnumerator(p.stages.Params.Theory.Signature, members, types)
	}
	return p.enumerators[key]
}

func (p *proposer) valueOf(ctx context.Context, term *logic.Term) value.Datum {
	d, known := p.values[term.Hash]
	if !known {
		d, _ = p.stages.Denote(ctx, term) // a form that faults, as one that divides by zero does, is just no candidate
		p.values[term.Hash] = d
	}
	return d
}
