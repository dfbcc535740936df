package denote_test

import (
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	generated "github.com/p3-lang/p3/generated/foodweb"
	"github.com/p3-lang/p3/runtime/internal/answer"
	"github.com/p3-lang/p3/runtime/internal/denote"
	"github.com/p3-lang/p3/runtime/internal/ground"
	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

func TestGroupsVoteAsTheirDenotationsDo(t *testing.T) {
	entities := []generated.Entity{{Name: "owl"}, {Name: "vole"}, {Name: "clover"}, {Name: "slug"}, {Name: "toad"}}
	env := testbed.Must(generated.Environment{Entities: entities}.Build())
	theory := generated.Theory()
	stages := pipeline.NewPool(testbed.Must(params.New(theory, settings.Default(), nil))).Get()
	stages.Grounding.Open(t.Context(), env, ground.Assumptions{})
	denotations, groups := 0, 0
	for _, c := range []struct{ forms, options string }{
		{"consumer", "owl|vole|owl and vole|none of the above"},
		{"producer; lambda f: f(entity('owl'))", "clover|a predator|slug|all of the above"},
		{"lambda e: directly(decrease(entity('owl')), e)", "the vole increases|fewer toads|they increase"},
		{"lambda h: hunts(h)", "owl eats vole|clover to slug to toad|owl"},
		{"lambda s: holds(s); count(consumer)", "owl, producer|vole is a herbivore|two"},
	} {
		request := denote.Options{Request: infer.Request{Margin: 0.05}}
		forms := listOf(stages, strings.Split(c.forms, "; ")...)
		d := testbed.Must(stages.Runner.Distribute(t.Context(), forms, request))
		for _, wording := range []*answer.Wording{answer.NewWording(theory), answer.NewPaperWording(theory)} {
			options := wording.Read(t.Context(), env, "What of the toad?", strings.Split(c.options, "|"))
			want, got := options.Votes(d.Likely, true), options.Votes(d.Grouped(options.Matters), true)
			if !floats.EqualApprox(got, want, 1e-7) || floats.Sum(want) == 0 {
				t.Errorf("%s: the groups vote %v, and the denotations %v", c.forms, got, want)
			}
			denotations += d.Table.Len()
			for range d.Grouped(options.Matters) {
				groups++
			}
		}
	}
	if 4*groups > 3*denotations {
		t.Errorf("%d denotations make %d groups", denotations, groups)
	}
}
