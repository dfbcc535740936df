package model

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/pal"
	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// isName reports whether an entry only names something, as texas := NP : state('texas') does.
func isName(form *logic.Term) bool {
	return form.Literal == logic.String || form.Shape == logic.ShapeCall && len(form.Args) == 1 && form.Args[0].Literal == logic.String
}

// learnedHandicap is taken from a learned entry's weight when written ones compete with it.
const learnedHandicap = 1.0

// learnLexicon adds learned entries, if the settings call for them. Written names are always kept.
func (t *trainer) learnLexicon(ctx context.Context) error {
	written := slices.ContainsFunc(t.Lexicon.Entries, func(e *ccg.Entry) bool { return !isName(e.Form) })
	if source := t.Settings.Lexicon; source == "written" || source == "auto" && written || len(t.examples) == 0 || slices.Contains(t.Settings.Given, "logical-form") {
		return nil
	}
	names := t.Lexicon.Only(func(e *ccg.Entry) bool { return isName(e.Form) })
	examples, categories, err := t.lexiconExamples(ctx, names)
	if err != nil {
		return err
	}
	entries, err := pal.Learn(ctx, examples, categories, t.Threads)
	if err != nil {
		return err
	}
	if written = written && t.Settings.Lexicon != "learned"; !written {
		t.Lexicon = names
	}
	if len(entries) == 0 && !written {
		return fmt.Errorf("%w: there is no lexicon, and none can be learned: that needs questions with logical forms, "+
			"or with answers and labelled environments, among what --supervision %s lets training see",
			errNothingToLearn, t.Settings.Supervision)
	}
	before := len(t.Lexicon.Entries)
	for _, e := range entries {
		// Factoring can pair a lexeme with a template that its types only seem to fit. The lexicon refuses those.
		_ = t.Lexicon.Add([]string{e.Word}, e.Category, e.Form, e.Weight-learnedHandicap*float64(count(written)))
	}
	t.Summary.LearnedEntries = len(t.Lexicon.Entries) - before
	t.report(Progress{Stage: fmt.Sprintf("learned %d lexicon entries from %d questions", t.Summary.LearnedEntries, len(examples))})
	return nil
}

var usualCategories = []logic.Field{
	{Name: "NP", Type: logic.Entity}, {Name: "N", Type: logic.Func(logic.Entity, logic.Bool)}, {Name: "S", Type: logic.Bool}, {Name: "Num", Type: logic.Float},
}

