package ccg

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/text"
)

// Wording is a pattern that is matched against tokens as it stands. The grammar's patterns stand for many thousands of
// phrases, which would take longer to list than a question takes to answer.
type Wording []alternative

type alternative struct {
	steps []step
	// never has the bit of no token that the steps can begin with, so that most alternatives are passed at a glance.
	never uint64
}

// bitOf is a quick hash of a token, to one of 64 bits.
func bitOf(token string) uint64 {
	if token == "" {
		return 1
	}
	return 1 << ((uint(token[0])*7 + uint(token[len(token)-1])*3 + uint(len(token))*17) % 64)
}

// step is one token, or else a choice.
type step struct {
	token  string
	choice Wording
}

// ReadWording reads a pattern of whole words in lower case. If fold, plurals are read as singulars.
func ReadWording(written string, fold bool) (Wording, error) {
	p, err := readPattern(written)
	return p.wording(fold), err
}

func (p pattern) wording(fold bool) Wording {
	w := make(Wording, len(p))
	for i, choice := range p {
		for _, part := range choice {
			if part.group != nil {
				w[i].steps = append(w[i].steps, step{choice: part.group.wording(fold)})
			}
			for word := range strings.FieldsSeq(part.text) {
				if fold {
					word = text.Singular(word)
				}
				w[i].steps = append(w[i].steps, step{token: word})
			}
		}
		var firsts uint64
		if mayBeEmpty := w[i : i+1].EachFirst(func(token string) { firsts |= bitOf(token) }); !mayBeEmpty {
			w[i].never = ^firsts
		}
	}
	return w
}

// EachWord visits every token that w has.
func (w Wording) EachWord(visit func(token string)) {
	for _, a := range w {
		for _, s := range a.steps {
			if s.choice != nil {
				s.choice.EachWord(visit)
			} else {
				visit(s.token)
			}
		}
	}
}

// EachFirst visits the tokens that a phrase of w can begin with, and reports whether one can be empty.
func (w Wording) EachFirst(visit func(token string)) (mayBeEmpty bool) {
	for _, a := range w {
		isSolid := func(s step) bool {
			if s.choice != nil {
				return !s.choice.EachFirst(visit)
			}
			visit(s.token)
			return true
		}
		if !slices.ContainsFunc(a.steps, isSolid) {
			mayBeEmpty = true
		}
	}
	return mayBeEmpty
}

// Ends lists where the phrases of w end that the tokens spell from start on. Between two of a phrase's tokens may
// come any that passes marks, if that is not nil.
func (w Wording) Ends(tokens []string, start int, passes []bool) []int {
	m := matcher{tokens: tokens, start: start, passes: passes}
	return m.ends(w)
}

type matcher struct {
	tokens []string
	start  int
	passes []bool
	// buffers has one for each depth of choices within choices. Those before depth are in use.
	buffers [][]int
	depth   int
}

// ends is Wording.Ends. The result is valid until the next call.
func (m *matcher) ends(w Wording) []int {
	return slices.DeleteFunc(m.lead(w, m.start), func(end int) bool { return end == m.start })
}

// lead lists the places that w leads to from at, in the first buffer that is not in use.
func (m *matcher) lead(w Wording, at int) []int {
	if m.depth == len(m.buffers) {
		m.buffers = append(m.buffers, nil)
	}
	m.depth++
	ends := m.follow(w, at, m.buffers[m.depth-1][:0])
	m.depth--
	m.buffers[m.depth] = ends
	return ends
}

// follow adds to ends each place that w leads to from at.
func (m *matcher) follow(w Wording, at int, ends []int) []int {
	if len(w) == 1 {
		return m.walk(w[0].steps, at, ends)
	}
	var next uint64
	for i := at; i < len(m.tokens); i++ {
		next |= bitOf(m.tokens[i])
		if !m.mayPass(i) {
			break
		}
	}
	for i := range w {
		if never := w[i].never; never == 0 || next&^never != 0 {
			ends = m.walk(w[i].steps, at, ends)
		}
	}
	return ends
}

func (m *matcher) mayPass(at int) bool { return at > m.start && m.passes != nil && m.passes[at] }

func (m *matcher) walk(steps []step, at int, ends []int) []int {
	for i := range steps {
		s := &steps[i]
		if s.choice != nil {
			places := m.lead(s.choice, at)
			m.depth++
			for _, next := range places {
				ends = m.walk(steps[i+1:], next, ends)
			}
			m.depth--
			return ends
		}
		for at < len(m.tokens) && m.tokens[at] != s.token && m.mayPass(at) {
			at++
		}
		if at == len(m.tokens) || m.tokens[at] != s.token {
			return ends
		}
		at++
	}
	if slices.Contains(ends, at) {
		return ends
	}
	return append(ends, at)
}
