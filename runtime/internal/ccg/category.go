package ccg

import (
	"strings"
	"sync"

	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
)

// Category is a syntactic category. Within a lexicon, equal ones are one pointer.
type Category struct {
	// Slash is '/', '\\', or 0 for an atom.
	Slash byte
	// Result is what a category with a slash makes, once it has an Arg.
	Result, Arg *Category

	id   int // counts from 0, so that a parser can index by it
	text string
	// The features for applying the category to its argument, and for its being a whole parse's.
	applied, root *weights.Name
	// The input of a unary rule has a twin, unraised, for the parses that no
	// such rule made. So rules never chain, and may lead in a circle.
	// The twin's twinOf leads back.
	unraised, twinOf *Category
}

// String spells c as a lexicon does, without head markup.
func (c *Category) String() string { return strings.TrimSpace(c.text) }

// operand spells c as part of a larger category.
func (c *Category) operand() string {
	if c.Slash != 0 {
		return "(" + c.text + ")"
	}
	return c.text
}

// categories interns. Composition adds to it while parsers run, hence the lock.
type categories struct {
	mutex  sync.Mutex
	byText map[string]*Category
}

// intern returns the one category that is spelled as c is.
func (cs *categories) intern(c *Category) *Category {
	cs.mutex.Lock()
	defer cs.mutex.Unlock()
	if known, ok := cs.byText[c.text]; ok {
		return known
	}
	c.id = len(cs.byText)
	c.root = weights.NewName("root " + c.text)
	switch c.Slash {
	case '/':
		c.applied = combinatorName(c, c.Arg, c.Result)
	case '\\':
		c.applied = combinatorName(c.Arg, c, c.Result)
	}
	cs.byText[c.text] = c
	return c
}

// function returns the category result/arg or result\arg.
func (cs *categories) function(result *Category, slash byte, arg *Category) *Category {
	spelling := result.operand() + string(slash) + arg.operand()
	return cs.intern(&Category{Slash: slash, Result: result, Arg: arg, text: spelling})
}

// addUnraised gives c its twin. A trailing space sets the twin apart from any category that can be written.
func (cs *categories) addUnraised(c *Category) {
	c.unraised = cs.intern(&Category{text: c.text + " ", twinOf: c})
}

// combinatorName names the feature for joining two categories.
func combinatorName(left, right, parent *Category) *weights.Name {
	return weights.NewName("combinator " + left.String() + " " + right.String() + " => " + parent.String())
}

// typeOf is the loose type that a category calls for. An atom that the theory
// does not declare allows any.
func typeOf(c *Category, declared []logic.Field) *logic.Type {
	if c.Slash != 0 {
		return logic.Func(typeOf(c.Arg, declared), typeOf(c.Result, declared))
	}
	for _, atom := range declared {
		if atom.Name == c.text {
			return atom.Type.Loose().Instantiate()
		}
	}
	return logic.Unknown()
}
