package model

import (
	"context"

	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/internal/why"
)

// Why is what an answer rests on, in a likely world that gives it: its Grounds, the ids of the entities that the
// question Named, how many More grounds were left out, and whether a budget left the search Partial.
type Why = why.Why

// Ground has a Sentence and the Facts that it states. Unsure says that their probability is under 0.9.
type Ground = why.Ground

// findWhy gives an answer its grounds, unless it is a guess or a refusal. It may use the stages again.
func (a *Answer) findWhy(
	ctx context.Context, stages *pipeline.Pipeline, q pipeline.Query, result *pipeline.Result, v *voice,
) error {
	if result.Guess || result.Reason != "" {
		return nil
	}
	if a.Denotation == nil && a.Answer != nil && result.Statements != nil && result.Statements[*a.Answer] != nil {
		q.Form, q.Options, q.Explain = result.Statements[*a.Answer], nil, false
		statement, err := stages.Ask(ctx, q)
		if err != nil || statement.Denotations.Best == nil {
			return ctx.Err() // the answer stands without its grounds
		}
		result = statement
	} else if a.Denotation == nil {
		return nil
	}
	a.Why = why.Find(ctx, stages, q, result, v.writer)
	return ctx.Err()
}
