package synth

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/p3-lang/p3/runtime/internal/english"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
)

// vocabulary sorts a theory's words by the places that they can take in a form. It is safe for concurrent use.
type vocabulary struct {
	theory *machine.Theory
	// finish tidies a whole form as the grammar does. It returns nil for one that asks nothing.
	finish func(*logic.Term) *logic.Term

	// nouns and qualities are tests of an entity. A quality has only adjectives or verbs.
	nouns, qualities []*logic.Term
	// relations take their object first, as in the grammar. Each is here both ways round.
	relations []*logic.Term
	// functions, measures and attributes each take an entity.
	functions, measures, attributes []*logic.Term
	// texts are the attributes whose values are strings, and so have no words in the theory.
	texts []*logic.Term
	// classifiers are the pick-one predicates whose classes are nouns.
	classifiers []*logic.Term
	// A change makes an event of an entity, and a fate says whether an event befalls one.
	changes, fates []*logic.Term
	topics         []topic
	// explained are the words of which one may ask why.
	explained []*logic.Const
	// hasEverything says that the theory has a word for all its things, which are then much alike.
	hasEverything bool
	parts         map[vm.Part]string

	// templates keeps each one that has been parsed, by its text.
	templates sync.Map
}

// topic is a function of so many entities, which a noun asks for.
type topic struct {
	form  *logic.Term
	arity int
}

func newVocabulary(theory *machine.Theory) *vocabulary {
	v := &vocabulary{theory: theory, finish: english.Finish(theory), parts: map[vm.Part]string{}}
	for _, word := range theory.Language.Words {
		if word.StandsFor != "" {
			v.parts[word.StandsFor] = word.Name
		}
		v.hasEverything = v.hasEverything || word.Everything
		if c := theory.Signature.Lookup(word.Name); c != nil && !word.Everything {
			for range prominence(word) {
				v.add(word, c)
			}
		}
	}
	return v
}

// prominence is how many times a word is listed, and so how often it is drawn. An author gives the most phrases
// to the relations that people ask about most.
func prominence(word vm.Lexeme) int {
	if word.FromName || word.Shape != vm.ShapeRelation {
		return 1
	}
	phrases := len(word.Verb) + len(word.Preposition) + len(word.SubjectNoun) + len(word.ObjectNoun)
	return 2 + min(phrases/4, 6)
}

func (v *vocabulary) add(word vm.Lexeme, c *logic.Const) {
	f := logic.Call(c, word.Member)
	_, result := c.Type.Split(c.Arity)
	if result.Is(logic.KindOptional) {
		result = result.Elem
	}
	if word.Because != "" {
		v.explained = append(v.explained, c)
	}
	switch word.Shape {
	case vm.ShapeTest:
		v.addTest(word, f)
	case vm.ShapeRelation:
		if result.IsCollection() {
			v.addRelation(v.build("lambda f, y, x: y in f(x)", f))
		} else {
			v.addRelation(v.build("lambda f, y, x: f(x, y)", f))
		}
	case vm.ShapeFunction:
		v.functions = append(v.functions, f)
		v.addRelation(v.build("lambda f, y, x: x == f(y)", f))
	case vm.ShapeMeasure:
		v.measures = append(v.measures, f)
	case vm.ShapeAttribute:
		v.addAttribute(f, result)
	case vm.ShapeChange:
		v.changes = append(v.changes, f)
	case vm.ShapeEffect:
		v.fates = append(v.fates, f)
	case vm.ShapeTopic:
		v.topics = append(v.topics, topic{form: f, arity: c.Arity})
	}
}

func (v *vocabulary) addTest(word vm.Lexeme, test *logic.Term) {
	// A name alone does not say which a word is. An author who declares words would have declared a noun.
	isUnclear := word.FromName && len(word.Adjective) > 0 && v.theory.Language.DeclaresWords()
	if len(word.Noun) > 0 && !isUnclear {
		v.nouns = append(v.nouns, test)
	} else {
		v.qualities = append(v.qualities, test)
	}
}

func (v *vocabulary) addRelation(r *logic.Term) { v.relations = append(v.relations, r, v.flip(r)) }

// addAttribute also makes a test of each value that has words.
func (v *vocabulary) addAttribute(f *logic.Term, result *logic.Type) {
	v.attributes = append(v.attributes, f)
	schema := v.theory.Schema
	p := schema.Predicate(f.Bare().Const.Name)
	if p >= 0 && schema.Predicates[p].OneOf != nil && !schema.Predicates[p].OneOf.Adjectives {
		v.classifiers = append(v.classifiers, f)
	} else if result.Is(logic.KindString) {
		v.texts = append(v.texts, f)
	}
	for _, word := range v.theory.Language.Words {
		if word.Shape == vm.ShapeValue && result.Is(logic.KindEnum) && strings.HasPrefix(word.Name, result.Name+".") {
			value := logic.Call(v.theory.Signature.Lookup(word.Name), "")
			v.addTest(word, v.build("lambda f, value, x: f(x) == value", f, value))
		}
	}
}

func (v *vocabulary) flip(r *logic.Term) *logic.Term { return v.build("lambda r, y, x: r(x, y)", r) }

// part returns the theory's function for a part in the grammar, or else the standard one, or nil.
func (v *vocabulary) part(p vm.Part, standard string) *logic.Term {
	c := v.theory.Signature.Lookup(cmp.Or(v.parts[p], standard))
	if c == nil {
		return nil
	}
	return logic.Call(c, "")
}

// picksOne reports whether a superlative gives an entity, and not a set. The grammar takes the theory's own functions
// only as a pair.
func (v *vocabulary) picksOne() bool {
	return v.parts[vm.PartMost] != "" && v.parts[vm.PartLeast] != ""
}

// superlatives returns the functions for "most" and "least".
func (v *vocabulary) superlatives() []*logic.Term {
	if v.picksOne() {
		return []*logic.Term{v.part(vm.PartMost, ""), v.part(vm.PartLeast, "")}
	}
	return []*logic.Term{v.build("with_most"), v.build("with_least")}
}

// build applies a template, which is written as the grammar's entries are, to closed forms.
// It returns nil if any of them is nil, so a part that could not be drawn needs no check until the end.
func (v *vocabulary) build(template string, args ...*logic.Term) *logic.Term {
	if slices.Contains(args, nil) {
		return nil
	}
	parsed, ok := v.templates.Load(template)
	if !ok {
		// A theory may have redefined a standard function so that the template makes no sense. That gives nil.
		term, _ := v.theory.Signature.Parse(template)
		parsed, _ = v.templates.LoadOrStore(template, term)
	}
	if parsed.(*logic.Term) == nil {
		return nil
	}
	return logic.Apply(parsed.(*logic.Term), args...)
}

// comparison returns a function of two numbers.
func (v *vocabulary) comparison(operator string) *logic.Term {
	return v.build(fmt.Sprintf("lambda a, b: a %s b", operator))
}
