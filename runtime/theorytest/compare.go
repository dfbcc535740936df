package theorytest

// This file compares a reply with what an example expects.

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/answer"
	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/model"
)

func checkForm(expected string, a *model.Answer) error {
	if a.Form == nil {
		return mismatch(expected, "no logical form: "+a.Reason)
	}
	if *a.Form != expected {
		return mismatch(expected, *a.Form)
	}
	return nil
}

// checkAnswer compares the chosen option with what is expected, or the denotation if there are no options.
func checkAnswer(e Example, a *model.Answer) error {
	expected := jsonin.Parse(files.Line{Text: e.Expect}).Datum()
	switch {
	case len(e.Options) > 0 && a.Answer != nil:
		chosen := e.Options[*a.Answer]
		if !answer.Same(chosen, expected.String()) {
			return mismatch(expected.String(), chosen)
		}
	case len(e.Options) > 0 || a.Denotation == nil:
		if e.Expect != "null" {
			return mismatch(expected.String(), "no answer: "+a.Reason)
		}
	case !a.Denotation.Matches(expected):
		return mismatch(expected.String(), fmt.Sprintf("%s, from %s", a.Denotation, *a.Form))
	}
	return nil
}

// checkReply compares the reply's words with those expected, and checks that it declines if it must.
func checkReply(e Example, a *model.Answer) error {
	if e.Declined && a.Denotation != nil {
		return mismatch("a declined question", fmt.Sprintf("%s, from %s", a.Denotation, *a.Form))
	}
	return cmp.Or(checkWords("reading", e.Reading, a.Reading, a), checkWords("sentence", e.Sentence, a.Sentence, a))
}

// checkWords passes over the line break that ends a YAML block.
func checkWords(what, expected string, found *string, a *model.Answer) error {
	expected = strings.TrimSpace(expected)
	switch {
	case expected == "":
		return nil
	case found == nil:
		return mismatch(expected, strings.TrimSuffix("no "+what+": "+a.Reason, ": "))
	case *found != expected:
		return mismatch(expected, *found)
	}
	return nil
}
