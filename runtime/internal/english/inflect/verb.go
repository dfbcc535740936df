package inflect

import (
	"cmp"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/vm"
)

// inflectVerb changes the first word of a verb phrase.
func inflectVerb(phrase string, change func(verb string) string) string {
	verb, _, _ := strings.Cut(phrase, " ")
	if verb == "" {
		return phrase
	}
	return change(verb) + phrase[len(verb):]
}

// Third returns the form of a verb phrase that follows "it".
func (Table) Third(verb string) string { return inflectVerb(verb, third) }

func third(verb string) string {
	switch verb {
	case "be":
		return "is"
	case "have":
		return "has"
	case "can", "may", "must", "will", "shall", "could", "might", "should", "would":
		return verb
	}
	if hasSuffix(verb, "do", "go", "echo", "veto") {
		return verb + "es"
	}
	return addS(verb)
}

// Past returns the simple past of a verb phrase. That of "be" is "was".
func (t Table) Past(verb string) string {
	return inflectVerb(verb, func(word string) string { return t.pastForms(word).Past })
}

// Participle returns the form of a verb phrase that follows "has", or "is" in a passive.
func (t Table) Participle(verb string) string {
	return inflectVerb(verb, func(word string) string { return t.pastForms(word).Participle })
}

func (t Table) pastForms(verb string) vm.Inflection {
	forms, ok := irregularVerb(verb)
	if !ok {
		forms.Past = addEnding(hardC(verb), "ed")
		forms.Participle = forms.Past
	}
	forms.Past = cmp.Or(t.irregular[verb].Past, forms.Past)
	forms.Participle = cmp.Or(t.irregular[verb].Participle, forms.Participle)
	return forms
}

// Gerund returns the form of a verb phrase in "-ing".
func (Table) Gerund(verb string) string { return inflectVerb(verb, gerund) }

func gerund(verb string) string {
	switch {
	case hasSuffix(verb, "ie"):
		return strings.TrimSuffix(verb, "ie") + "ying"
	case verb == "be", verb == "singe", hasSuffix(verb, "ee", "oe", "ye"):
		return verb + "ing"
	case hasSuffix(verb, "e"):
		return strings.TrimSuffix(verb, "e") + "ing"
	}
	return doubled(hardC(verb)) + "ing"
}

// hardC keeps the sound of "mimic" in "mimicked".
func hardC(verb string) string {
	if hasSuffix(verb, "ic") {
		return verb + "k"
	}
	return verb
}
