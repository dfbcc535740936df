package train

import (
	"context"
	"fmt"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/pal"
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

// learnLexicon adds learned entries to a model, if its settings call for them. Written names are always kept.
func learnLexicon(ctx context.Context, model *params.Params, m *material, job Job) error {
	s := &model.Settings
	hasWritten := slices.ContainsFunc(model.Lexicon.Entries, func(e *ccg.Entry) bool { return !isName(e) })
	hasWords := model.Lexicon.HasGrammar() && model.Theory.Language.DeclaresWords()
	// Synthesized questions have no word that the grammar lacks.
	allSynthesized := !slices.ContainsFunc(m.examples, func(e *example) bool { return !e.Synthesized })
	needsNone := hasWritten || hasWords || allSynthesized && model.Lexicon.HasGrammar()
	onlyWritten := s.Lexicon == "written" || s.Lexicon == "auto" && needsNone
	if onlyWritten || len(m.examples) == 0 || givenForm(s) {
		return nil
	}
	namesOnly := *model
	namesOnly.Lexicon = model.Lexicon.Only(isName)
	examples, sentences, err := proposeAll(ctx, &namesOnly, m, job.Threads)
	if err != nil {
		return err
	}
	entries, err := pal.Learn(ctx, examples, categoriesByType(model.Theory.Language.Categories, sentences), job.Threads)
	if err != nil {
		return err
	}

	handicap := 0.0
	switch {
	case hasWritten && s.Lexicon != "learned":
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
	job.report(Progress{Stage: fmt.Sprintf("learned %d lexicon entries from %d questions", learned, len(examples))})
	return nil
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
