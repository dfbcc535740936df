package load

import (
	"maps"
	"reflect"
	"slices"

	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/runtime/world"
)

// The loader takes the keys that it allows from these schemas, so the two cannot drift apart.

type (
	schema = world.JSONSchema
	keys   = map[string]*schema
)

// about returns a copy of s with a description.
func about(description string, s *schema) *schema {
	described := *s
	described.Description = description
	return &described
}

func oneOf(words ...string) *schema { return &schema{Enum: words} }

var (
	// YAML may read a plain word or an expression as a bool or a number, so the schemas allow those too.
	word       = world.Of("string", "boolean")
	words      = world.ListOf(world.Of("string", "number", "boolean"))
	whole      = world.Of("integer")
	flag       = world.Of("boolean")
	expression = world.Of("string", "number", "boolean")
	typed      = world.MapOf(about("a type, such as entity or set[entity]", world.Of("string")))
	docKey     = about("what this is for", world.Of("string"))

	environmentSchema = world.ObjectOf(keys{
		"entity": about("each entity's fields, beyond id, name and aliases", typed),
		"kinds":  about("kinds of entity, each with its own fields", world.MapOf(world.AnyOf(typed, world.Of("null")))),
		"pair":   about("the fields of a pair of entities", typed),
		"values": about("fields of the whole environment", typed),
		"facts":  about("certain relations, each with its arguments", world.MapOf(typed)),
	})
	featureSchema = world.ObjectOf(keys{
		"value": about("a bool, a number or a vector; 1 if left out", expression),
		"bins":  about("edges that turn the value into indicators", world.ListOf(world.Of("number"))),
		"key":   about("gives each key its own weight", expression),
	})
	globalSchema = world.ObjectOf(keys{
		"template": oneOf("cycles", "reuse", "pairs", "size"),
		"lengths":  about("cycles: the lengths with a feature each", world.ListOf(whole)),
		"of":       about("reuse: what a true instance uses", expression),
		"counts":   about("reuse: the numbers of uses with a feature each", world.ListOf(whole)),
		"when": about("pairs: which two true instances count; "+
			"the second's arguments start with other_", expression),
		"up_to": about("size: the largest size with its own feature", whole),
	}, "template")
	predicateSchema = world.ObjectOf(keys{
		"doc": docKey, "args": typed,
		"returns": about("bool, or an enum", world.Of("string")),
		"family":  about("one predicate per word, as in name['word'](x)", flag),
		"probability": about("the probability of True, or of each value of an enum; features start from it",
			world.AnyOf(expression, world.MapOf(expression))),
		"when":       about("a certain test of the arguments, without which there is no instance", expression),
		"one_of":     about("a vector of scores by class, such as x.classes; the predicate picks one class", word),
		"vocabulary": about("one_of: all the classes, as a list or a field of values", world.AnyOf(word, words)),
		"scores": about("one_of: what the numbers are; probabilities if left out",
			oneOf(string(world.Probabilities), string(world.Confidences), string(world.Logits))),
		"as":              about("one_of: what the classes are; nouns if left out", oneOf("nouns", "adjectives")),
		"features":        world.MapOf(world.AnyOf(expression, featureSchema)),
		"global_features": world.MapOf(globalSchema),
	})
	functionSchema = world.ObjectOf(keys{
		"doc": docKey, "args": typed,
		"returns": about("the result's type", world.Of("string")),
		"body":    about("statements whose last expression is the result", expression),
		"go":      about("the function is a method of the hooks type, written in Go", flag),
		"helper":  about("keep it out of learned lexicons", flag),
	}, "returns")
	denotationSchema = world.ObjectOf(keys{
		"template":  oneOf("size", "count", "elements", "pairing"),
		"up_to":     about("size, count: the largest number with its own feature", whole),
		"functions": about("pairing: the one-argument functions to pair with entities' names", words),
		"min_count": about("pairing: how often a pair must occur in training", whole),
	}, "template")
	mentionSchema = world.ObjectOf(keys{
		"category": about("the entry's category", world.Of("string")),
		"form":     about("a function of the entity's name", world.Of("string")),
		"name":     about("the name of the entity x; x.name if left out", expression),
		"when":     about("which entities x get the entry", expression),
		"fuzzy":    about("match plurals, parts of names and typos; true if left out", flag),
	}, "category", "form")
	languageSchema = world.ObjectOf(with(englishKeys, keys{
		"lexicon":      about("lexicon files", world.AnyOf(word, words)),
		"categories":   about("the type of each atomic category", typed),
		"roots":        about("the categories that a whole question may have", words),
		"mentions":     about("entries made from entities' names", world.ListOf(mentionSchema)),
		"fold_plurals": about("read plural and singular words alike", flag),
		"stop_words":   about("words that name no entity by themselves", words),
	}))
	importedLanguageSchema = world.ObjectOf(keys{"words": englishKeys["words"], "irregular": englishKeys["irregular"]})

	exampleSchema = world.ObjectOf(keys{
		"environment": about("an environment file", world.Of("string")),
		"form":        about("a logical form", expression),
		"question":    world.Of("string"),
		"options":     words,
		"expect":      {Description: "a denotation, or the text of the right option"},
		"reading":     about("the question, as the reply says that it was understood", world.Of("string")),
		"sentence":    about("the answer in words", world.Of("string")),
		"declined":    about("the question must get no denotation", flag),
		"accuracy":    about("the least accuracy, from 0 to 1", world.Of("number")),
		"data":        about("accuracy: a held-out data set", world.Of("string")),
		"folds":       about("accuracy: cross-validate on the theory's data", whole),
	})
	hooksSchema = world.ObjectOf(keys{
		"package": about("its directory; the theory's own if left out", word),
		"type":    about("its name; Hooks if left out", word),
	})
	drawingSchema = world.ObjectOf(keys{
		"box":      about("the entity field that places an entity", word),
		"panel":    about("the entity field that says which of several pictures an entity's box is in", word),
		"layout":   about("boxes, to draw entities where their boxes are, or levels, to draw them in rows", word),
		"reversed": about("relations whose arrows run from the second argument to the first", words),
		"hidden":   about("relations that are not drawn", words),
	})
	settingsSchema = world.ObjectOf(settingKeys())
	trainingSchema = world.ObjectOf(with(settingKeys(), keys{"presets": world.MapOf(settingsSchema)}))
	librarySchema  = world.ObjectOf(keys{
		"doc":     docKey,
		"imports": about("files of shared definitions, or std/quantifiers, std/spatial and std/layout", words),
		"types":   about("enums, as lists, and records, as mappings", world.MapOf(world.AnyOf(words, typed))),
		"domains": about("the values that a logical form ranges over, by type",
			world.MapOf(world.AnyOf(expression, words))),
		"predicates": about("what is seen uncertainly", world.MapOf(predicateSchema)),
		"functions":  world.MapOf(functionSchema),
		"language":   importedLanguageSchema,
		"answers": about("how options word each value of an enum, or each function",
			world.MapOf(world.MapOf(words))),
	})
	theorySchema = world.ObjectOf(with(librarySchema.Properties, keys{
		"theory":              about("the theory's name", word),
		"environment":         environmentSchema,
		"reads":               about("the kinds of picture that give an environment", world.ListOf(oneOf("diagrams"))),
		"denotation_features": world.MapOf(denotationSchema),
		"switches": about("bools that are true unless the setting without names them, each with its doc",
			world.MapOf(docKey)),
		"language": languageSchema,
		"training": trainingSchema,
		"hooks":    about("the Go type that implements the go functions", hooksSchema),
		"drawing":  drawingSchema,
		"data":     about("the data set that examples train on", word),
		"model":    about("a model file that examples use in place of training", word),
		"examples": world.ListOf(exampleSchema),
	}), "theory")
)

