package testbed_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/generated/testbed/yard"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/testbed"
)

// yardWith is the text of the yard on one line, with some of it replaced.
func yardWith(old, with string) string {
	line := strings.Join(strings.Fields(string(testbed.Must(os.ReadFile("yard/yard.json")))), " ")
	return strings.Replace(line, old, with, 1)
}

func readYard(old, with string) (*world.Env, error) {
	return yard.Theory().Schema.Parse("yard.json", yardWith(old, with))
}

func TestWhatCannotHoldHasNoInstance(t *testing.T) {
	m := untrained(yard.Theory())
	env := testbed.Must(readYard("", ""))
	for _, fact := range testbed.Must(m.View(t.Context(), env)).Facts {
		isAbsent := fact.Call() == "holds(tin, anvil)" || fact.Call() == "condition(crate)"
		if isAbsent {
			t.Errorf("the view has %s", fact.Call())
		}
	}
	form := testbed.Must(m.Theory.Signature.Parse("count(lambda x: exists(lambda y: holds(x, y)))"))
	answer := testbed.Must(m.Ask(t.Context(), model.Query{Env: env, Form: form, Explain: true}))
	var read []string
	for _, choice := range answer.Explanation.Choices {
		read = append(read, choice.Call())
	}
	slices.Sort(read)
	if want := []string{"holds(crate, nail)", "holds(crate, rope)", "holds(tin, nail)"}; !slices.Equal(read, want) {
		t.Errorf("the instances are %v, not %v", read, want)
	}
}

func TestWhatContradictsAWhenIsAnError(t *testing.T) {
	theory := yard.Theory()
	m := untrained(theory)
	const want = "holds(tin, anvil) fails its `when`"
	check := func(what string, err error) {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", what, err, want)
		}
	}
	known := testbed.Must(readYard(`"facts"`, `"known": {"holds": [["tin", "anvil"]]}, "facts"`))
	_, err := m.View(t.Context(), known)
	check("a view of what is known", err)
	_, err = m.Run(t.Context(), known, "holds(entity('tin'), entity('anvil'))")
	check("a form that reads what is known", err)

	_, err = m.Ask(t.Context(), model.Query{
		Env:   testbed.Must(readYard("", "")),
		Form:  testbed.Must(theory.Signature.Parse("holds(entity('tin'), entity('anvil'))")),
		Force: []machine.Fact{{Predicate: "holds", Args: []string{"tin", "anvil"}, Value: "true"}},
	})
	check("a forced value", err)

	dir := testbed.Write(t,
		"environments.jsonl", yardWith(`"facts"`, `"id": "y", "labels": {"holds": [["tin", "anvil"]]}, "facts"`),
		"questions.jsonl", `{"id": "q", "environment": "y", "text": "How many boxes are there?", "denotation": 2}`)
	s := testbed.Must(settings.Preset(theory.Training, ""))
	_, err = model.Train(t.Context(), theory, testbed.Must(data.Load(theory, dir)), s, model.Job{})
	check("training on a label", err)
}

func TestFaultyYardsAreRefused(t *testing.T) {
	for _, c := range [][3]string{
		{`"kind": "note"`, `"kind": "nots"`, `"nots" is no kind of entity (did you mean "note"?)`},
		{`, "kind": "note"`, ``, `missing field "kind" (one of box, item, note)`},
		{`"capacity": 10,`, ``, `missing field "capacity"`},
		{`[0, 0]`, `[0]`, `expected a list of 3 values`},
		{`["tag", "crate"]`, `["tag", "rope"]`, `the argument b of describes must be of the kind box`},
		{`"facts"`, `"labels": {"condition": [["tin", "wet"]]}, "facts"`, `must be of the kind item`},
		{`"damp": 0.9`, `"dmap": 0.9`, `unknown field "dmap" (did you mean "damp"?)`},
		{`"score": 0.9`, `"scores": 0.9`, `unknown field "scores" (did you mean "score"?)`},
		{`"facts"`, `"fact"`, `unknown field "fact" (did you mean "facts"?)`},
	} {
		if _, err := readYard(c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %s: got %v, want %s", c[1], err, c[2])
		}
	}
}

func TestUndeclaredFieldsGetOneNote(t *testing.T) {
	text := strings.ReplaceAll(yardWith(`"facts"`, `"width": 640, "facts"`), `"kind"`, `"time": 3, "kind"`)
	text = strings.Replace(text, `"capacity": 1,`, `"capacity": 1, "capacities": [], "weight": 4,`, 1)
	env := testbed.Must(yard.Theory().Schema.Parse("yard.json", text))
	want := "Ignored what the theory does not declare: box.weight, entity.capacities, entity.time, width."
	if !slices.Equal(env.Notes, []string{want}) {
		t.Errorf("got %q, want %q", env.Notes, want)
	}
	if env := testbed.Must(readYard("", "")); env.Notes != nil {
		t.Errorf("a clean file has the notes %q", env.Notes)
	}
}
