package machine

import "github.com/p3-lang/p3/runtime/internal/vm"

// These describe a theory's words.
type (
	// Lexeme says how English speaks of one of the theory's names.
	Lexeme = vm.Lexeme
	// Inflection has a word's irregular forms.
	Inflection = vm.Inflection
	// Shape sorts words by their signature.
	Shape = vm.Shape
	// Part is a job in the grammar that a theory's own function can do.
	Part = vm.Part
)

// The shapes.
const (
	ShapeTest      = vm.ShapeTest
	ShapeRelation  = vm.ShapeRelation
	ShapeFunction  = vm.ShapeFunction
	ShapeMeasure   = vm.ShapeMeasure
	ShapeAttribute = vm.ShapeAttribute
	ShapeValue     = vm.ShapeValue
	ShapeChange    = vm.ShapeChange
	ShapeEffect    = vm.ShapeEffect
	ShapeLink      = vm.ShapeLink
	ShapeTopic     = vm.ShapeTopic
	ShapePart      = vm.ShapePart
)

// The parts.
const (
	PartThe         = vm.PartThe
	PartMost        = vm.PartMost
	PartLeast       = vm.PartLeast
	PartCause       = vm.PartCause
	PartDirectCause = vm.PartDirectCause
)
