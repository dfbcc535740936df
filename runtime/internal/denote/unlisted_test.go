package denote_test

import (
	"testing"

	generated "github.com/p3-lang/p3/generated/foodweb"
	"github.com/p3-lang/p3/runtime/internal/denote"
	"github.com/p3-lang/p3/runtime/internal/ground"
	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

func TestUnlistedEntitiesAreLeftOut(t *testing.T) {
	entities := []generated.Entity{{Name: "a"}, {Name: "b"}, {Name: "hidden", Picture: true}}
	env := testbed.Must(generated.Environment{Entities: entities}.Build())
	stages := pipeline.NewPool(testbed.Must(params.New(generated.Theory(), settings.Default(), nil))).Get()
	stages.Grounding.Open(t.Context(), env, ground.Assumptions{})
	for _, c := range []struct {
		forms    []string
		want     string
		unlisted bool
	}{
		{[]string{"entities", "lambda x: x != entity('hidden')"}, "{a, b}: 1.000", true},
		{[]string{"lambda x: x != entity('hidden')", "entities"}, "{a, b}: 1.000", false},
		{[]string{"[entity('b'), entity('hidden'), entity('a')]"}, "[b, a]: 1.000", true},
		{[]string{"entity('hidden')", "entity('a')"}, "null: 0.667, a: 0.333", true},
		{[]string{"entity('a')", "entity('hidden')"}, "a: 0.667, null: 0.333", false},
		{[]string{"link(entity('a'), entity('hidden'))"}, "(a, hidden): 1.000", false},
	} {
		forms := listOf(stages, c.forms...)
		d := testbed.Must(stages.Runner.Distribute(t.Context(), forms, denote.Options{Listed: true}))
		if spell(d) != c.want || d.Unlisted != c.unlisted {
			t.Errorf("%q: got %s, with Unlisted %t", c.forms, spell(d), d.Unlisted)
		}
	}
}
