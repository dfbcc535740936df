package pipeline

import (
	"context"

	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// Several options may be true of a thing, though only one is why a claim is. The reason goes with the claim for other
// things too: it is true of those that the claim is true of, and of no others.

// weighReasons sets the Agreement of each likely statement, in the open environment. Past a limit, none has any.
func (p *Pipeline) weighReasons(ctx context.Context, in *inquiry, found *findings) error {
	claimed, err := p.extension(ctx, in.claim, in.name)
	agreements := make([]float64, len(found.claims))
	for i, claim := range found.claims {
		if err == nil && claim.Understood && claim.Chance > decisiveVote {
			var stated value.Datum
			stated, err = p.extension(ctx, found.forms[i], in.name)
			agreements[i] = overlap(claimed, stated)
		}
	}
	if limit.Exceeded(err) {
		return nil
	}
	for i, agreement := range agreements {
		found.claims[i].Agreement = agreement
	}
	return err
}

// extension is the set of the entities that make a statement true in place of a name. It is null if that is not in it.
func (p *Pipeline) extension(ctx context.Context, statement, name *logic.Term) (value.Datum, error) {
	body := abstract(statement, name, 0)
	if body.Closed() {
		return value.Datum{}, nil
	}
	return p.Denote(ctx, logic.Lambda(body))
}

// abstract puts the variable with this index in place of a name.
func abstract(t, name *logic.Term, index int) *logic.Term {
	if t.Equal(name) {
		return logic.Var(index)
	}
	return t.Map(func(arg *logic.Term) *logic.Term { return abstract(arg, name, index+t.Binds()) })
}

// overlap is the share of the entities in either set that are in both.
func overlap(a, b value.Datum) float64 {
	inA := map[float64]bool{}
	for _, entity := range a.Items {
		inA[entity.Number] = true
	}
	both := 0
	for _, entity := range b.Items {
		both += value.Bit(inA[entity.Number])
	}
	return float64(both) / float64(max(len(a.Items)+len(b.Items)-both, 1))
}
