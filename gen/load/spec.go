package load

import (
	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/runtime/machine"
)

// Spec is a theory as it is written, with its imports. Nothing in it is checked but its shape.
type Spec struct {
	Name, Doc Text
	// Files are all that were read. The first is the theory's own.
	Files []*diag.File

	Entity, Pair, Values []Binding
	Facts                []Relation
	Types                []TypeDecl
	Domains              []Binding
	Predicates           []Predicate
	Functions            []Function
	Denotation           []Templated
	Answers              []Wording
	Language             Language
	// Training holds settings as JSON, by preset.
	Training     map[string]string
	Without      []Text // what settings switch off
	Switches     []Text
	HooksPackage Text
	HooksType    Text
	Drawing      Drawing
	Data, Model  Text
	Examples     []Example
}

// Binding is a key with a scalar value.
type Binding struct{ Name, Value Text }

// Relation is a name with typed arguments.
type Relation struct {
	Name Text
	Args []Binding
}

// TypeDecl is an enum if it has Values, and otherwise a record.
type TypeDecl struct {
	Name   Text
	Values []Text
	Fields []Binding
}

// Predicate is an uncertain predicate.
type Predicate struct {
	Relation
	Returns  Text
	Family   bool
	Features []Feature
	Globals  []Templated
}

// Feature is an instance feature.
type Feature struct {
	Name, Value, Key Text
	Bins             []float64
}

// Templated is a global or denotation feature.
type Templated struct {
	Name, Expr     Text
	Template       machine.Template
	Bins           []int
	UpTo, MinCount int
	Functions      []Text
}

// Function is a deterministic function, or one that uses choose.
type Function struct {
	Relation
	Returns, Body Text
	Go, Helper    bool
}

// Wording lists the phrases for one value.
type Wording struct {
	Owner, Value Text
	Phrases      []string
}

// Language is what the theory says about questions.
type Language struct {
	Lexicons    []*diag.File
	Categories  []Binding
	Roots       []Text
	Mentions    []Mention
	FoldPlurals bool
	StopWords   []string
}

// Mention makes entries from entities' names.
type Mention struct {
	Category, Form, Name, When Text
	Fuzzy                      bool
}

// Drawing holds hints for pictures.
type Drawing struct {
	Box              Text
	Reversed, Hidden []Text
}

// Example becomes a test.
type Example struct {
	Pos                               diag.Pos
	Environment, Form, Question, Data Text
	Options                           []string
	// Expect is JSON, or empty.
	Expect   string
	Accuracy float64
	Folds    int
}

// Strings returns the values of scalars.
func Strings(texts []Text) (values []string) {
	for _, t := range texts {
		values = append(values, t.Value)
	}
	return values
}
