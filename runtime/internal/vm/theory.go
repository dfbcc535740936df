package vm

import (
	"context"
	"fmt"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/world"
)

// Theory is a compiled theory.
type Theory struct {
	Name, Doc string
	// Signature has the names that logical forms may use, and Schema the fields of an environment.
	Signature *logic.Signature
	Schema    *world.Schema
	// Predicates are in the order of Schema.Predicates.
	Predicates []Predicate
	Denotation []DenotationFeature
	// Switches name the parts of the theory that the setting "without" can turn off.
	Switches []string
	Language Language
	// Answers lists the phrases that options use for each enum value or function.
	Answers map[string][]string
	Drawing Drawing
	// ReadPicture makes an environment of a PNG, JPEG, GIF or WebP, and is nil unless the theory reads pictures. A
	// program may put its own here. It gets the file's name for messages, and may be called from several goroutines.
	ReadPicture func(ctx context.Context, schema *world.Schema, file string, raw []byte) (*world.Env, error)
	// Questions are those of the theory's examples, for the help and the playground.
	Questions []string
	// Training holds the theory's settings as JSON, by preset; "" has its defaults.
	Training map[string]string
	// Meaning holds a digest of each declaration, which ties a model to its theory.
	Meaning map[string]string
	// Sites are the places in the theory's source that a fault can name. The first is unused: see SiteForm.
	Sites []string
	// Operators holds the state at which each built-in operation of logical forms starts, by a name such as
	// "int +". The compiler writes each from a body such as `a + b`, so that an operator cannot mean one
	// thing in a body and another in a form.
	Operators map[string]Word
	// Bottoms holds, for the entry state of each resumable function that has a least fixed point, the value from
	// which it is iterated: False, or the empty set.
	Bottoms map[Word]Word
	// Loops lists the loops around each state, outermost first.
	Loops map[Word][]Loop
	// Tallies has the states of each function that only adds to the int that it returns. Each says how far under
	// it that int is saved, and the entry has 0.
	Tallies map[Word]int
	// Fused has, for the entry of a function that only goes through the list that it takes first, that of a copy which
	// takes a test before the list, and skips the items that fail it.
	Fused map[Word]Word
	// NewCode puts the generated code on a machine.
	NewCode func(*Machine) Code
}

// Loop is a loop that a state lies in.
type Loop struct {
	// First is the first state within it.
	First Word
	// Counter is how far under the state the loop's position is saved.
	Counter int
}

// Predicate describes an uncertain predicate's features. Their weights lie at offsets from 1 up, in this
// order: one for each feature, or one for each of its bins.
type Predicate struct {
	Features []Feature
	Globals  []Global
	// Given says that the theory gives its probabilities, to which any features add.
	Given bool
	// Guarded says that it has instances only for the arguments that pass a test.
	Guarded bool
}

// Feature is a feature of one instance.
type Feature struct {
	Name string
	// Bins are the edges of a binned feature.
	Bins []float64
	// Key is the type of a keyed feature's keys.
	Key *logic.Type
}

// BinLabels names the weights of a binned feature, from the lowest bin up.
func (f Feature) BinLabels() (labels []string) {
	edges := f.Bins
	if len(edges) == 0 {
		return nil
	}
	labels = append(labels, fmt.Sprintf("below %g", edges[0]))
	for i := 1; i < len(edges); i++ {
		labels = append(labels, fmt.Sprintf("%g to %g", edges[i-1], edges[i]))
	}
	return append(labels, fmt.Sprintf("above %g", edges[len(edges)-1]))
}

// Template names a kind of global or denotation feature.
type Template string

// The templates.
const (
	Cycles   Template = "cycles"
	Reuse    Template = "reuse"
	Pairs    Template = "pairs"
	Size     Template = "size"
	Count    Template = "count"
	Elements Template = "elements"
	Pairing  Template = "pairing"
)

// Global is a feature of all the instances of a predicate that an execution has decided.
type Global struct {
	Name     string
	Template Template
	// Bins are the lengths, counts or sizes that have a feature each. The last
	// takes all that are larger.
	Bins []int
	// Offset is that of its first weight.
	Offset int
}

// DenotationFeature is a feature of an execution's result.
type DenotationFeature struct {
	Name     string
	Template Template
	// UpTo is the largest size or count with a feature of its own.
	UpTo int
	// A pairing joins one of Functions with an entity's name, if that holds in MinCount labelled environments.
	MinCount  int
	Functions []string
}

// Drawing holds a theory's hints for pictures of its environments.
type Drawing struct {
	// Box names the entity field that places an entity.
	Box string `json:"box,omitempty"`
	// Panel names an entity field. Entities that differ in it have coordinates of their own, and are drawn apart.
	Panel string `json:"panel,omitempty"`
	// Layout is "levels" to draw entities in rows even if they have boxes. It is otherwise "boxes", or empty.
	Layout string `json:"layout,omitempty"`
	// Reversed names relations whose arrows run from the second argument to the first.
	Reversed []string `json:"reversed,omitempty"`
	// Hidden names relations that are not drawn.
	Hidden []string `json:"hidden,omitempty"`
}

// CheckSwitch says whether the setting "without" can name this.
func (t *Theory) CheckSwitch(name string) error {
	names := []string{"instance", "global", "denotation"}
	for i, p := range t.Predicates {
		for _, f := range p.Features {
			names = append(names, t.Schema.Predicates[i].Name+"."+f.Name)
		}
		if t.Schema.Predicates[i].OneOf != nil {
			names = append(names, t.Schema.Predicates[i].Name+"."+Calibration)
		}
		for _, g := range p.Globals {
			names = append(names, t.Schema.Predicates[i].Name+"."+g.Name)
		}
	}
	for _, f := range t.Denotation {
		names = append(names, "denotation."+f.Name)
	}
	for _, f := range t.Schema.Entity {
		if f.Type == logic.Bool {
			names = append(names, "entity."+f.Name)
		}
	}
	names = append(names, t.Switches...)
	if slices.Contains(names, name) {
		return nil
	}
	return fmt.Errorf("there is no feature %q to go without%s", name, text.Suggest(name, names))
}
