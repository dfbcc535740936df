package load

import (
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/world"
)

// Parts lists what a word may have under "stands_for".
var Parts = []string{
	string(machine.PartThe), string(machine.PartMost), string(machine.PartLeast),
	string(machine.PartCause), string(machine.PartDirectCause),
}

var (
	phrases = world.AnyOf(expression, words)

	// phraseKeys are the keys of a word that take phrases.
	phraseKeys = keys{
		"noun":                about("nouns, in the singular", phrases),
		"adjective":           about("adjectives", phrases),
		"verb":                about("verbs, in the plain form; the first argument is the subject", phrases),
		"preposition":         about(`what goes between "a is" and "b"`, phrases),
		"subject_noun":        about("nouns for the first argument: a is a NOUN of b", phrases),
		"object_noun":         about("nouns for the second argument: b is a NOUN of a", phrases),
		"reverse_verb":        about("verbs whose subject is the second argument", phrases),
		"reverse_preposition": about(`what goes between "b is" and "a"`, phrases),
		"measure":             about("nouns for a number that an entity has", phrases),
		"more":                about("adjectives for much of a measure", phrases),
		"less":                about("adjectives for little of a measure", phrases),
		"unit":                about("what a measure counts, in the singular", phrases),
		"attribute":           about("nouns for an enum or a string that an entity has", phrases),
		"change":              about("verbs with no object, for what an entity undergoes", phrases),
		"determiner":          about(`words such as "fewer" that make a change of a noun`, phrases),
		"outcome":             about("verbs with no object, for what befalls an entity after a change", phrases),
	}
	wordSchema = world.ObjectOf(with(phraseKeys, keys{
		"symmetric":  about("the relation holds both ways", flag),
		"everything": about("all things worth asking about pass this test", flag),
		"because":    about("a function of the same arguments, whose result says why this one is true", word),
		"stands_for": about("the part that the function plays in the grammar", oneOf(Parts...)),
	}))
	inflectionSchema = world.ObjectOf(keys{
		"plural": word, "past": word, "participle": word, "comparative": word, "superlative": word,
	})
	englishKeys = keys{
		"words": about("how English speaks of each function, predicate, fact, field, enum value or record",
			world.MapOf(wordSchema)),
		"irregular":    about("irregular forms, by a word's plain form", world.MapOf(inflectionSchema)),
		"setting":      about("what people call a whole environment", phrases),
		"filler":       about("phrases that add nothing to a question", phrases),
		"unlisted":     about("a certain test; answers leave out the entities that pass it", word),
		"proper_names": about(`whether replies write names without "the"; if left out, those with a capital`, flag),
	}
)
