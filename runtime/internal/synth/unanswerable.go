package synth

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/english/write"
	"github.com/p3-lang/p3/runtime/internal/ground"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

// Real words from many fields, so that any theory lacks most. Each is used only if the theory does not know it.
var (
	strangeNames      = strings.Fields("atlantis gotham camelot unicorn dragon pharaoh violin comet zeppelin griffin")
	strangeNouns      = strings.Fields("banjo lantern senator poem wizard bicycle castle dentist umbrella trophy")
	strangeAdjectives = strings.Fields("famous polite haunted expensive jealous ancient noisy lucky sacred fragile")
	strangeVerbs      = strings.Fields("admire tickle hire applaud forgive imitate insult bribe envy interview")
)

// unanswerable words a form with a name or a word in it swapped for one that nothing knows.
func (r *run) unanswerable(s *sampler, form *logic.Term) (question string, ok bool) {
	names := namesIn(form)
	if len(names) == 0 || s.chance(0.4) {
		return withStrangeWord(s, form)
	}
	// A name from another environment is the likeliest mistake.
	candidates := strangeNames
	if other := pick(s.random, r.envs); other != s.given && len(other.Names) > 0 {
		candidates = append([]string{other.Name(s.random.IntN(len(other.Names)))}, pick(s.random, strangeNames))
	}
	stranger := pickWhere(s.random, candidates, s.isStrange)
	if stranger == "" {
		return "", false
	}
	name := pick(s.random, names)
	return r.writer.Vary(replace(form, name, name.With([]*logic.Term{logic.Text(stranger)})), s.random)
}

// replace swaps a closed part of a form for another.
func replace(form, old, with *logic.Term) *logic.Term {
	if form.Equal(old) {
		return with
	}
	return form.Map(func(arg *logic.Term) *logic.Term { return replace(arg, old, with) })
}

// withStrangeWord writes a form as a theory would that had another word for one of its names.
func withStrangeWord(s *sampler, form *logic.Term) (question string, ok bool) {
	theory := *s.theory
	words := slices.Clone(theory.Language.Words)
	theory.Language.Words = words
	for _, i := range s.random.Perm(len(words)) {
		if words[i].Everything || !uses(form, theory.Signature.Lookup(words[i].Name)) {
			continue
		}
		if stranger := estrange(s, &words[i]); stranger != "" {
			question, ok = write.New(&theory).Vary(form, s.random)
			// The writer may have said it without the word. Inflection changes at most its last letter.
			return question, ok && strings.Contains(strings.ToLower(question), stranger[:len(stranger)-1])
		}
	}
	return "", false
}

// estrange leaves a lexeme with one strange word, which it returns. That is empty if none suits its shape.
func estrange(s *sampler, word *vm.Lexeme) string {
	strange := vm.Lexeme{Name: word.Name, Member: word.Member, Shape: word.Shape}
	var phrases *[]string
	var candidates []string
	switch {
	case word.Shape == vm.ShapeRelation:
		phrases, candidates = &strange.Verb, strangeVerbs
	case word.Shape == vm.ShapeTest && len(word.Noun) == 0:
		phrases, candidates = &strange.Adjective, strangeAdjectives
	case slices.Contains([]vm.Shape{vm.ShapeTest, vm.ShapeFunction, vm.ShapeMeasure}, word.Shape):
		phrases, candidates = &strange.Noun, strangeNouns
	}
	stranger := pickWhere(s.random, candidates, s.isStrange)
	if stranger != "" {
		*phrases = []string{stranger}
		*word = strange
	}
	return stranger
}

// isStrange reports whether a phrase has words, none of which the parser can read in this environment.
func (j *judge) isStrange(phrase string) bool {
	j.stages.Grounding.Open(j.ctx, j.env, ground.Assumptions{})
	sentence, err := j.stages.Sentence(phrase, false)
	if err != nil || len(sentence.Words) == 0 || len(sentence.Matches) > 0 {
		return false
	}
	return len(sentence.Unknown()) == len(sentence.Words) && !slices.ContainsFunc(text.Tokens(phrase), j.inNames)
}
