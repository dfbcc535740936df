package load

import (
	"github.com/p3-lang/p3/gen/diag"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/world"
)

// Spec is a theory as it is written, with its imports. Nothing in it is checked but its shape.
type Spec struct {
	Name, Doc Text
	// Files are all that were read. The first is the theory's own.
	Files []*diag.File

	// The environment's fields, each with its type, and its certain relations.
	Entity, Pair, Values []Binding
	Facts                []Relation
	// Kinds are those of entities, with their own fields as Args.
	Kinds []Relation
	// Reads lists the kinds of picture that give an environment.
	Reads []Text

	Types []TypeDecl
	// Domains has, for a type, the expression that lists its values.
	Domains    []Binding
	Predicates []Predicate
	Functions  []Function
	// Denotation has the denotation features.
	Denotation []Templated
	Answers    []Wording
	Language   Language

	// Training holds settings as JSON, by preset. The theory's defaults are under "".
	Training map[string]string
	// Without has the names that any of those settings switch off.
	Without  []Text
	Switches []Text

	HooksPackage, HooksType Text
	Drawing                 Drawing

	// Data and Model name the files that examples train on or load.
	Data, Model Text
	Examples    []Example
}

// Binding is a key with a scalar value.
type Binding struct{ Name, Value Text }

// Relation is a name with typed arguments.
type Relation struct {
	Name, Doc Text
	Args      []Binding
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
	// Probability is given for a bool, and Probabilities for the values of an enum.
	Probability   Text
	Probabilities []Binding
	// When is the test that its arguments must pass to make an instance.
	When Text
	// OneOf is nil unless it picks one class.
	OneOf *OneOf
}

// OneOf is what a pick-one predicate says of its classes.
type OneOf struct {
	// Vector is the field that scores them. Vocabulary is a field that lists them, and Classes a list written out.
	Vector, Vocabulary Text
	Classes            []string
	Scores             world.Scale
	Adjectives         bool
}

// Feature is an instance feature.
type Feature struct {
	Name, Value, Key Text
	Bins             []float64
}

// Templated is a global or denotation feature.
type Templated struct {
	// Expr is what the template has under "of" or "when".
	Name, Expr Text
	// Template is empty if the theory names none that is known.
	Template machine.Template
	// Bins is what it has under "lengths" or "counts".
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

// Wording lists the phrases for one of its owner's values.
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
	// HasMentions is set if the key is there, even with none under it.
	HasMentions bool
	English
}

// Mention makes entries from entities' names.
type Mention struct {
	Category, Form, Name, When Text
	Fuzzy                      bool
	// Classes is the pick-one predicate whose classes are the names, in a mention that the checker adds.
	Classes string
}

// Drawing holds hints for pictures.
type Drawing struct {
	Box, Panel, Layout Text
	Reversed, Hidden   []Text
}

// Example becomes a test.
type Example struct {
	Pos                               diag.Pos
	Environment, Form, Question, Data Text
	Options                           []string
	// Expect is JSON, or empty.
	Expect string
	// Reading and Sentence are the reply's own words, and Declined says that it has no denotation.
	Reading, Sentence Text
	Declined          bool
	Accuracy          float64
	Folds             int
}
