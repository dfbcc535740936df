package train

import (
	"context"
	"fmt"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/pal"
	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/logic"
)

// isName reports whether an entry only names something: its form is a string, or a call on one.
func isName(e *ccg.Entry) bool {
	form := e.Form
	if form.Shape == logic.ShapeCall && len(form.Args) == 1 && form.Args[0].Literal == logic.String {
		return true
	}
	return form.Literal == logic.String
}

// learnedHandicap is taken from a learned entry's weight when written ones compete with it.
const learnedHandicap = 1.0

func hasWrittenEntries(model *params.Params) bool {
	return slices.ContainsFunc(model.Lexicon.Entries, func(e *ccg.Entry) bool { return !isName(e) })
}

// learnLexicon adds learned entries to a model, if its settings call for them.
func learnLexicon(ctx context.Context, model *params.Params, m *material, job Job) error {
	hasForm := func(e *example) bool { return e.form != nil && !e.Synthesized }
	if !gleans(model) || slices.ContainsFunc(m.examples, hasForm) {
		if err := learnByPAL(ctx, model, m, job); err != nil {
			return err
		}
	}
	return gleanWords(ctx, model, m, job)
}

// learnByPAL learns entries by splitting forms. Written names are always kept.
func learnByPAL(ctx context.Context, model *params.Params, m *material, job Job) error {
	s := &model.Settings
	hasWritten := hasWrittenEntries(model)
	hasWords := model.Lexicon.HasGrammar() && model.Theory.Language.DeclaresWords()
	taught := *m
	if model.Lexicon.HasGrammar() && s.Lexicon == "auto" {
		// Synthesized questions have no word that the grammar lacks.
		taught.examples = slices.DeleteFunc(slices.Clone(m.examples), func(e *example) bool { return e.Synthesized })
	}
	fillsGaps := s.Lexicon == "auto" && hasWords
	onlyWritten := s.Lexicon == "written" || s.Lexicon == "auto" && hasWritten && !fillsGaps
	if onlyWritten || len(taught.examples) == 0 || givenForm(s) {
		return nil
	}
	var missing map[string]bool
	if fillsGaps {
		taught.examples = slices.DeleteFunc(taught.examples, func(e *example) bool { return e.form == nil })
		var err error
		if missing, err = missingWords(ctx, model, taught.examples, job.Pool); len(missing) == 0 {
			return err
		}
	}
	job.report(Progress{Stage: fmt.Sprintf("learning lexicon entries from %d questions", len(taught.examples))})
	entries, questions, err := learnEntries(ctx, model, &taught, job.Pool)
	if err != nil {
		return err
	}
	if fillsGaps {
		entries = onlyFor(missing, entries)
	}

	handicap := 0.0
	switch {
	case fillsGaps, hasWritten && s.Lexicon != "learned":
		handicap = learnedHandicap
	case len(entries) > 0:
		model.Lexicon = model.Lexicon.Only(isName)
		if err := params.UseGrammar(model.Lexicon, model.Theory, s); err != nil {
			return err
		}
	case model.Lexicon.HasGrammar():
		return nil
	default:
		return fmt.Errorf("%w: there is no lexicon, and none can be learned: that needs questions with logical forms, "+
			"or with answers and labelled environments, among what --supervision %s lets training see",
			errNothingToLearn, s.Supervision)
	}
	before := len(model.Lexicon.Entries)
	for _, e := range entries {
		// Factoring can pair a lexeme with a template that its types only seem to fit. The lexicon refuses those.
		_ = model.Lexicon.Add([]string{e.Word}, e.Category, e.Form, e.Weight-handicap)
	}
	learned := len(model.Lexicon.Entries) - before
	model.Summary.LearnedEntries = learned
	job.report(Progress{Stage: fmt.Sprintf("learned %d lexicon entries from %d questions", learned, questions)})
	return nil
}

// learnEntries returns a whole lexicon for the material, and how many of its questions that came from.
func learnEntries(
	ctx context.Context, model *params.Params, m *material, threads *parallel.Pool,
) (entries []pal.Entry, questions int, err error) {
	namesOnly := *model
	namesOnly.Lexicon = model.Lexicon.Only(isName)
	examples, sentences, err := proposeAll(ctx, &namesOnly, m, threads)
	if err != nil {
		return nil, 0, err
	}
	entries, err = pal.Learn(ctx, examples, categoriesByType(model.Theory.Language.Categories, sentences), threads)
	return entries, len(examples), err
}

var usualCategories = []logic.Field{
	{Name: "NP", Type: logic.Entity},
	{Name: "N", Type: logic.Func(logic.Entity, logic.Bool)},
	{Name: "S", Type: logic.Bool},
	{Name: "Num", Type: logic.Float},
}

// categoriesByType names the atomic category for each type. That of the names in the questions comes first,
// then the first that the theory declares, and then the usual one, unless the theory has another use for it.
func categoriesByType(declared []logic.Field, sentences []*ccg.Sentence) map[string]string {
	categories := map[string]string{}
	for _, usual := range usualCategories {
		if !slices.ContainsFunc(declared, func(f logic.Field) bool { return f.Name == usual.Name }) {
			categories[usual.Type.String()] = usual.Name
		}
	}
	for _, category := range slices.Backward(declared) {
		categories[category.Type.Loose().String()] = category.Name
	}
	for _, sentence := range sentences {
		for _, match := range sentence.Matches {
			if typ, ok := nameType(match); ok {
				categories[typ.String()] = match.Category.String()
			}
		}
	}
	return categories
}

// nameType returns the type of what a match names, unless it takes arguments.
func nameType(match ccg.Match) (typ *logic.Type, ok bool) {
	typ = logic.Unknown()
	_, _ = logic.Fragment(match.Meaning, typ) // the lexicon has checked the form
	typ = typ.Settle()
	return typ, match.Category.Slash == 0 && typ.Kind != logic.KindFunc
}
