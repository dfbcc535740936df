package model

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
)

// A theory goes on changing after its models are trained. Weights and entries refer to it only by
// name, so a model fits as long as all that they name is still there, with the same type.

func outdated(reasons ...string) error {
	return fmt.Errorf("the theory has changed since the model was trained: %s; train it again", some(reasons))
}

// some lists the first few items.
func some(items []string) string {
	const most = 6
	if len(items) <= most {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
}

// declaredTypes gives the type of everything that a weight can name, under the name that messages use.
func declaredTypes(theory *machine.Theory) map[string]string {
	types := map[string]string{}
	for i, relation := range theory.Schema.Predicates {
		types["predicate "+relation.Name] = fmt.Sprint(theory.Signature.Lookup(relation.Name).Type, " ", relation.Family)
		for _, value := range relation.Result.Values {
			types["value "+relation.Name+" = "+value] = "value"
		}
		for _, f := range theory.Predicates[i].Features {
			name := "feature " + relation.Name + "." + f.Name
			types[name] = featureKind(f)
			for _, bin := range f.BinLabels() {
				types[binName(name, bin)] = "bin"
			}
		}
		for _, g := range theory.Predicates[i].Globals {
			types["feature "+relation.Name+"."+g.Name.Text] = string(g.Template)
		}
	}
	for _, f := range theory.Denotation {
		types["feature denotation."+f.Name] = string(f.Template)
	}
	for owner, fields := range map[string][]logic.Field{
		"entity": theory.Schema.Entity, "pair": theory.Schema.Pair, "values": theory.Schema.Values,
	} {
		for _, field := range fields {
			types["field "+owner+"."+field.Name] = field.Type.String()
		}
	}
	return types
}

func featureKind(f vm.Feature) string {
	switch {
	case f.Bins != nil:
		return "binned"
	case f.Key != nil:
		return "keyed by " + f.Key.String()
	}
	return "plain"
}

func binName(feature, bin string) string { return fmt.Sprintf("bin %q of %s", bin, feature) }

func lexiconDigest(theory *machine.Theory) string {
	var text strings.Builder
	for _, source := range theory.Language.Lexicon {
		text.WriteString(source.Text)
	}
	return files.Digest(text.String())
}

// parserGroups are the groups of the parser's weights that a predicate could be named like.
var parserGroups = []string{"entry", "lexeme", "template", "skip"}

// named lists what a block of weights names in its theory. The parser's weights name nothing but entries.
func (h *header) named(b weights.Block, now map[string]string) []string {
	if feature, found := strings.CutPrefix(b.Group.Text, "denotation "); found && !strings.HasPrefix(feature, "=") {
		return []string{"feature denotation." + feature}
	}
	owner, value, isEnum := strings.Cut(b.Group.Text, " = ")
	predicate, _, _ := strings.Cut(owner, "[")
	if h.Meaning["predicate "+predicate] == "" || b.Item == nil || slices.Contains(parserGroups, b.Group.Text) {
		return nil
	}
	feature := "feature " + predicate + "." + b.Item.Text
	names := []string{"predicate " + predicate, feature}
	if isEnum {
		names = append(names, "value "+predicate+" = "+value)
	}
	switch {
	case b.Columns != nil && h.Meaning[strings.Replace(b.Columns.Field, ".", " field ", 1)] != "":
		names = append(names, "field "+b.Columns.Field)
	case b.Key != nil && now[feature] == "binned":
		names = append(names, binName(feature, b.Key.Text))
	}
	return names
}

// compare fails if the theory has lost something that the model uses, and notes other changes in m.Changes.
func (m *Model) compare(h *header) error {
	if h.LexiconDigest != lexiconDigest(m.Theory) {
		m.noteNewEntries()
	}
	if maps.Equal(h.Meaning, m.Theory.Meaning) {
		return nil
	}
	now := declaredTypes(m.Theory)
	used := map[string]bool{}
	for _, block := range m.Weights.Blocks {
		for _, name := range h.named(block, now) {
			used[name] = true
		}
	}
	var lost []string
	for _, name := range slices.Sorted(maps.Keys(used)) {
		if now[name] == "" {
			lost = append(lost, name+" was removed")
		} else if h.Types[name] != "" && h.Types[name] != now[name] {
			lost = append(lost, name+" has another type")
		}
	}
	if len(lost) > 0 {
		return outdated(lost...)
	}
	m.note("new since the model was trained, and so untrained", h.untrained(m.Theory, now))
	m.note("defined anew since the model was trained", h.redefined(m.Theory))
	return nil
}

func (m *Model) note(what string, names []string) {
	if len(names) > 0 {
		m.Changes = append(m.Changes, what+": "+some(names))
	}
}

// untrained lists the predicates, values and features that training did not know.
func (h *header) untrained(theory *machine.Theory, now map[string]string) (names []string) {
	for name := range theory.Meaning {
		hasWeights := strings.HasPrefix(name, "predicate ") || featureMeaning.MatchString(name)
		if hasWeights && h.Meaning[name] == "" {
			names = append(names, featureOf.ReplaceAllString(name, "feature $1."))
		}
	}
	for name := range now {
		if strings.HasPrefix(name, "value ") && h.Types != nil && h.Types[name] == "" {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// These match the keys of a theory's Meaning.
var (
	featureMeaning = regexp.MustCompile(`^(global |denotation )?feature `)
	featureOf      = regexp.MustCompile(`^(?:global )?feature of (\S+) `)
)

// redefined lists the declarations that have kept their names but not their meaning.
func (h *header) redefined(theory *machine.Theory) (names []string) {
	for _, name := range slices.Sorted(maps.Keys(h.Meaning)) {
		if now, kept := theory.Meaning[name]; kept && now != h.Meaning[name] {
			names = append(names, featureOf.ReplaceAllString(name, "feature $1."))
		}
	}
	return names
}

// noteNewEntries lists the words that the theory's lexicon has gained. A model parses with its own.
func (m *Model) noteNewEntries() {
	written, err := ccg.ReadLexicon(m.Theory, m.Theory.Language.Lexicon)
	if err != nil || m.Settings.Lexicon == "learned" {
		return
	}
	known := map[string]bool{}
	for _, e := range m.Lexicon.Entries {
		known[e.Line(0)] = true
	}
	var phrases []string
	for _, e := range written.Entries {
		if !known[e.Line(0)] {
			phrase, _, _ := strings.Cut(e.Line(0), " :")
			phrases = append(phrases, logic.Quote(phrase))
		}
	}
	m.note("new in the theory's lexicon, and unused until the model is trained again", slices.Compact(phrases))
}
