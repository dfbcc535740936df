package train

import (
	"context"
	"fmt"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/ground"
	"github.com/p3-lang/p3/runtime/internal/pal"
	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
)

// Beside declared words, entries are learned only for words that nothing reads. Any other word has a meaning already,
// and a learned rival to it would turn a question that should be declined into a wrong answer.

// missingWords lists the unknown tokens of some questions.
func missingWords(
	ctx context.Context, model *params.Params, examples []*example, threads *parallel.Pool,
) (map[string]bool, error) {
	pool := pipeline.NewPool(model)
	unknown := make([][]string, len(examples))
	err := threads.Each(len(examples), func(_, at int) error {
		e := examples[at]
		stages := pool.Get()
		defer pool.Put(stages)
		stages.Grounding.Open(ctx, e.Env, ground.Assumptions{})
		sentence, err := stages.Sentence(e.text, true)
		if err != nil {
			return fmt.Errorf("%s: %w", e.Place, err)
		}
		for i, token := range sentence.Tokens {
			if !model.Lexicon.Knows(token) && !sentence.Covers(i) {
				unknown[at] = append(unknown[at], token)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	missing := map[string]bool{}
	for _, token := range slices.Concat(unknown...) {
		missing[token] = true
	}
	return missing, nil
}

// onlyFor keeps the entries for some words.
func onlyFor(words map[string]bool, entries []pal.Entry) []pal.Entry {
	return slices.DeleteFunc(entries, func(e pal.Entry) bool { return !words[e.Word] })
}
