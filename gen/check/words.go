package check

// This file turns the words that a theory declares into lexemes.

import (
	"slices"
	"strings"

	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/runtime/importer"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/toolchain"
)

// vocabulary gathers a theory's lexemes.
type vocabulary struct {
	*checker
	lexemes []machine.Lexeme
	// entries holds the entry of each name that has one, by its lexeme's name and member.
	entries map[[2]string]load.Text
	// taken holds the declared phrases, which no name may give again.
	taken map[string]bool
	// event is the record that changes return, or nil.
	event *logic.Type
}

// checkEnglish says whether the grammar reads the theory's questions, and gives it the words.
// It must follow findEffects, since only what is certain can give mentions.
func (c *checker) checkEnglish() {
	spec := c.Spec.Language
	language := &c.Runtime.Language
	language.Irregular = spec.Irregular
	language.Setting = spec.Setting
	language.Filler = spec.Filler
	language.ProperNames = spec.ProperNames
	language.Unlisted = c.checkUnlisted(spec.Unlisted)
	wanted := spec.HasWords() || len(spec.Lexicons) == 0
	language.English = wanted && c.suitsGrammar()
	if !language.English && !spec.HasWords() {
		return
	}

	v := vocabulary{checker: c, entries: map[[2]string]load.Text{}, taken: map[string]bool{}}
	entries := v.resolveAll(spec.Words)
	v.event = v.findEvent(entries)
	for _, e := range entries {
		v.addDeclared(e)
	}
	v.addFromNames()
	v.addClassNouns()
	v.warnOfIdleValues(entries)
	v.addKinds()
	language.Words = v.lexemes
	// A theory that may answer untrained has no other way to get its entities' names.
	if spec.HasWords() || len(c.classifiers()) > 0 || slices.ContainsFunc(c.Spec.Predicates, hasProbability) {
		c.addMentions()
		c.addClassMentions()
	}
}

func hasProbability(p load.Predicate) bool { return p.Probability.Given() || len(p.Probabilities) > 0 }

// addDeclared adds an entry's lexemes. One with no keys has none.
func (v *vocabulary) addDeclared(e entry) {
	if len(e.Keys) == 0 || e.isFaulty() {
		return
	}
	shape := v.shapeOfEntry(e)
	if !v.checkKeys(e, shape) {
		return
	}
	blank := machine.Lexeme{
		Name:       e.name,
		Member:     e.member,
		Shape:      shape,
		Symmetric:  e.Symmetric,
		Everything: e.Everything,
		Because:    v.checkBecause(e),
		StandsFor:  v.checkPart(e),
	}
	if shape == machine.ShapeLink {
		v.usedTypes[e.name] = true
	}
	if e.global != nil {
		blank.Doc = e.global.doc
	}
	if e.global != nil && e.global.family && e.member == "" {
		v.lexemes = append(v.lexemes, v.members(e, blank)...)
		return
	}
	for _, key := range e.Keys {
		v.addPhrases(&blank, key.Value, e.Phrases[key.Value]...)
	}
	v.lexemes = append(v.lexemes, blank)
}

// warnOfIdleValues finds the values whose words can describe nothing.
func (v *vocabulary) warnOfIdleValues(entries []entry) {
	for _, e := range entries {
		if e.enum != nil && len(e.Keys) > 0 && !v.isAttribute(e.enum) && !v.diags.Failed() {
			v.diags.Warnf(e.Name.Pos,
				"these words describe nothing, since no function with words gives a %s for an entity", e.enum)
		}
	}
}

// members makes each phrase of a whole family a member of its own.
func (v *vocabulary) members(e entry, blank machine.Lexeme) (members []machine.Lexeme) {
	for _, key := range e.Keys {
		for _, phrase := range e.Phrases[key.Value] {
			blank.Member = importer.Key(phrase)
			i := slices.IndexFunc(members, func(m machine.Lexeme) bool { return m.Member == blank.Member })
			if i < 0 {
				i = len(members)
				members = append(members, blank)
			}
			v.addPhrases(&members[i], key.Value, phrase)
		}
	}
	return members
}

// addPhrases adds what a theory lists under a key.
func (v *vocabulary) addPhrases(w *machine.Lexeme, key string, phrases ...string) {
	switch {
	case key == "measure" || key == "attribute":
		key = "noun"
	case key == "noun" && w.Shape == machine.ShapeRelation:
		key = "object_noun"
	}
	list := phraseLists(w)[key]
	for _, phrase := range phrases {
		// A measure's adjective only compares, so "small" by itself is still free for a test of that name.
		v.taken[phrase] = v.taken[phrase] || key != "more" && key != "less"
		if !slices.Contains(*list, phrase) {
			*list = append(*list, phrase)
		}
	}
}

// phraseLists gives each of w's lists by its key.
func phraseLists(w *machine.Lexeme) map[string]*[]string {
	return map[string]*[]string{
		"noun": &w.Noun, "adjective": &w.Adjective, "verb": &w.Verb, "preposition": &w.Preposition,
		"subject_noun": &w.SubjectNoun, "object_noun": &w.ObjectNoun,
		"reverse_verb": &w.ReverseVerb, "reverse_preposition": &w.ReversePreposition,
		"more": &w.More, "less": &w.Less, "unit": &w.Unit,
		"change": &w.Change, "determiner": &w.Determiner, "outcome": &w.Outcome,
	}
}

// checkBecause returns the name of the function that explains an entry's, if it has one.
func (v *vocabulary) checkBecause(e entry) string {
	if !e.Because.Given() {
		return ""
	}
	reason := v.lookUpFunction(e.Because)
	if reason == nil {
		return ""
	}
	want, have := spellParams(e.global), spellParams(reason)
	if reason.family {
		v.diags.Errorf(e.Because.Pos, "%s is a family of predicates, which cannot be a reason", reason.Name)
	} else if want != have {
		v.diags.Errorf(e.Because.Pos, "a reason takes the same arguments as %s, which are (%s), but %s takes (%s)",
			e.name, want, reason.Name, have)
	}
	return reason.Name
}

func spellParams(g *global) string {
	var types []string
	for _, p := range g.ownParams() {
		types = append(types, p.Type.String())
	}
	return strings.Join(types, ", ")
}

// checkUnlisted returns the name of the test that keeps entities out of answers, if there is one.
func (c *checker) checkUnlisted(name load.Text) string {
	if !name.Given() {
		return ""
	}
	g := c.lookUpFunction(name)
	switch {
	case g == nil:
		return ""
	case !logic.Unify(funcType(g.Params, g.Result), logic.Func(logic.Entity, logic.Bool)):
		c.diags.Errorf(name.Pos, "unlisted needs a func[entity, bool], but %s is a %s",
			g.Name, funcType(g.Params, g.Result))
	case g.Effect != 0:
		c.diags.Errorf(name.Pos, "%s can make a choice or fail, but unlisted may use only what is certain", g.Name)
	}
	return g.Name
}

// lookUpFunction returns the global with this name. If there is none, it gives an error.
func (c *checker) lookUpFunction(name load.Text) *global {
	g := c.globals[name.Value]
	if g == nil {
		c.diags.Errorf(name.Pos, "unknown function %q%s", name.Value, toolchain.Suggest(name.Value, c.globalNames()))
	}
	return g
}
