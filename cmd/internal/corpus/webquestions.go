package main

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/value"
)

//go:embed web-questions.txt
var webQuestions string

// webTemplate is a template for a multiple-choice question.
type webTemplate struct {
	template
	// optionKind is who, event, flow, number, role or change.
	optionKind string
}

func webTemplates() []webTemplate {
	var all []webTemplate
	for _, row := range rows(webQuestions) {
		all = append(all, webTemplate{optionKind: row[0], template: template{form: row[1], text: row[2]}})
	}
	return all
}

// Patterns for say. In the last two, %[1]s is an organism.
const (
	preamble = "{||||Based on the food web,|According to the diagram,|In this food chain,|A food web is shown." +
		"|Use the diagram below.}"
	falls = "{{all the|the} %[1]s {died|died out|were removed|disappeared|went extinct|population decreased" +
		"|were killed}|there were {no|fewer} %[1]s|the {number|population} of %[1]s {decreases|went down}}"
	rises = "{the %[1]s {population increased|increases}|there were more %[1]s" +
		"|the {number|population} of %[1]s {increases|went up}}"
)

const (
	optionCount = 4
	// People who write questions sometimes mark the wrong answer, or go by what they know and not by the diagram.
	wrongAnswers = 0.1
)

// ask fills in a template about an eater x, its food y, and any organism z.
// It fails if the web gives the question no answer, or too few wrong ones.
func (w *writer) ask(truth web, t webTemplate) (q data.Record, ok bool) {
	meal, otherMeal := pick(w, truth.links), pick(w, truth.links)
	x, y := truth.names[meal.eater], truth.names[meal.food]
	z := truth.names[pick(w, []int{otherMeal.eater, otherMeal.food})]
	form := w.say(t.form, "X", "the('"+x+"')", "Y", "the('"+y+"')", "Z", "the('"+z+"')")
	denotation := w.denote(truth.env, form)
	if denotation == nil || len(denotation.Elements()) == 0 {
		return q, false
	}
	rights, wrongs := sortOptions(w.candidates(truth, t.optionKind), *denotation)
	if len(rights) == 0 {
		return q, false
	}
	right := pick(w, rights)
	if len(wrongs) < optionCount-2 {
		return q, false
	}
	q.Options = append(some(w, wrongs, optionCount-1), right)
	if len(q.Options) < optionCount || (t.optionKind == "who" && w.chance(0.2)) {
		kept := q.Options[len(q.Options)-(optionCount-1):] // the right one is last
		q.Options = append(kept, w.say("{none of the above|none|NA}"))
	}
	q.Options = some(w, q.Options, optionCount)
	q.Answer = new(slices.Index(q.Options, right))
	if w.chance(wrongAnswers) {
		*q.Answer = w.IntN(optionCount)
	}
	q.Text = w.say(preamble+" "+t.text,
		"<thing>", "{organism|animal|species|of these|of the following}",
		"<x>", x,
		"<y>", y,
		"<z>", z,
		"<x falls>", fmt.Sprintf(falls, x),
		"<y falls>", fmt.Sprintf(falls, y),
		"<x rises>", fmt.Sprintf(rises, x),
		"<y rises>", fmt.Sprintf(rises, y),
	)
	return q, true
}

// candidate is a value, as a denotation prints it, and the words of an option that means it.
type candidate struct{ value, wording string }

var roles = []string{
	"producer", "consumer", "primary_consumer", "secondary_consumer", "herbivore",
	"carnivore", "omnivore", "predator", "prey", "decomposer",
}

// candidates words the values of one kind that a question about a web might have as options.
func (w *writer) candidates(truth web, kind string) []candidate {
	var all []candidate
	offer := func(value, pattern string) { all = append(all, candidate{value: value, wording: w.say(pattern)}) }
	env := truth.env
	for i := range env.IDs {
		name, other := env.Name(i), env.Name(w.IntN(len(env.IDs)))
		switch kind {
		case "who":
			offer(name, name)
		case "event":
			const (
				more  = "{%[1]s would increase|more %[1]s|increase in %[1]s}"
				fewer = "{the %[1]s population would decrease|fewer %[1]s|decrease in %[1]s|%[1]s would starve}"
			)
			offer("(increase, "+name+")", fmt.Sprintf(more, name))
			offer("(decrease, "+name+")", fmt.Sprintf(fewer, name))
		case "flow":
			offer("("+name+", "+other+")", "{from|} "+name+" to "+other)
		case "number":
			offer(fmt.Sprint(i), fmt.Sprint(i))
		}
	}
	switch kind {
	case "role":
		for _, role := range roles {
			offer(role, strings.ReplaceAll(role, "_", " "))
		}
	case "change":
		offer("increase", "{increase|it would increase|they would increase}")
		offer("decrease", "{decrease|it would decrease|they would starve}")
		offer("unchanged", "{stay the same|remain the same|no change}")
		offer("", "{can't tell|cannot predict|NA}")
	}
	return all
}

// sortOptions divides the candidates' wordings by whether their values are in a denotation.
func sortOptions(candidates []candidate, d value.Datum) (rights, wrongs []string) {
	for _, c := range candidates {
		if slices.ContainsFunc(d.Elements(), func(e value.Datum) bool { return e.String() == c.value }) {
			rights = append(rights, c.wording)
		} else {
			wrongs = append(wrongs, c.wording)
		}
	}
	return rights, wrongs
}
