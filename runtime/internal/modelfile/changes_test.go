package modelfile_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/modelfile"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

// edited returns the kitchen theory as it would be after an author's edit.
func edited(edit func(*machine.Theory)) *machine.Theory {
	theory, _ := testbed.Kitchen()
	theory.Meaning = maps.Clone(theory.Meaning)
	theory.Meaning["function added"] = "new"
	edit(theory)
	return theory
}

func retype(theory *machine.Theory, name string, typ *logic.Type) {
	theory.Signature.Lookup(name).Type = typ
}

func TestAModelOutlivesChangesToItsTheory(t *testing.T) {
	files := map[string][]byte{
		"current":   trainedFile(t, settings.Default()),
		"version 1": version1File(),
	}
	for _, c := range []struct {
		name          string
		edit          func(*machine.Theory)
		note, refusal string
	}{
		{name: "a new function", edit: func(*machine.Theory) {}},
		{
			name: "an unused function removed",
			edit: func(th *machine.Theory) { delete(th.Meaning, "function factorial") },
		},
		{
			name: "a new body", note: "defined anew since the model was trained: function is_hot",
			edit: func(th *machine.Theory) { th.Meaning["function is_hot"] = "other" },
		},
		{
			name: "a new feature", note: "and so untrained: feature clean.shine",
			edit: func(th *machine.Theory) { th.Meaning["feature of clean shine"] = "new" },
		},
		{
			name: "a new entry", note: "until the model is trained again: 'spotless'",
			edit: func(th *machine.Theory) {
				th.Language.Lexicon = append(th.Language.Lexicon, machine.Source{Text: "spotless := N : clean"})
			},
		},
		{
			name: "a feature removed", refusal: "feature denotation.size was removed",
			edit: func(th *machine.Theory) { th.Denotation = nil },
		},
		{
			name: "a function of another type", refusal: `is_hot(x)" no longer fits`,
			edit: func(th *machine.Theory) { retype(th, "is_hot", logic.Func(logic.String, logic.Int)) },
		},
	} {
		for version, file := range files {
			_, changes, err := modelfile.Decode(edited(c.edit), file)
			noted := slices.ContainsFunc(changes, func(s string) bool { return strings.Contains(s, c.note) })
			switch {
			case c.refusal != "":
				if err == nil || !strings.Contains(err.Error(), c.refusal) {
					t.Errorf("%s, %s: want the refusal %q, got %v", c.name, version, c.refusal, err)
				}
			case err != nil:
				t.Errorf("%s, %s: %v", c.name, version, err)
			case c.note == "" && len(changes) > 0 && version == "current":
				t.Errorf("%s, %s: needless notes %q", c.name, version, changes)
			case c.note != "" && !noted:
				t.Errorf("%s, %s: want the note %q, got %q", c.name, version, c.note, changes)
			}
		}
	}
}

func TestWeightsOfAPredicateWithAnotherTypeAreRefused(t *testing.T) {
	theory := edited(func(th *machine.Theory) {
		retype(th, "warmth", logic.Func(logic.String, th.Signature.Lookup("warmth").Type.Elem))
	})
	_, _, err := modelfile.Decode(theory, trainedFile(t, settings.Default()))
	if err == nil || !strings.Contains(err.Error(), "predicate warmth has another type") {
		t.Errorf("got %v", err)
	}
}
