package machine

import "github.com/p3-lang/p3/runtime/internal/vm"

// PointerTo converts an optional value to a Go pointer.
func PointerTo[T any](w Word, convert func(Word) T) *T { return vm.PointerTo(w, convert) }

// OptionalOf converts a Go pointer to an optional value.
func OptionalOf[T any](pointer *T, convert func(T) Word) Word { return vm.OptionalOf(pointer, convert) }

// ListOf converts a Go slice to a list.
func ListOf[T any](m *Machine, items []T, convert func(T) Word) Word {
	return vm.ListOf(m, items, convert)
}

// SliceOf converts a list to a Go slice.
func SliceOf[T any](m *Machine, list Word, convert func(Word) T) []T {
	return vm.SliceOf(m, list, convert)
}
