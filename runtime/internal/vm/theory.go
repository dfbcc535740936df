// Package machine is the surface that generated code runs on.
//
// A Machine runs one execution until it ends or needs a choice. Its whole state
// is then a short stack of words: for each open call, the variables that are
// still live and the state to resume. Generated functions and compiled logical
// forms share that stack. What happens at a choice is package search's business.
package vm

import (
	"fmt"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// Word is a value: see package value.
type Word = value.Word

// Theory is a compiled theory.
type Theory struct {
	Name, Doc string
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
	// Questions are those of the theory's examples, for the help and the playground.
	Questions []string
	// Training holds the theory's settings as JSON, by preset; "" has its defaults.
	Training map[string]string
	// Meaning holds a digest of each declaration, which ties a model to its theory.
	Meaning map[string]string
	// Sites are the places in the theory's source that a fault can name.
	Sites []string
	// Step runs the generated code from a state.
	Step func(m *Machine, state Word)
}

// Predicate holds an uncertain predicate's features.
type Predicate struct {
	Features []Feature
	// Fire reports an instance's features, through Real, Binned, Keyed and Vector.
	Fire    func(m *Machine, args []Word)
	Globals []Global
}

// Feature is an instance feature.
type Feature struct {
	Name string
	Bins []float64
	Key  *logic.Type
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
	Name     *weights.Name
	Template Template
	// Bins are the lengths, counts or sizes that have a feature each. The last
	// takes all that are larger.
	Bins []int
	// Of gives what an instance uses, for Reuse. For Pairs it takes the
	// arguments of two instances and says whether they count.
	Of func(m *Machine, args []Word) Word
}

// DenotationFeature is a feature of an execution's result.
type DenotationFeature struct {
	Name      string
	Template  Template
	UpTo      int
	MinCount  int
	Functions []string
}

// Language is what a theory says about questions.
type Language struct {
	// Lexicon is the text of each lexicon file, by name.
	Lexicon []Source
	// Categories gives atomic categories their types.
	Categories  []logic.Field
	Roots       []string
	Mentions    []Mention
	FoldPlurals bool
	// StopWords name no entity by themselves, even if they are in its name.
	StopWords []string
}

// Source is a text and where it is from.
type Source struct{ Name, Text string }

// Mention makes lexicon entries from an environment's entities.
type Mention struct {
	Category string
	// Form is a function of the entity's name.
	Form  string
	Fuzzy bool
	// Name returns the string that stands for the entity args[0], or None to leave it out.
	Name func(m *Machine, args []Word) Word
}

// Drawing holds a theory's hints for pictures of its environments.
type Drawing struct {
	// Box names the entity field that places an entity.
	Box string `json:"box,omitempty"`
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
		for _, g := range p.Globals {
			names = append(names, t.Schema.Predicates[i].Name+"."+g.Name.Text)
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
