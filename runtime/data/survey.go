package data

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/world"
)

// survey notes, in one pass over a data set, all that is needed to divide it. It holds a few numbers for each line.
type survey struct {
	// partSize is the most questions or environments in a part.
	partSize int
	// envBytes and units have the size of each environment, and the number of its group, or its own if it has none.
	envBytes, units []int
	groups          map[string]int
	// envOf has the place of each question's environment.
	envOf []int

	// rare gathers the lines that the sample must have, and uses counts their traits: words, and kinds of label.
	rare   partBuilder
	uses   map[string]int
	digest hash.Hash
}

const (
	noEnvironment = -1
	// wantedUses is how often the sample should have each trait.
	wantedUses = 5
)

func newSurvey(held int) *survey {
	s := &survey{partSize: max(held/2, 1), groups: map[string]int{}, uses: map[string]int{}, digest: sha256.New()}
	s.rare.survey = s
	return s
}

func (s *survey) addEnvironment(env *world.Env) {
	place := len(s.envBytes)
	digestEnvironment(s.digest, env)
	s.envBytes = append(s.envBytes, len(env.JSON))
	unit, isKnown := s.groups[env.Group]
	if !isKnown {
		unit = place
	}
	if !isKnown && env.Group != "" {
		s.groups[strings.Clone(env.Group)] = unit
	}
	s.units = append(s.units, unit)

	// Half of the room is left for the questions' environments.
	if kinds, words := environmentTraits(env); s.takes(kinds, words, s.rare.fullness() < 0.5) {
		s.rare.addEnvironment(place)
	}
}

// addQuestion takes the place of the question's environment, and reads only its id.
func (s *survey) addQuestion(q *Question, env int) {
	digestQuestion(s.digest, q)
	s.envOf = append(s.envOf, env)
	hasRoom := s.rare.fullness() < 1
	var words []string
	if hasRoom && q.Env != nil {
		words = text.Tokens(q.Text)
	}
	kind := fmt.Sprint("question ", q.Env != nil, q.Answer != nil, q.Denotation != nil, q.Form != nil, q.Synthesized)
	if s.takes([]string{kind}, words, hasRoom) {
		s.rare.addQuestion(len(s.envOf) - 1)
	}
}

// takes reports whether a line has a trait of which the sample needs more, and if so counts its traits.
// There are few kinds, but no end of words, so those count only while there is room.
func (s *survey) takes(kinds, words []string, hasRoom bool) bool {
	traits := kinds
	if hasRoom {
		traits = append(traits, words...)
	}
	if !slices.ContainsFunc(traits, func(trait string) bool { return s.uses[trait] < wantedUses }) {
		return false
	}
	for _, trait := range traits {
		s.uses[trait]++
	}
	return true
}

// environmentTraits lists the predicates that have labels and the fields that have vectors, and the words in both.
// Having notes is a trait too, so that the user hears of them.
func environmentTraits(env *world.Env) (kinds, words []string) {
	for p, labels := range env.Labels {
		if labels == nil {
			continue
		}
		predicate := env.Schema.Predicates[p]
		kinds = append(kinds, "labels "+predicate.Name)
		for i := 0; predicate.Family && i < labels.Keys.Len(); i++ {
			words = append(words, predicate.Name+" "+env.Heap.Text(labels.Keys.At(i)[0]))
		}
	}
	for _, v := range env.Vectors[1:] { // the first is the empty vector
		kinds = append(kinds, "vector "+v.Field)
		words = append(words, v.Names...)
	}
	if len(env.Notes) > 0 {
		kinds = append(kinds, "has notes")
	}
	return kinds, words
}

// Digest identifies a set's environments, questions and lexicons, and those of its Rest.
func (s *Set) Digest() []byte {
	h := sha256.New()
	for _, source := range s.Lexicons {
		fmt.Fprintln(h, source.Text)
	}
	for _, env := range s.Envs {
		digestEnvironment(h, env)
	}
	for _, q := range s.Questions {
		digestQuestion(h, q)
	}
	if s.Rest != nil {
		h.Write(s.Rest.digest)
	}
	return h.Sum(nil)
}

func digestEnvironment(h hash.Hash, env *world.Env) { fmt.Fprintln(h, env.JSON) }

func digestQuestion(h hash.Hash, q *Question) {
	fmt.Fprintf(h, "%q %q %q %v %v %v %v\n", q.ID, q.Text, q.Options, q.Denotation, q.Form, q.Declined, q.Synthesized)
	if q.Answer != nil {
		fmt.Fprintln(h, *q.Answer)
	}
	if q.Env != nil {
		fmt.Fprintln(h, q.Env.ID)
	}
}