// lexiconExamples finds each question's names and candidate forms, and the category of each type.
func (t *trainer) lexiconExamples(ctx context.Context, names *ccg.Lexicon) ([]pal.Example, map[string]string, error) {
	scout := &Model{Theory: t.Theory, Settings: t.Settings, Lexicon: names, Weights: t.Weights, inputs: t.inputs, baseline: t.baseline}
	proposers := make([]proposer, t.Threads)
	for i := range proposers {
		proposers[i] = proposer{worker: scout.worker(ctx), enumerators: map[string]*pal.Enumerator{}, members: t.familyMembers(), seesLabels: t.seesLabels()}
		proposers[i].policy.Given = true
	}
	examples, sentences := make([]pal.Example, len(t.examples)), make([]*ccg.Sentence, len(t.examples))
	err := parallel.Each(t.Threads, len(examples), func(thread, i int) (err error) {
		if sentences[i], examples[i], err = proposers[thread].propose(t.examples[i]); err != nil {
			return fmt.Errorf("%s: %w", t.examples[i].Place, err)
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, nil, err
	}
	categories := map[string]string{}
	for _, declared := range slices.Backward(t.Theory.Language.Categories) {
		categories[declared.Type.Loose().String()] = declared.Name
	}
	for _, usual := range usualCategories {
		if typ := usual.Type.String(); categories[typ] == "" && !slices.ContainsFunc(t.Theory.Language.Categories, func(f logic.Field) bool { return f.Name == usual.Name }) {
			categories[typ] = usual.Name
		}
	}
	for _, sentence := range sentences {
		for _, m := range sentence.Matches {
			if typ := looseType(m.Meaning); m.Category.Slash == 0 && typ.Kind != logic.KindFunc {
				categories[typ.String()] = m.Category.String()
			}
		}
	}
	return slices.DeleteFunc(examples, func(e pal.Example) bool { return len(e.Forms) == 0 }), categories, nil
}

func looseType(form *logic.Term) *logic.Type {
	t := logic.Unknown()
	_, _ = logic.Fragment(form, t) // the lexicon has checked the form
	return t.Settle()
}

// familyMembers lists the labelled words of each family, by their singular.
func (t *trainer) familyMembers() map[string][]ccg.Symbol {
	members := map[string][]ccg.Symbol{}
	for p, relation := range t.Theory.Schema.Predicates {
		if relation.Family {
			for _, word := range labelledWords(t.labelledEnvs(), p) {
				members[text.Singular(word)] = append(members[text.Singular(word)], ccg.Symbol{Const: t.Theory.Signature.Lookup(relation.Name), Word: word})
			}
		}
	}
	return members
}

// proposer finds the forms that a question may mean.
type proposer struct {
	*worker
	enumerators map[string]*pal.Enumerator
	members     map[string][]ccg.Symbol
	seesLabels  bool
	// values has what each form denotes in the open environment, which the next question often shares.
	values map[uint64]value.Datum
}

// The search for forms that give the right answer goes by size. With a few
// options many forms are right by accident, so it stops soon, and prefers small ones.
const (
	maxFormSize   = 5
	enoughForms   = 12
	maxCandidates = 40
	maxTrials     = 3000
	sizeCost      = 1.0
)

const maxNames = 2

func (p *proposer) propose(e *example) (*ccg.Sentence, pal.Example, error) {
	if p.opened != e.Env || len(p.values) > 16*maxTrials {
		p.open(e.Env)
		p.values = map[uint64]value.Datum{}
	}
	sentence, err := p.Lexicon.Sentence(e.text, p.machine, false)
	if err != nil {
		return nil, pal.Example{}, err
	}
	example := pal.Example{Tokens: sentence.Tokens}
	for _, m := range slices.SortedStableFunc(slices.Values(sentence.Matches), func(a, b ccg.Match) int {
		return cmp.Or(cmp.Compare(b.Weight, a.Weight), b.End-b.Start-(a.End-a.Start))
	}) {
		if t := looseType(m.Meaning); m.Category.Slash == 0 && t.Kind != logic.KindFunc {
			example.Anchors = append(example.Anchors, pal.Anchor{Start: m.Start, End: m.End, Term: m.Meaning, Type: t})
		}
	}
	switch {
	case e.form != nil:
		example.Forms = []pal.Form{{Term: e.form, Weight: 1}}
	case e.hasOutcome() && (len(p.Theory.Predicates) == 0 || p.seesLabels && e.Env.Labelled()):
		example.Forms, err = p.enumerate(e, example)
	}
	return sentence, example, err
}

func (p *proposer) enumerate(e *example, example pal.Example) (forms []pal.Form, err error) {
	var names []*logic.Term
	var types []*logic.Type
	var members []ccg.Symbol
	for _, a := range example.Anchors {
		if len(names) < maxNames && !slices.ContainsFunc(names, a.Term.Equal) {
			names, types = append(names, a.Term), append(types, a.Type)
		}
	}
	for i, token := range example.Tokens {
		if !slices.Contains(example.Tokens[:i], token) {
			members = append(members, p.members[text.Singular(token)]...)
		}
	}
	key := fmt.Sprint(types, members)
	if p.enumerators[key] == nil {
		if len(p.enumerators) > 16 {
			clear(p.enumerators)
		}
		p.enumerators[key] = pal.NewEnumerator(p.Theory.Signature, members, types)
	}
	for size, trials := 1, 0; size <= maxFormSize && trials < maxTrials && (len(forms) < enoughForms || size <= 1+len(names)); size++ {
		for _, form := range p.enumerators[key].Forms(size, names) {
			if trials++; len(forms) >= maxCandidates || trials > maxTrials {
				break
			}
			d, known := p.values[form.Hash]
			if !known {
				d, _ = p.denote(form) // a form that faults, as one that divides by zero does, is just no candidate
				p.values[form.Hash] = d
			}
			if d.Sort != value.SortNull && e.accepts(d) {
				forms = append(forms, pal.Form{Term: form, Weight: math.Exp(-sizeCost * float64(size))})
			}
		}
	}
	return forms, p.ctx.Err()
}
