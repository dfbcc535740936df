package vm

import (
	"fmt"
	"slices"

	"github.com/p3-lang/p3/runtime/value"
)

// These convert between words and the Go types that hand-written functions take and return.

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
	items := make([]T, m.Count(list))
	for i, w := range m.Items(list) {
		items[i] = convert(w)
	}
	return items
}
