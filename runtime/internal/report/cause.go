package report

import (
	"slices"

	"github.com/p3-lang/p3/runtime/model"
)

// The causes that only a second look can tell, beside those of package model.
const (
	perception     model.Cause = "perception"
	misreadName    model.Cause = "misread name"
	spuriousEntity model.Cause = "spurious entity"
	pruning        model.Cause = "search"
	notInInput     model.Cause = "not in the input"
	unconfirmed    model.Cause = "perhaps perception"
	inputOrLabels  model.Cause = "input or labels"
	badLabel       model.Cause = "bad label"
	notDeclined    model.Cause = "not declined"
	unexplained    model.Cause = "unexplained"
)

var meanings = map[model.Cause]string{
	perception:     "The environment's labels put the answer right.",
	misreadName:    "Spelling the entities' names as the question does puts the answer right.",
	spuriousEntity: "A piece of a name was detected as an entity of its own. Without it, the answer is right.",
	pruning:        "A more thorough search puts the answer right.",
	notInInput: "The expected answer names something that the input lacks. " +
		"If a detector missed or misread it, labels cannot bring it back.",
	unconfirmed: "The expected answer is possible but less likely, and rests on facts that have no labels.",
	inputOrLabels: "Even the labelled form on the labelled environment gives another answer. " +
		"Either the input lacks something that labels cannot add, or the labels contradict each other.",
	badLabel:    "Nothing is perceived, and the labelled form does not give the labelled answer.",
	notDeclined: "The question is labelled as having no answer, and was answered.",
	unexplained: "No substitution gives the expected answer. The input may lack an entity and its links, " +
		"the theory may not cover the question, or a label may be wrong.",

	model.UnknownName:   "The question names something that the input lacks. A detector may have missed or misread it.",
	model.AmbiguousName: "A part of a name fits several entities.",
	model.FalsePremise:  "The question takes for granted something that seems not to be so.",
	model.UnknownWords:  "Words that the question needs are not in the lexicon.",
	model.NoParse:       "No parse was found, or another logical form gives the expected answer.",
	model.Failed:        "Every execution failed.",
	model.OverBudget:    "A limit stopped the search.",
	model.NoMatch:       "The prior overruled the executions, or they fit the expected option no better than another.",
}

// formCause names the stage at fault if a form that is given puts the answer right.
func (x *examiner) formCause(form string) model.Cause {
	a := x.first
	switch {
	case a.Cause == model.OverBudget || isAboutWords(a.Cause):
		return a.Cause
	case a.Cause == model.FalsePremise && a.Form != nil && *a.Form == form:
		return a.Cause
	case slices.ContainsFunc(a.Explanation.Words, isSkippedContentWord):
		return model.UnknownWords
	}
	return model.NoParse
}

// isAboutWords reports whether a cause arises before any form has run.
func isAboutWords(cause model.Cause) bool {
	early := []model.Cause{model.UnknownName, model.AmbiguousName, model.UnknownWords, model.NoParse}
	return slices.Contains(early, cause)
}

// isSkippedContentWord passes over short words, such as "the" and "does", which a parse can well skip.
func isSkippedContentWord(w model.Word) bool { return w.Unknown && w.Skipped && len(w.Text) > 4 }

// causesLeft says what can still be told once no substitution has helped. Last is the answer with all of them.
//
// That a substitution failed does not show that a label is wrong. Labels speak only of the entities that the input
// has, so whatever a detector missed stays missing.
func (x *examiner) causesLeft(last *model.Answer) []model.Cause {
	q := x.graded.Question
	switch {
	case q.Declined:
		return []model.Cause{notDeclined}
	case x.lacksExpected(last) && isAboutWords(last.Cause) && last.Cause != model.UnknownName:
		return []model.Cause{notInInput, last.Cause}
	case x.lacksExpected(last):
		return []model.Cause{notInInput}
	case isAboutWords(last.Cause) || last.Cause == model.OverBudget:
		return []model.Cause{last.Cause}
	case isInDoubt(last) && x.allowsExpected(last):
		return []model.Cause{unconfirmed}
	case last.Cause == model.NoMatch && x.allowsExpected(last):
		return []model.Cause{model.NoMatch}
	case last.Cause != "" && last.Cause != model.NoMatch:
		return []model.Cause{last.Cause}
	case q.Form == nil || last.Cause != "" || !last.Exact || isInDoubt(last):
		return []model.Cause{unexplained}
	case len(x.model.Theory.Predicates) == 0:
		return []model.Cause{badLabel}
	}
	return []model.Cause{inputOrLabels}
}

// isInDoubt reports whether an answer read anything that was not fixed.
func isInDoubt(a *model.Answer) bool {
	return slices.ContainsFunc(a.Explanation.Choices, func(c model.Choice) bool { return !c.Fixed })
}

// leastChance is the probability from which the executions are taken to allow an answer.
const leastChance = 0.01

// allowsExpected reports whether some of the executions behind an answer are right.
func (x *examiner) allowsExpected(a *model.Answer) bool {
	if x.scoresOption() {
		return a.Explanation.Options[*x.graded.Question.Answer].Executions >= leastChance
	}
	return slices.ContainsFunc(a.Denotations, func(d model.Denotation) bool {
		instead := &model.Answer{Prediction: model.Prediction{Denotation: &d.Value}}
		return d.Probability >= leastChance && x.graded.Again(instead, x.how.Metric)
	})
}
