package ccg

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/p3-lang/p3/runtime/limit"
)

// marked is a category as it is written, with its head variables, as in N{h}/N{h}.
type marked struct {
	*Category
	variable    string
	result, arg *marked
}

// head is m's variable, or failing that its result's.
func (m *marked) head() string {
	if m.variable == "" && m.result != nil {
		return m.result.head()
	}
	return m.variable
}

// passesHead reports whether the outermost argument gives its head to the result.
// Without markup, it does in a modifier.
func (m *marked) passesHead(hasMarkup bool) bool {
	if !hasMarkup {
		return m.Result == m.Arg
	}
	return m.arg.head() != "" && m.arg.head() == m.result.head()
}

// compact removes the spaces from a written category, and composes its accents.
func compact(written string) string {
	return norm.NFC.String(strings.Join(strings.Fields(written), ""))
}

// parse reads a written category.
func (cs *categories) parse(written string) (*marked, error) {
	mostDepth := strings.Count(written, "(") + strings.Count(written, "/") + strings.Count(written, `\`)
	if err := limit.Nesting.Check(mostDepth); err != nil {
		return nil, err
	}
	r := categoryReader{categories: cs, rest: compact(written)}
	m := r.category()
	if m == nil || r.rest != "" {
		return nil, fmt.Errorf(`%q is not a category such as N or (S\NP)/NP`, strings.TrimSpace(written))
	}
	return m, nil
}

// categoryReader parses by recursive descent. Its methods return nil where the text is no category.
type categoryReader struct {
	*categories
	rest string
}

// take consumes prefix, if it is next.
func (r *categoryReader) take(prefix string) (ok bool) {
	r.rest, ok = strings.CutPrefix(r.rest, prefix)
	return ok
}

// word consumes a name, which is empty if none is next.
func (r *categoryReader) word() string {
	rest := strings.TrimLeftFunc(r.rest, func(c rune) bool {
		return unicode.IsLetter(c) || unicode.IsDigit(c) || c == '_'
	})
	word := strings.TrimSuffix(r.rest, rest)
	r.rest = rest
	return word
}

// category reads operands with slashes between them, which group to the left.
func (r *categoryReader) category() *marked {
	m := r.operand()
	for m != nil && r.rest != "" {
		slash := r.rest[0]
		if slash != '/' && slash != '\\' {
			break
		}
		r.rest = r.rest[1:]
		arg := r.operand()
		if arg == nil {
			return nil
		}
		m = &marked{Category: r.function(m.Category, slash, arg.Category), result: m, arg: arg}
	}
	return m
}

// operand reads a primary and its head variable, if it has one.
func (r *categoryReader) operand() *marked {
	m := r.primary()
	if m == nil || !r.take("{") {
		return m
	}
	m.variable = r.word()
	if m.variable == "" || !r.take("}") {
		return nil
	}
	return m
}

// primary reads an atom, or a category in parentheses.
func (r *categoryReader) primary() *marked {
	if r.take("(") {
		m := r.category()
		if m == nil || !r.take(")") {
			return nil
		}
		return m
	}
	atom := r.word()
	if atom == "" {
		return nil
	}
	return &marked{Category: r.intern(&Category{text: atom})}
}
