package answer

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/english/inflect"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/machine"
)

// verbs has the way that each phrase runs for one type of record. It is forward if its subject is the first entity.
type verbs map[string]direction

// linkVerbs finds the verbs of each record of two entities, by the names of its fields.
func linkVerbs(theory *machine.Theory) map[string]verbs {
	table := inflect.New(theory.Language.Irregular)
	all := map[string]verbs{}
	for _, word := range theory.Language.Words {
		maker := theory.Signature.Lookup(word.Name)
		if word.Shape != machine.ShapeLink || maker == nil {
			continue
		}
		own := verbs{}
		for _, relation := range theory.Language.Words {
			own.borrow(table, word.Verb, relation)
		}
		own.add(table, word.Verb, forward)
		record := maker.Type.Elem.Elem // what it returns, past its two arguments
		all[fieldsKey([]string{record.Fields[0].Name, record.Fields[1].Name})] = own
	}
	return all
}

func fieldsKey(fields []string) string { return strings.Join(fields, " ") }

// borrow takes all the verbs of a relation that has one of the record's, since they say the same.
func (v verbs) borrow(table inflect.Table, own []string, relation machine.Lexeme) {
	isOwn := func(verb string) bool { return slices.Contains(own, verb) }
	switch {
	case relation.Shape != machine.ShapeRelation || relation.Symmetric:
	case slices.ContainsFunc(relation.Verb, isOwn):
		v.add(table, relation.Verb, forward)
		v.add(table, relation.ReverseVerb, backward)
	case slices.ContainsFunc(relation.ReverseVerb, isOwn):
		v.add(table, relation.Verb, backward)
		v.add(table, relation.ReverseVerb, forward)
	}
}

// add inflects some verbs. A passive runs the other way.
func (v verbs) add(table inflect.Table, plain []string, way direction) {
	passive := backward
	if way == backward {
		passive = forward
	}
	for _, verb := range plain {
		for _, active := range []string{verb, table.Third(verb), table.Past(verb), table.Gerund(verb)} {
			v[strings.Join(telling(text.Tokens(active)), " ")] = way
		}
		v[strings.Join(telling(text.Tokens(table.Participle(verb)+" by")), " ")] = passive
	}
}

// directionOf looks for the longest verb with which some words end, so that "will often" may come before it.
func (v verbs) directionOf(words []string) (way direction, known bool) {
	for start := range words {
		if way, known = v[strings.Join(words[start:], " ")]; known {
			return way, true
		}
	}
	return unstated, false
}
