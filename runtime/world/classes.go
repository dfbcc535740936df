package world

// This file reads the class scores from which a pick-one predicate chooses.

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// OneOf describes a pick-one predicate, whose values are the classes that a vector scores, or None.
type OneOf struct {
	// Field is the vector's declaration, such as "entity.classes".
	Field string
	// Scores says what its numbers are.
	Scores Scale
	// Vocabulary names the one of the schema's Values that lists more classes, if any. Classes lists them outright.
	Vocabulary string
	Classes    []string
	// Adjectives says that the classes are adjectives, and not nouns.
	Adjectives bool
}

// Scale is a kind of class score.
type Scale string

// The kinds of class score.
const (
	// Confidences rank detections, and say only roughly how likely each is.
	Confidences Scale = "confidences"
	// Probabilities are taken as they are.
	Probabilities Scale = "probabilities"
	// Logits go through a softmax.
	Logits Scale = "logits"
)

// NoClass spells the value of a pick-one predicate that is none of the classes.
const NoClass = "none"

// Class is the one spelling of a class's name, whatever its letter case and spacing.
func Class(name string) string { return text.Key(name) }

// class is the word for a class's name.
func (d *decoder) class(name string) value.Word {
	if Class(name) == NoClass {
		return value.None
	}
	return d.Heap.String(Class(name))
}

// readClasses checks a vector that a pick-one predicate reads, and gives it its Classes. It leaves any other alone.
func (d *decoder) readClasses(v *Vector, n jsonin.Node) {
	for _, predicate := range d.Schema.Predicates {
		if predicate.OneOf == nil || predicate.OneOf.Field != v.Field || len(v.Names) == 0 {
			continue
		}
		n.Expect(n.IsObject(), `scores by the names of their classes, as in {"name": 0.8}`)
		v.Classes = nil
		n.Entries(func(member jsonin.Node) {
			checkScore(member, predicate)
			v.Classes = append(v.Classes, d.class(member.Name))
		})
	}
}

func checkScore(member jsonin.Node, predicate Relation) {
	if Class(member.Name) == "" {
		member.Fail("a class of %s has no name", predicate.Name)
	}
	if member.Num < 0 && predicate.OneOf.Scores != Logits {
		member.Fail("the score of %q is %g, which is below 0; for logits, give %s the key `scores: logits`",
			member.Name, member.Num, predicate.Name)
	}
}

// topClass is what to call an entity that has no name, given its declared fields. It is empty if no noun has a score.
func (d *decoder) topClass(declared []jsonin.Node) (name string) {
	for _, predicate := range d.Schema.Predicates {
		isRead := func(f logic.Field) bool { return "entity."+f.Name == predicate.OneOf.Field }
		if predicate.OneOf == nil || predicate.OneOf.Adjectives || !slices.ContainsFunc(d.Schema.Entity, isRead) {
			continue
		}
		best := 0.0
		declared[slices.IndexFunc(d.Schema.Entity, isRead)].Apart().Entries(func(member jsonin.Node) {
			if Class(member.Name) != NoClass && (name == "" || member.Num > best) {
				name, best = Class(member.Name), member.Num
			}
		})
		break
	}
	return name
}

// isVocabulary reports whether a field of the whole environment lists a predicate's classes. A file may leave it out.
func (s *Schema) isVocabulary(f logic.Field) bool {
	return slices.ContainsFunc(s.Predicates, func(r Relation) bool {
		return r.OneOf != nil && r.OneOf.Vocabulary == f.Name
	})
}

// Vocabulary lists the classes that the theory or the environment says that a pick-one predicate can have.
func (e *Env) Vocabulary(predicate int) []string {
	oneOf := e.Schema.Predicates[predicate].OneOf
	var classes []string
	for _, name := range oneOf.Classes {
		classes = append(classes, Class(name))
	}
	for i, f := range e.Schema.Values {
		if f.Name != oneOf.Vocabulary || e.Values[i] == value.None {
			continue
		}
		for _, name := range e.Heap.Items(e.Values[i]) {
			classes = append(classes, Class(e.Heap.Text(name)))
		}
	}
	return classes
}

// Classes lists, in order, those of a pick-one predicate that have a score, are known, or are in its vocabulary.
func (e *Env) Classes(predicate int) []string {
	classes := e.Vocabulary(predicate)
	add := func(words []value.Word) {
		for _, class := range words {
			if class != value.None {
				classes = append(classes, e.Heap.Text(class))
			}
		}
	}
	for _, v := range e.Vectors {
		if v.Field == e.Schema.Predicates[predicate].OneOf.Field {
			add(v.Classes)
		}
	}
	if known := e.Known[predicate]; known != nil {
		add(known.Values)
	}
	slices.Sort(classes)
	return slices.Compact(classes)
}
