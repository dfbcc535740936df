package decline

import (
	"fmt"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/english/inflect"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/internal/text"
)

// charge is a culprit, with what it may have meant, the likeliest first.
type charge struct {
	culprit
	typed string
	meant []string
	// isAmbiguous says that each name in meant fits.
	isAmbiguous bool
}

// blame names the culprits. An unknown word is the cause before an unknown name, and that before an ambiguous one.
func (in *inquest) blame(s *ccg.Sentence, culprits []culprit) pipeline.Refusal {
	charges := make([]charge, len(culprits))
	for i, c := range culprits {
		charges[i] = charge{culprit: c, typed: spell(s, c.Span)}
		if len(culprits) <= mostListed {
			in.findMeant(s, &charges[i])
		}
	}
	if !in.tryMeant(s, charges) {
		// A real word is near to many others by chance.
		for i, c := range charges {
			if !c.isName && text.IsWord(c.typed) {
				charges[i].meant = nil
			}
		}
	}

	var names, words, questions []string
	for _, c := range charges {
		switch {
		case slices.Contains(names, c.typed), slices.Contains(words, c.typed):
			continue
		case !c.isName:
			words = append(words, c.typed)
		case !c.isAmbiguous:
			names = append(names, c.typed)
		}
		if question := c.ask(len(charges) == 1); !slices.Contains(questions, question) {
			questions = append(questions, question)
		}
	}
	cause, about := pipeline.AmbiguousName, ""
	if len(names) > 0 {
		cause = pipeline.UnknownName
	}
	if len(words) > 0 {
		cause = pipeline.UnknownWords
	}
	isNear := slices.ContainsFunc(charges, func(c charge) bool { return len(c.meant) > 0 })
	if !isNear && len(s.Asides) == 0 {
		about = in.about()
	}
	return refuse(cause, unknownWords(words), in.unknownNames(names), sentences(questions), about)
}

// ask asks what a culprit meant, if there is anything to offer.
func (c *charge) ask(isAlone bool) string {
	switch {
	case len(c.meant) == 0:
		return ""
	case c.isAmbiguous:
		return fmt.Sprintf("Which %s do you mean: %s?", quote(c.typed), either(c.meant))
	case isAlone:
		return fmt.Sprintf("Did you mean %s?", either(c.meant))
	}
	return fmt.Sprintf("By %s, did you mean %s?", quote(c.typed), either(c.meant))
}

func unknownWords(words []string) string {
	switch len(words) {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf("I do not know the word %s.", either(words))
	}
	return fmt.Sprintf("I do not know the words %s.", series(words, "and"))
}

func (in *inquest) unknownNames(names []string) string {
	switch {
	case len(names) == 0:
		return ""
	case slices.ContainsFunc(names, inflect.IsPlural):
		// It may be a kind that the theory has no word for, and there may well be some.
		return fmt.Sprintf("Nothing %s is called %s.", in.here, either(names))
	}
	return fmt.Sprintf("There is no %s %s.", either(names), in.here)
}

// mostMeant is how many near names are offered for one that is unknown.
const mostMeant = 2

func (in *inquest) findMeant(s *ccg.Sentence, c *charge) {
	if !c.isName {
		c.meant = in.nearestWord(c.typed)
		return
	}
	var fitting, doubtful []string
	for _, doubt := range doubtsAt(s, c.Span) {
		if doubt.Ambiguous {
			fitting = append(fitting, doubt.Name)
		} else {
			doubtful = append(doubtful, doubt.Name)
		}
	}
	if fitting = distinct(fitting); len(fitting) > 1 {
		c.meant, c.isAmbiguous = fitting, true
		return
	}
	var candidates []string
	for _, list := range in.names() {
		candidates = append(candidates, shortlist(c.typed, list.Names)...)
	}
	near := slices.DeleteFunc(text.Nearest(c.typed, candidates, mostCompared), func(name string) bool {
		return !resembles(c.typed, name)
	})
	near = distinct(slices.Concat(fitting, near, doubtful))
	c.meant = near[:min(len(near), mostMeant)]
}

// tryMeant keeps the rewordings that have an answer, and reports whether there is one. The first has the likeliest
// meaning of every culprit, the second the next, and so on.
func (in *inquest) tryMeant(s *ccg.Sentence, charges []charge) bool {
	rounds := 0
	for _, c := range charges {
		if len(c.meant) == 0 {
			return false
		}
		rounds = max(rounds, len(c.meant))
	}
	for round := range min(rounds, mostSuggestions) {
		changes := make([]replacement, len(charges))
		for i, c := range charges {
			changes[i] = in.replace(s, c, c.meant[min(round, len(c.meant)-1)])
		}
		if question := reword(in.question, s, changes); question != "" && in.accepts(question) {
			in.rewordings = append(in.rewordings, question)
		}
	}
	return len(in.rewordings) > 0
}

// replace keeps a culprit's number, and makes the article before it agree.
func (in *inquest) replace(s *ccg.Sentence, c charge, meant string) replacement {
	if in.theory.Language.FoldPlurals && inflect.IsPlural(c.typed) && !inflect.IsPlural(meant) {
		meant = in.writer.Plural(meant)
	}
	if before := c.Start - 1; before > 0 && (s.Words[before] == "a" || s.Words[before] == "an") {
		return replacement{Span: ccg.Span{Start: before, End: c.End}, phrase: inflect.Article(meant) + " " + meant}
	}
	return replacement{Span: c.Span, phrase: meant}
}
