package model

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// Unseen returns the question with its entities' names spelled backward, in the
// environment, the text, the options and the labels. It is the paper's test of whether a
// model reads the environment or only remembers names.
func Unseen(theory *machine.Theory, q *data.Question) (*data.Question, error) {
	if q.Env == nil {
		return q, nil
	}
	disguise := newDisguise(theory, q.Env)
	env, err := q.Env.Renamed(disguise)
	if err != nil {
		return nil, err
	}
	changed := *q
	changed.Env = env
	changed.Text = disguise(q.Text)
	changed.Options = slices.Clone(q.Options)
	for i, option := range q.Options {
		changed.Options[i] = disguise(option)
	}
	if q.Denotation != nil {
		changed.Denotation = new(renameDatum(*q.Denotation, disguise))
	}
	if q.Form != nil {
		changed.Form = renameForm(q.Form, disguise)
	}
	return &changed, nil
}

// newDisguise returns a function that reverses the words of env's names wherever a text has them.
// Words that name nothing by themselves stay, and a text with no name stays exactly as it is.
func newDisguise(theory *machine.Theory, env *world.Env) func(string) string {
	stopWords := theory.Language.StopWords
	names := text.NewNames(true, stopWords)
	for i := range env.Names {
		names.Add(i, env.Name(i))
	}
	return func(s string) string {
		words := text.Tokens(s)
		disguised := slices.Clone(words)
		for _, match := range names.Find(words) {
			for i := match.Start; i < match.End; i++ {
				singular := text.Singular(words[i])
				if !text.IsFunctionWord(words[i]) && !slices.Contains(stopWords, singular) {
					disguised[i] = reversed(singular)
				}
			}
		}
		if slices.Equal(words, disguised) {
			return s
		}
		return strings.Join(disguised, " ")
	}
}

func reversed(word string) string {
	letters := []rune(word)
	slices.Reverse(letters)
	return string(letters)
}

func renameDatum(d value.Datum, rename func(string) string) value.Datum {
	d.Text = rename(d.Text)
	d.Items = slices.Clone(d.Items)
	for i, item := range d.Items {
		d.Items[i] = renameDatum(item, rename)
	}
	return d
}

func renameForm(form *logic.Term, rename func(string) string) *logic.Term {
	if form.Literal == logic.String {
		return logic.Text(rename(form.Text))
	}
	return form.Map(func(arg *logic.Term) *logic.Term { return renameForm(arg, rename) })
}