// with returns the keys of both.
func with(base, more keys) keys {
	all := maps.Clone(base)
	maps.Copy(all, more)
	return all
}

// settingKeys has a key for each of the runtime's settings.
func settingKeys() keys {
	byKind := map[reflect.Kind]*schema{
		reflect.Bool:    flag,
		reflect.Int:     whole,
		reflect.Float64: world.Of("number"),
		reflect.Slice:   words,
	}
	all := keys{}
	for _, f := range settings.Fields() {
		s, ok := byKind[f.Kind]
		if !ok {
			s = oneOf(f.Choices...)
		}
		all[f.Name] = about(f.Doc, s)
	}
	return all
}

// Schema is the JSON Schema of theory files, and of the files that they import.
func Schema() *world.JSONSchema {
	var theoryOnly []*schema
	for _, key := range slices.Sorted(maps.Keys(theorySchema.Properties)) {
		if librarySchema.Properties[key] == nil {
			theoryOnly = append(theoryOnly, &schema{Required: []string{key}})
		}
	}
	root := about("A p3 theory, or a file that one imports", theorySchema)
	root.Dialect = world.Dialect
	// A file needs a name only if it has a key that an imported file cannot.
	root.AnyOf = []*schema{{Required: root.Required}, {Not: world.AnyOf(theoryOnly...)}}
	root.Required = nil
	return root
}
