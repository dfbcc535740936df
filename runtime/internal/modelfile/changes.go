package modelfile

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
)

// A theory goes on changing after its models are trained. Weights and entries refer to it only by
// name, so a model fits as long as all that they name is still there, with the same type.

// outdated is the error for a model that no longer fits.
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
		typ := theory.Signature.Lookup(relation.Name).Type
		types["predicate "+relation.Name] = fmt.Sprint(typ, " ", relation.Family)
		for _, value := range relation.Result.Values {
			types["value "+relation.Name+" = "+value] = "value"
		}
		if relation.OneOf != nil {
			types["feature "+relation.Name+"."+vm.Calibration] = string(relation.OneOf.Scores)
		}
		for _, f := range theory.Predicates[i].Features {
			name := "feature " + relation.Name + "." + f.Name
			types[name] = featureKind(f)
			for _, bin := range f.BinLabels() {
				types[binName(name, bin)] = "bin"
			}
		}
		for _, g := range theory.Predicates[i].Globals {
			types["feature "+relation.Name+"."+g.Name] = string(g.Template)
		}
	}
	for _, f := range theory.Denotation {
		types["feature denotation."+f.Name] = string(f.Template)
	}
	fieldsByOwner := map[string][]logic.Field{
		"entity": theory.Schema.Entity,
		"pair":   theory.Schema.Pair,
		"values": theory.Schema.Values,
	}
	for owner, fields := range fieldsByOwner {
		for _, field := range fields {
			types["field "+owner+"."+field.Name] = field.Type.String()
		}
	}
	return types
}

// featureKind stands for a feature's type: weights that were learned for one kind mean nothing to another.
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
	// A group is "denotation FEATURE", "PREDICATE" or "PREDICATE = VALUE", and a family's predicate has its ['word'].
	own, ofDenotation := strings.CutPrefix(b.Group.Text, "denotation ")
	if ofDenotation && !strings.HasPrefix(own, "=") {
		return []string{"feature denotation." + own}
	}
	owner, value, isEnum := strings.Cut(b.Group.Text, " = ")
	predicate, _, _ := strings.Cut(owner, "[")
	if h.Meaning["predicate "+predicate] == "" || b.Item == nil || slices.Contains(parserGroups, b.Group.Text) {
		return nil
	}
	feature := "feature " + predicate + "." + b.Item.Text
	names := []string{"predicate " + predicate, feature}
	picksOne := h.Meaning["classes of "+predicate] != "" // its values are not the theory's to declare
	if isEnum && !picksOne {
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

// compare fails if the theory has lost something that the model uses, and otherwise describes how it has changed.
func compare(p *params.Params, h *header) (changes []string, err error) {
	note := func(what string, names []string) {
		if len(names) > 0 {
			changes = append(changes, what+": "+some(names))
		}
	}
	if h.LexiconDigest != lexiconDigest(p.Theory) {
		note("new in the theory's lexicon, and unused until the model is trained again", newEntries(p))
	}
	if maps.Equal(h.Meaning, p.Theory.Meaning) {
		return changes, nil
	}
	now := declaredTypes(p.Theory)
	lost := h.lost(p.Weights, now)
	if len(lost) > 0 {
		return nil, outdated(lost...)
	}
	note("new since the model was trained, and so untrained", h.untrained(p.Theory, now))
	note("defined anew since the model was trained", h.redefined(p.Theory))
	return changes, nil
}

// lost lists what the weights name that the theory no longer has, or has with another type.
func (h *header) lost(table *weights.Table, now map[string]string) []string {
	used := map[string]bool{}
	for _, block := range table.Blocks {
		for _, name := range h.named(block, now) {
			used[name] = true
		}
	}
	var lost []string
	for _, name := range slices.Sorted(maps.Keys(used)) {
		switch {
		case now[name] == "":
			lost = append(lost, name+" was removed")
		case h.Types[name] != "" && h.Types[name] != now[name]:
			lost = append(lost, name+" has another type")
		}
	}
	return lost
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
		now, kept := theory.Meaning[name]
		if kept && now != h.Meaning[name] {
			names = append(names, featureOf.ReplaceAllString(name, "feature $1."))
		}
	}
	return names
}

// newEntries lists the words that the theory's lexicon has gained. A model parses with its own.
func newEntries(p *params.Params) []string {
	written, err := ccg.ReadLexicon(p.Theory, p.Theory.Language.Lexicon)
	if err != nil || p.Settings.Lexicon == "learned" {
		return nil
	}
	known := map[string]bool{}
	for _, e := range p.Lexicon.Entries {
		known[e.Line(0)] = true
	}
	var phrases []string
	for _, e := range written.Entries {
		if !known[e.Line(0)] {
			phrase, _, _ := strings.Cut(e.Line(0), " :")
			phrases = append(phrases, logic.Quote(phrase))
		}
	}
	return slices.Compact(phrases)
}
