package model

import (
	"context"
	"fmt"

	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/world"
)

const (
	// DefaultSuggested is how many questions the server suggests unless a number is given.
	DefaultSuggested = 6
	// MostSuggested is the most that may be asked for.
	MostSuggested = 20
)

// Suggest returns up to count varied questions that the model understands, and can answer in an environment with
// some facts forced. The first is a good one to open with, and the rest are in order of length.
func (m *Model) Suggest(ctx context.Context, env *world.Env, force []machine.Fact, count int) ([]string, error) {
	if count < 1 || count > MostSuggested {
		return nil, fmt.Errorf("cannot suggest %d questions: ask for 1 to %d", count, MostSuggested)
	}
	if err := env.CheckDoubt(); err != nil {
		return nil, err
	}
	return m.suggester().Suggest(ctx, env, force, count)
}
