package model

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/decline"
	"github.com/p3-lang/p3/runtime/internal/english/write"
	"github.com/p3-lang/p3/runtime/internal/explain"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/machine"
)

// voice is what puts a model's replies into words.
type voice struct {
	writer   *write.Writer
	decliner *decline.Decliner
}

func newVoice(theory *machine.Theory) *voice {
	writer := write.New(theory)
	return &voice{writer: writer, decliner: decline.New(theory, writer)}
}

func (a *Answer) setRefusal(refusal pipeline.Refusal) {
	a.Cause = refusal.Cause
	a.Reason = refusal.Reason
	a.Suggestions = refusal.Suggestions
	if a.Explanation != nil {
		a.Explanation.Advice = explain.Advice(refusal.Cause)
	}
}

// setWords gives an answer that is otherwise complete its reading and its sentence.
func (a *Answer) setWords(writer *write.Writer, result *pipeline.Result) {
	if a.Guess {
		option := strings.TrimRight(a.Options[*a.Answer].Text, ". ")
		a.Sentence = new("This is only a guess: " + option + ".")
	}
	if a.Form != nil {
		reading, _ := writer.Reading(result.Denotations.Best.Form.Program.Form) // a makeshift one is better than none
		a.Reading = new(reading + spellRepairs(result.Repairs))
	}
	if a.Denotation != nil {
		form := result.Denotations.Source().Form.Program.Form
		a.Sentence = new(writer.Hedged(form, *a.Denotation, a.Denotations[0].Probability))
	}
	if a.Denotation != nil && result.Denotations.Unlisted {
		a.Sentence = new(*a.Sentence + " Something that has no name is left out.")
		if len(a.Denotation.Items) == 0 {
			a.Sentence = new("Only something that has no name fits.")
		}
	}
	if a.Form == nil && result.Judged != nil && a.Answer != nil && !a.Guess {
		a.setVerdict(result.Judged.WantsFalse)
	}
}

// setVerdict words an answer that is one of several statements.
func (a *Answer) setVerdict(wantsFalse bool) {
	truth := strconv.FormatBool(!wantsFalse)
	a.Reading = new("Which of the options is " + truth + "?")
	a.Sentence = new("This is " + truth + ": " + strings.TrimRight(a.Options[*a.Answer].Text, ". ") + ".")
}

func spellRepairs(repairs []ccg.Repair) string {
	if len(repairs) == 0 {
		return ""
	}
	notes := make([]string, len(repairs))
	for i, repair := range repairs {
		notes[i] = fmt.Sprintf(`"%s" read as "%s"`, repair.Typed, repair.Read)
	}
	return " (" + strings.Join(notes, ", ") + ")"
}
