// Package machine is the surface that generated code calls.
package machine

import (
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
)

// RunGoGenerateIfThisIsUndefined1 is named by generated code.
const RunGoGenerateIfThisIsUndefined1 = true

// These are defined by the virtual machine.
type (
	Theory            = vm.Theory
	Source            = vm.Source
	Fact              = vm.Fact
	Drawing           = vm.Drawing
	Language          = vm.Language
	Mention           = vm.Mention
	Predicate         = vm.Predicate
	Feature           = vm.Feature
	Global            = vm.Global
	DenotationFeature = vm.DenotationFeature
	Template          = vm.Template
	Machine           = vm.Machine
	Word              = vm.Word
)

// These are defined by the virtual machine.
const (
	Cycles   = vm.Cycles
	Reuse    = vm.Reuse
	Pairs    = vm.Pairs
	Size     = vm.Size
	Count    = vm.Count
	Elements = vm.Elements
	Pairing  = vm.Pairing
	Unknown  = vm.Unknown
)

// NewName names a global feature.
var NewName = weights.NewName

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
