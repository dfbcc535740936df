package model

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/text"
)

// Unseen returns the question with its entities' names spelled backward, in the
// environment, the text and the options. It is the paper's test of whether a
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
	var err error
	changed.Env, err = q.Env.Renamed(disguise)
	return &changed, err
}
