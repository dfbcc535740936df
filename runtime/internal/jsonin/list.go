package jsonin

import (
	"iter"
	"math"
	"slices"

	"github.com/tidwall/gjson"
)

// Items returns the elements of a list, if n is present.
func (n Node) Items() []Node { return n.ItemsUpTo(math.MaxInt, nil) }

// Each yields the elements of a list one at a time, and stops at the document's first error.
func (n Node) Each() iter.Seq2[int, Node] {
	return func(yield func(int, Node) bool) {
		if !n.Present() || !n.Expect(n.IsArray(), "a list") {
			return
		}
		i := 0
		n.ForEach(func(_, item gjson.Result) bool {
			more := yield(i, n.child(item, n.Name))
			i++
			return more && n.doc.err == nil
		})
	}
}

// ItemsUpTo is Items, but fails with tooMany if there are more than most, before it spends memory on them.
func (n Node) ItemsUpTo(most int, tooMany error) []Node {
	if !n.Present() || !n.Expect(n.IsArray(), "a list") {
		return nil
	}
	count := 0
	n.ForEach(func(_, _ gjson.Result) bool {
		count++
		return count <= most
	})
	if count > most {
		n.Fail("%w", tooMany)
		return nil
	}
	items := slices.Grow([]Node(nil), count)
	n.ForEach(func(_, item gjson.Result) bool {
		items = append(items, n.child(item, n.Name))
		return true
	})
	return items
}
