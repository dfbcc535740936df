package pipeline

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/english/inflect"
	"github.com/p3-lang/p3/runtime/internal/form"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// If only courses are taught, then "Who teaches Bob?" has the word in a sense that the theory lacks, and "nobody" would
// be a wrong answer. The grammar finds such a clash between nouns. A name has a kind only in an environment.

// findKindWords gives the word of each function that can be said of only some kinds of entity.
func findKindWords(theory *vm.Theory) map[*logic.Const]*vm.Lexeme {
	words := map[*logic.Const]*vm.Lexeme{}
	for i := range theory.Language.Words {
		if word := &theory.Language.Words[i]; word.Kinds != nil && !word.NamesKind() {
			words[theory.Signature.Lookup(word.Name)] = word
		}
	}
	return words
}

// preferKinds drops the readings that have a name of the wrong kind, unless all do.
func (p *Pipeline) preferKinds(env *world.Env, forms form.List) form.List {
	if len(p.pool.kindWords) == 0 {
		return forms
	}
	clashes := func(parse ccg.Form) bool { return p.wrongKind(env, parse.Term).Cause != "" }
	if slices.ContainsFunc(forms.Parses, func(parse ccg.Form) bool { return !clashes(parse) }) {
		forms.Parses = slices.DeleteFunc(forms.Parses, clashes)
	}
	return forms
}

// wrongKind refuses a form that says a word of a name whose kind does not suit it.
func (p *Pipeline) wrongKind(env *world.Env, t *logic.Term) Refusal {
	for _, arg := range t.Args {
		if refusal := p.wrongKind(env, arg); refusal.Cause != "" {
			return refusal
		}
	}
	word := p.pool.kindWords[t.Const]
	if word == nil || len(t.Args) != len(word.Kinds) || isBackward(env, t, word) {
		return Refusal{}
	}
	for i, arg := range t.Args {
		if called := named(env, arg); len(called) > 0 && !hasKind(env, called, word.Kinds[i]) {
			kind := env.KindOf(called[0])
			return refuse(FalsePremise, "%q is %s, but I can only answer that about %s.",
				arg.Args[0].Text, p.spellKinds(kind), p.spellKinds(word.Kinds[i]))
		}
	}
	return Refusal{}
}

// isBackward reports whether a call has two names that suit it the other way round. That is a fair question.
func isBackward(env *world.Env, call *logic.Term, word *vm.Lexeme) bool {
	return len(call.Args) == 2 &&
		hasKind(env, named(env, call.Args[0]), word.Kinds[1]) && hasKind(env, named(env, call.Args[1]), word.Kinds[0])
}

// named lists the entities that t may stand for, if it is a name.
func named(env *world.Env, t *logic.Term) []value.Word {
	if t.Const != logic.Named || !isName(t) {
		return nil
	}
	return env.Called(t.Args[0].Text)
}

// hasKind reports whether any of some entities has one of the kinds of a Lexeme's argument.
func hasKind(env *world.Env, entities []value.Word, kinds string) bool {
	return slices.ContainsFunc(entities, func(entity value.Word) bool {
		return kinds == "" || slices.Contains(strings.Fields(kinds), env.KindOf(entity))
	})
}

// spellKinds gives "a jar or an urn", with the theory's nouns.
func (p *Pipeline) spellKinds(kinds string) string {
	nouns := strings.Fields(kinds)
	for i, noun := range nouns {
		for _, word := range p.Params.Theory.Language.Words {
			if word.Name == nouns[i] && len(word.Noun) > 0 {
				noun = word.Noun[0]
			}
		}
		nouns[i] = inflect.Article(noun) + " " + noun
	}
	return strings.Join(nouns, " or ")
}
