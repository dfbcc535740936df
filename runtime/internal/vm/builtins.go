package vm

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/value"
)

var (
	errOverflow = errors.New("an int is outside -2^53 to 2^53")
	errNotReal  = errors.New("a float is infinite or not a number")
	errZero     = errors.New("division by zero")
	errNone     = errors.New("an optional value is None; test it with `!= None` first")
)

// Int checks the result of adding or subtracting ints.
func (m *Machine) Int(n Word, site int) Word {
	if n > value.MaxInt || n < -value.MaxInt {
		m.fault(site, errOverflow)
	}
	return n
}

// Multiply multiplies ints.
func (m *Machine) Multiply(a, b Word, site int) Word {
	m.Truncate(float64(a)*float64(b), site)
	return m.Int(a*b, site)
}

// Finite encodes the result of float arithmetic.
func (m *Machine) Finite(f float64, site int) Word {
	if f-f != 0 {
		m.fault(site, errNotReal)
	}
	return value.Float(f)
}

// Truncate converts a float to an int.
func (m *Machine) Truncate(f float64, site int) Word {
	if math.Abs(f) > value.MaxInt {
		m.fault(site, errOverflow)
	}
	return Word(f)
}

// Divide divides floats.
func (m *Machine) Divide(a, b Word, site int) Word {
	if b == 0 {
		m.fault(site, errZero)
	}
	return m.Finite(a.Float()/b.Float(), site)
}

// Modulo is the remainder with the sign of b.
func (m *Machine) Modulo(a, b Word, site int) Word {
	if b == 0 {
		m.fault(site, errZero)
	}
	return (a%b + b) % b
}

// Quotient divides ints and rounds down.
func (m *Machine) Quotient(a, b Word, site int) Word { return (a - m.Modulo(a, b, site)) / b }

// Present unwraps an optional value.
func (m *Machine) Present(w Word, site int) Word {
	if w == value.None {
		m.fault(site, errNone)
	}
	return w
}

// Index returns an item of a list. A negative index counts from the end.
func (m *Machine) Index(list, index Word, site int) Word {
	items := m.Items(list)
	n := Word(len(items))
	if index < -n || index >= n {
		m.fault(site, fmt.Errorf("index %d is out of range for a list of %d", index, n))
	}
	return items[(index+n)%n]
}

// Concat joins two lists.
func (m *Machine) Concat(a, b Word, site int) Word {
	m.reserve(int(m.Len(a)+m.Len(b)), site)
	m.scratch = append(append(m.scratch[:0], m.Items(a)...), m.Items(b)...)
	return m.Tuple(m.scratch...)
}

// Union is the set of what is in either set.
func (m *Machine) Union(a, b Word, site int) Word {
	if a == b {
		return a
	}
	return m.Set(m.Concat(a, b, site))
}

// Keep is the set of what is in a and, according to inB, in or not in b.
func (m *Machine) Keep(a, b Word, inB bool) Word {
	m.scratch = m.scratch[:0]
	for _, item := range m.Items(a) {
		if _, found := slices.BinarySearchFunc(m.Items(b), item, m.Compare); found == inB {
			m.scratch = append(m.scratch, item)
		}
	}
	return m.Tuple(m.scratch...)
}

// Range lists the ints from first up to end.
func (m *Machine) Range(first, end Word, site int) Word {
	m.reserve(int(max(end-first, 0)), site)
	m.scratch = m.scratch[:0]
	for i := first; i < end; i++ {
		m.scratch = append(m.scratch, i)
	}
	return m.Tuple(m.scratch...)
}

// Words lists a string's tokens.
func (m *Machine) Words(s Word) Word {
	return m.ofString(&m.words, s, func(s string) Word {
		return ListOf(m, text.Tokens(s), m.String)
	})
}

// FamilyWord is the spelling of a string under which a family keeps its weights and labels.
func (m *Machine) FamilyWord(s Word) Word {
	return m.ofString(&m.keys, s, func(s string) Word { return m.String(text.Key(s)) })
}

// ofString remembers a function of a string, so that the step loop handles no text twice.
func (m *Machine) ofString(known *[]Word, s Word, compute func(string) Word) Word {
	for len(*known) <= s.Index() {
		*known = append(*known, value.None)
	}
	if (*known)[s.Index()] == value.None {
		(*known)[s.Index()] = compute(m.Text(s))
	}
	return (*known)[s.Index()]
}

// IndexOf converts an enum value or an entity's id that hand-written Go returned.
func (m *Machine) IndexOf(name string, names []string, site int) Word {
	i := slices.Index(names, name)
	if i < 0 {
		m.fault(site, fmt.Errorf("the Go function returned %q, which is not one of %v", name, names))
	}
	return Word(i)
}

// PointerTo converts an optional value to a Go pointer.
func PointerTo[T any](w Word, convert func(Word) T) *T {
	if w == value.None {
		return nil
	}
	return new(convert(w))
}

// OptionalOf converts a Go pointer to an optional value.
func OptionalOf[T any](pointer *T, convert func(T) Word) Word {
	if pointer == nil {
		return value.None
	}
	return convert(*pointer)
}

// ListOf converts a Go slice to a list.
func ListOf[T any](m *Machine, items []T, convert func(T) Word) Word {
	words := make([]Word, len(items))
	for i, item := range items {
		words[i] = convert(item)
	}
	return m.Tuple(words...)
}

// SliceOf converts a list to a Go slice.
func SliceOf[T any](m *Machine, list Word, convert func(Word) T) []T {
	items := make([]T, m.Len(list))
	for i, w := range m.Items(list) {
		items[i] = convert(w)
	}
	return items
}
