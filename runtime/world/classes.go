package world

// This file reads the class scores from which a pick-one predicate chooses.

import (
	"cmp"
	"math"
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
	// Probabilities are taken as they are.
	Probabilities Scale = "probabilities"
	// Confidences are lower than the chance that a detection is right.
	Confidences Scale = "confidences"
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

// guess is a class, and its share of the scores of all an entity's classes.
type guess struct {
	class string
	share float64
}

// guesses lists the nouns that an entity may be, likeliest first, given its declared fields.
func (d *decoder) guesses(declared []jsonin.Node) []guess {
	for _, predicate := range d.Schema.Predicates {
		if predicate.OneOf == nil || predicate.OneOf.Adjectives {
			continue
		}
		isRead := func(f logic.Field) bool { return "entity."+f.Name == predicate.OneOf.Field }
		if field := slices.IndexFunc(d.Schema.Entity, isRead); field >= 0 {
			return rankClasses(declared[field].Apart(), predicate.OneOf.Scores)
		}
	}
	return nil
}

func rankClasses(scores jsonin.Node, scale Scale) (guesses []guess) {
	scores.Entries(func(member jsonin.Node) {
		if class := Class(member.Name); class != NoClass {
			guesses = append(guesses, guess{class, member.Num})
		}
	})
	slices.SortStableFunc(guesses, func(a, b guess) int { return cmp.Compare(b.share, a.share) })
	total := 0.0
	for i := len(guesses) - 1; i >= 0; i-- { // the top score is needed until the end
		if scale == Logits {
			guesses[i].share = math.Exp(guesses[i].share - guesses[0].share)
		}
		total += guesses[i].share
	}
	for i := range guesses {
		guesses[i].share /= total
	}
	return guesses
}

// sureShare is the share of an entity's class scores above which a name may stand for them all.
const sureShare = 0.97

// rivalsOf lists the fewest other classes that make an entity's top one sure.
func rivalsOf(guesses []guess) (rivals []string) {
	covered := guesses[0].share
	for _, g := range guesses[1:] {
		if covered < sureShare {
			rivals = append(rivals, g.class)
		}
		covered += g.share
	}
	return rivals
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
