package ccg

import (
	"fmt"
	"strings"
	"sync"
	"unicode"

	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/logic"
)

// Category is a syntactic category. Within a lexicon, equal ones are one pointer.
type Category struct {
	// Slash is '/', '\\', or 0 for an atom.
	Slash       byte
	Result, Arg *Category

	id            int
	text          string
	applied, root *weights.Name
	// The input of a unary rule has a twin, unraised, for the parses that no
	// such rule made. So rules never chain, and may lead in a circle.
	unraised, raised *Category
}

func (c *Category) String() string { return strings.TrimSpace(c.text) }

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

func (cs *categories) intern(c *Category) *Category {
	cs.mutex.Lock()
	defer cs.mutex.Unlock()
	if known := cs.byText[c.text]; known != nil {
		return known
	}
	c.id, c.root = len(cs.byText), weights.NewName("root "+c.text)
	switch c.Slash {
	case '/':
		c.applied = combinatorName(c, c.Arg, c.Result)
	case '\\':
		c.applied = combinatorName(c.Arg, c, c.Result)
	}
	cs.byText[c.text] = c
	return c
}

func (cs *categories) addUnraised(c *Category) {
	c.unraised = cs.intern(&Category{text: c.text + " ", raised: c})
}

func combinatorName(left, right, parent *Category) *weights.Name {
	return weights.NewName(fmt.Sprintf("combinator %s %s => %s", left, right, parent))
}

func (cs *categories) function(result *Category, slash byte, arg *Category) *Category {
	return cs.intern(&Category{Slash: slash, Result: result, Arg: arg, text: result.operand() + string(slash) + arg.operand()})
}

// marked is a category as it is written, with its head variables.
type marked struct {
	*Category
	variable    string
	result, arg *marked
}

// head is the variable of the innermost result that has one.
func (m *marked) head() string {
	if m.variable == "" && m.result != nil {
		return m.result.head()
	}
	return m.variable
}

// passes reports whether the outermost argument gives its head to the result.
// Without markup, it does in a modifier.
func (m *marked) passes(markup bool) bool {
	if !markup {
		return m.Result == m.Arg
	}
	return m.arg.head() != "" && m.arg.head() == m.result.head()
}

type categoryReader struct {
	*categories
	rest string
}

func (cs *categories) parse(text string) (*marked, error) {
	r := categoryReader{categories: cs, rest: strings.Join(strings.Fields(text), "")}
	if err := limit.Nesting.Check(strings.Count(text, "(") + strings.Count(text, "/") + strings.Count(text, `\`)); err != nil {
		return nil, err
	}
	m := r.category()
	if m == nil || r.rest != "" {
		return nil, fmt.Errorf(`%q is not a category such as N or (S\NP)/NP`, strings.TrimSpace(text))
	}
	return m, nil
}

func (r *categoryReader) take(prefix string) (ok bool) {
	r.rest, ok = strings.CutPrefix(r.rest, prefix)
	return ok
}

func (r *categoryReader) word() string {
	rest := strings.TrimLeftFunc(r.rest, func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) || c == '_' })
	word := r.rest[:len(r.rest)-len(rest)]
	r.rest = rest
	return word
}

// category reads operands with slashes between them, which group to the left.
func (r *categoryReader) category() *marked {
	m := r.operand()
	for m != nil && r.rest != "" {
		slash := r.rest[0]
		if !r.take("/") && !r.take(`\`) {
			break
		}
		arg := r.operand()
		if arg == nil {
			return nil
		}
		m = &marked{Category: r.function(m.Category, slash, arg.Category), result: m, arg: arg}
	}
	return m
}

func (r *categoryReader) operand() (m *marked) {
	if r.take("(") {
		if m = r.category(); m == nil || !r.take(")") {
			return nil
		}
	} else if atom := r.word(); atom != "" {
		m = &marked{Category: r.intern(&Category{text: atom})}
	} else {
		return nil
	}
	if r.take("{") {
		if m.variable = r.word(); m.variable == "" || !r.take("}") {
			return nil
		}
	}
	return m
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
