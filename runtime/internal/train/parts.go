package train

import (
	"cmp"
	"context"
	"iter"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/internal/learn"
)

// inMemory is the number of the part that training is given. Those of the rest count from 0.
const inMemory = -1

// partOrder lists the present pass's parts. The one in memory is first, and the others are in a random order.
func (t *trainer) partOrder() []int {
	parts := []int{inMemory}
	if t.position.Pass < 0 {
		return parts
	}
	return append(parts, learn.Order(t.model.Settings.Seed, t.position.Pass, t.rest.Parts())...)
}

// materialOf reads a part. Only the one in memory keeps what is worked out about it for the next epoch.
func (t *trainer) materialOf(ctx context.Context, part int) (*material, error) {
	if part == inMemory {
		return t.material, nil
	}
	set, err := t.rest.Part(part)
	if err != nil {
		return nil, err
	}
	return gatherPart(ctx, t.model, set)
}

// eachPart yields a set, and then each part of its rest.
func eachPart(ctx context.Context, set *data.Set) iter.Seq2[*data.Set, error] {
	return func(yield func(*data.Set, error) bool) {
		more := yield(set, nil)
		for i := 0; more && i < set.Rest.Parts(); i++ {
			part, err := set.Rest.Part(i)
			more = yield(part, cmp.Or(err, ctx.Err()))
		}
	}
}
