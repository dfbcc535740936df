package machine

import (
	"github.com/p3-lang/p3/runtime/internal/vm"
)

// These describe a compiled theory. A program gets one from its generated package's Theory function.
type (
	// Theory is a compiled theory.
	Theory = vm.Theory
	// Source is a text and where it is from: {Name, Text string}.
	Source = vm.Source
	// Fact is a predicate instance with a value, as users name it: {Predicate, Word, Args, Value}.
	Fact = vm.Fact
	// Drawing holds hints for pictures of environments.
	Drawing = vm.Drawing
	// Language is what a theory says about questions.
	Language = vm.Language
	// Mention makes lexicon entries from an environment's entities.
	Mention = vm.Mention
	// Predicate describes an uncertain predicate's features.
	Predicate = vm.Predicate
	// Feature is a feature of one instance.
	Feature = vm.Feature
	// Global is a feature of all the instances that an execution has decided.
	Global = vm.Global
	// DenotationFeature is a feature of an execution's result.
	DenotationFeature = vm.DenotationFeature
	// Template names a kind of global or denotation feature.
	Template = vm.Template
)

// The templates.
const (
	Cycles   = vm.Cycles
	Reuse    = vm.Reuse
	Pairs    = vm.Pairs
	Size     = vm.Size
	Count    = vm.Count
	Elements = vm.Elements
	Pairing  = vm.Pairing
)
