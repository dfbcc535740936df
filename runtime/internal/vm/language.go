package vm

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/logic"
)

// Language is what a theory says about questions.
type Language struct {
	// Lexicon is the text of each lexicon file, by name.
	Lexicon []Source
	// Categories gives atomic categories their types.
	Categories []logic.Field
	// Roots are the categories that a whole question may have.
	Roots    []string
	Mentions []Mention
	// FoldPlurals reads a plural as its singular.
	FoldPlurals bool
	// StopWords name no entity by themselves, even if they are in its name.
	StopWords []string

	// English says that the shared grammar reads the theory's questions.
	English bool
	// Words has the declared ones in order, and then those that were made from names.
	Words []Lexeme
	// Irregular corrects the inflection of single words, by their plain form.
	Irregular map[string]Inflection
	// Setting lists what people call a whole environment. Replies use the first.
	Setting []string
	// Filler lists phrases that add nothing to a question in this domain.
	Filler []string
	// Unlisted names a certain test of an entity, if there is one. Answers leave out the entities that pass it.
	Unlisted string
	// ProperNames says whether entities' names go without "the". If it is nil, those with a capital do.
	ProperNames *bool
}

// Tokens splits a phrase as a question is split.
func (l *Language) Tokens(phrase string) []string {
	tokens := text.Tokens(phrase)
	if l.FoldPlurals {
		for i, token := range tokens {
			tokens[i] = text.Singular(token)
		}
	}
	return tokens
}

// DeclaresWords reports whether any of the words is an author's own.
func (l *Language) DeclaresWords() bool {
	return slices.ContainsFunc(l.Words, func(word Lexeme) bool { return !word.FromName })
}

// Person returns the test or value that has the noun "person" or "human", which is what "who" asks for, or else nil.
func (l *Language) Person() *Lexeme {
	for i := range l.Words {
		word := &l.Words[i]
		isKind := word.Shape == ShapeTest || word.Shape == ShapeValue
		if isKind && (slices.Contains(word.Noun, "person") || slices.Contains(word.Noun, "human")) {
			return word
		}
	}
	return nil
}

// Source is a text and where it is from.
type Source struct{ Name, Text string }

// Mention makes lexicon entries from an environment's entities.
type Mention struct {
	Category string
	// Form is a function of the entity's name.
	Form string
	// Fuzzy also matches plurals, parts of names and typos.
	Fuzzy bool
	// Classes, if set, is a pick-one predicate. Its classes are then the names, and no entity's.
	Classes string
}

// Inflection has a word's irregular forms. An empty one is regular.
type Inflection struct {
	Plural, Past, Participle, Comparative, Superlative string
}

// Lexeme says how English speaks of one of the theory's names. Each list has plain phrases in lower case, not
// inflected, and replies use the first. Its Shape says which lists it may have.
type Lexeme struct {
	// Name is a constant of the signature, an enum value as TYPE.VALUE, or a record type.
	Name string
	// Member is the word that indexes Name, if that is a family.
	Member string
	Shape  Shape
	// Doc is the declaration's own.
	Doc string
	// FromName marks a word that nobody declared.
	FromName bool

	Noun, Adjective, Verb []string
	// Preposition is any phrase that goes after "is" and awaits an object.
	Preposition []string
	// A SubjectNoun names the first argument by the second, and an ObjectNoun the second by the first.
	SubjectNoun, ObjectNoun []string
	// These two have the second argument as their subject.
	ReverseVerb, ReversePreposition []string
	// More and Less are a measure's adjectives, and Unit what it counts.
	More, Less, Unit []string
	// Change has verbs with no object, and Determiner words such as "fewer" that make a change of a noun.
	Change, Determiner []string
	// Outcome has verbs with no object, for what befalls an entity after a change.
	Outcome []string

	// Kinds has, for each argument, the kinds of entity that the word can be said of, with spaces between.
	// One that is empty or missing stands for all.
	Kinds []string

	Symmetric bool
	// Everything marks the test that all things worth asking about pass, and that the other words imply.
	Everything bool
	// Because names a function of the same arguments, whose result says why this one is true.
	Because string
	// StandsFor is the part that the function plays in the grammar, if it plays one.
	StandsFor Part
}

// Shape sorts words by their signature.
type Shape string

// The shapes. An event is a record that a change returns.
const (
	// ShapeTest is entity to bool: Noun, Adjective, and Verb with no object.
	ShapeTest Shape = "test"
	// ShapeRelation is two entities to bool, or an entity to a collection of them: Verb, Preposition, SubjectNoun,
	// ObjectNoun, ReverseVerb and ReversePreposition.
	ShapeRelation Shape = "relation"
	// ShapeFunction is entity to entity: Noun.
	ShapeFunction Shape = "function"
	// ShapeMeasure is entity to number: Noun, More, Less and Unit.
	ShapeMeasure Shape = "measure"
	// ShapeAttribute is entity to enum or string: Noun.
	ShapeAttribute Shape = "attribute"
	// ShapeValue is a value of an enum: Noun, Adjective and Verb, which are true of what has it as an attribute.
	ShapeValue Shape = "value"
	// ShapeChange is entity to event: Change, Noun, Adjective, Determiner, and Verb with the entity as its object.
	ShapeChange Shape = "change"
	// ShapeEffect is an event and an entity to bool: Verb and Outcome.
	ShapeEffect Shape = "effect"
	// ShapeLink is a record of two entities: Verb, whose subject is the first.
	ShapeLink Shape = "link"
	// ShapeTopic is any other function of no, one or two entities: Noun, as in "the N", "the N of a" and
	// "the N between a and b".
	ShapeTopic Shape = "topic"
	// ShapePart has only StandsFor.
	ShapePart Shape = "part"
)

// Part is a job in the grammar that a theory's own function can do.
type Part string

// The parts.
const (
	// PartThe picks the entity that a description names, from a set.
	PartThe Part = "the"
	// PartMost and PartLeast pick one entity from a set, by a measure.
	PartMost  Part = "most"
	PartLeast Part = "least"
	// PartCause and PartDirectCause say whether one event brings about another: at all, and in one step.
	PartCause       Part = "cause"
	PartDirectCause Part = "direct_cause"
)

// The functions of std/layout that the grammar has phrases for.
const (
	Distance = "distance_of"
	Between  = "is_between"
)

// PersonClass is the class that "who" and "anyone" ask for, if the theory has no word for people.
const PersonClass = "person"

// NounClassifier names the first pick-one predicate whose classes are nouns. It is empty if there is none.
func (l *Language) NounClassifier() string {
	for _, mention := range l.Mentions {
		if mention.Classes != "" && mention.Category == "N" {
			return mention.Classes
		}
	}
	return ""
}

// NamesKind reports whether the word says what a thing is, and so can be asked of anything.
func (w *Lexeme) NamesKind() bool { return w.Shape == ShapeTest && len(w.Noun) > 0 }
