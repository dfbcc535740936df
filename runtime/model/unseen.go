package model

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/value"
)

// Unseen returns the question with its entities' names spelled backward, in the
// environment, the text, the options and the labels. It is the paper's test of whether a
// model reads the environment or only remembers names.
func Unseen(theory *machine.Theory, q *data.Question) (*data.Question, error) {
	if q.Env == nil {
		return q, nil
	}
	names := text.NewNames(true, theory.Language.StopWords)
	for i := range q.Env.Names {
		names.Add(i, q.Env.Name(i))
	}
	disguise := func(s string) string {
		words := text.Tokens(s)
		disguised := slices.Clone(words)
		for _, m := range names.Find(words) {
			for i := m.Start; i < m.End; i++ {
				if letters := []rune(text.Singular(words[i])); !text.IsFunctionWord(words[i]) && !slices.Contains(theory.Language.StopWords, string(letters)) {
					slices.Reverse(letters)
					disguised[i] = string(letters)
				}
			}
		}
		if slices.Equal(words, disguised) {
			return s
		}
		return strings.Join(disguised, " ")
	}
	changed := *q
	changed.Text, changed.Options = disguise(q.Text), slices.Clone(q.Options)
	for i, option := range q.Options {
		changed.Options[i] = disguise(option)
	}
	if q.Denotation != nil {
		changed.Denotation = new(renameDatum(*q.Denotation, disguise))
	}
	if q.Form != nil {
		changed.Form = renameForm(q.Form, disguise)
	}
	var err error
	changed.Env, err = q.Env.Renamed(disguise)
	return &changed, err
}

func renameDatum(d value.Datum, rename func(string) string) value.Datum {
	d.Text, d.Items = rename(d.Text), slices.Clone(d.Items)
	for i, item := range d.Items {
		d.Items[i] = renameDatum(item, rename)
	}
	return d
}

func renameForm(form *logic.Term, rename func(string) string) *logic.Term {
	if form.Literal == logic.String {
		return logic.Text(rename(form.Text))
	}
	args := make([]*logic.Term, len(form.Args))
	for i, arg := range form.Args {
		args[i] = renameForm(arg, rename)
	}
	return form.With(args)
}
