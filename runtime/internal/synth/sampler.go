package synth

import (
	"math/rand/v2"
	"slices"

	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// sampler draws the form of one question. A method that draws a part returns nil if it finds none that fits.
type sampler struct {
	*vocabulary
	*judge
	random *rand.Rand
	// plainNames leaves out the names that mean several things.
	plainNames bool
	// draws counts the parts that have been tried.
	draws int
}

// way is one way to draw a part. Its weight is how common that is beside the others.
type way struct {
	weight float64
	draw   func() *logic.Term
}

const (
	// tries is how often a way is taken before it is given up.
	tries = 3
	// mostDraws ends the search for one question, as tries within tries would multiply where little fits.
	mostDraws = 80
)

// either takes ways at random, by their weights, until one gives a part or several have failed.
// A way gets a few tries, or those that seldom fit would be rarer than their weights say.
func (s *sampler) either(ways ...way) *logic.Term {
	for range tries {
		at := s.weighted(ways)
		if s.draws++; at < 0 || s.draws > mostDraws {
			return nil
		}
		if part := retry(ways[at].draw); part != nil {
			return part
		}
		ways[at].weight = 0
	}
	return nil
}

func retry(draw func() *logic.Term) *logic.Term {
	for range tries {
		if part := draw(); part != nil {
			return part
		}
	}
	return nil
}

// weighted returns the index of a way, or -1 if none has any weight.
func (s *sampler) weighted(ways []way) (at int) {
	at = -1
	total := 0.0
	for i, w := range ways {
		total += w.weight
		if s.random.Float64()*total < w.weight {
			at = i
		}
	}
	return at
}

// given returns a weight if a way has what it needs, and otherwise 0.
func given(has bool, weight float64) float64 {
	if has {
		return weight
	}
	return 0
}

func (s *sampler) chance(probability float64) bool { return s.random.Float64() < probability }

// pick returns one of the items, or the zero value if there are none.
func pick[T any](random *rand.Rand, items []T) (item T) {
	if len(items) == 0 {
		return item
	}
	return items[random.IntN(len(items))]
}

// pickWhere is pick among the items that pass a test, which it tries in a random order.
func pickWhere[T any](random *rand.Rand, items []T, test func(T) bool) (item T) {
	for _, i := range random.Perm(len(items)) {
		if test(items[i]) {
			return items[i]
		}
	}
	return item
}

// crowd is some entities, by their places in the environment, in order.
type crowd []int

func (c crowd) has(entity int) bool {
	_, found := slices.BinarySearch(c, entity)
	return found
}

func (c crowd) within(other crowd) crowd {
	return slices.DeleteFunc(slices.Clone(c), func(entity int) bool { return !other.has(entity) })
}

func (c crowd) without(other crowd) crowd { return slices.DeleteFunc(slices.Clone(c), other.has) }

// crowdOf lists the entities that a value is or holds.
func crowdOf(d value.Datum) (c crowd) {
	for _, item := range d.Elements() {
		if item.Sort == value.SortEntity {
			c = append(c, int(item.Number))
		}
	}
	slices.Sort(c)
	return c
}

// ask runs a form as a question would have it.
func (s *sampler) ask(form *logic.Term) verdict {
	if form == nil {
		return verdict{}
	}
	tidy, seen := s.tidied[form.Hash]
	if !seen {
		tidy = s.finish(form)
		s.tidied[form.Hash] = tidy
	}
	return s.run(tidy)
}

// members lists the entities that pass a test.
func (s *sampler) members(test *logic.Term) crowd { return crowdOf(s.ask(test).Datum) }
