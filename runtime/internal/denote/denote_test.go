package denote_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/denote"
	"github.com/p3-lang/p3/runtime/internal/form"
	"github.com/p3-lang/p3/runtime/internal/ground"
	"github.com/p3-lang/p3/runtime/internal/infer"
	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/internal/pipeline"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

// kitchen returns the stages of an untrained model, with the table open.
func kitchen(t *testing.T, s settings.Settings) *pipeline.Pipeline {
	theory, env := testbed.Kitchen()
	stages := pipeline.NewPool(testbed.Must(params.New(theory, s, nil))).Get()
	stages.Grounding.Open(t.Context(), env, ground.Assumptions{})
	return stages
}

// listOf gives each form half the weight of the one before.
func listOf(stages *pipeline.Pipeline, forms ...string) form.List {
	var parses []ccg.Form
	for i, written := range forms {
		term := testbed.Must(stages.Params.Theory.Signature.Parse(written))
		parses = append(parses, ccg.Form{Term: term, Score: -math.Ln2 * float64(i)})
	}
	return stages.Ranker.Rank(parses, nil)
}

func spell(d *denote.Distribution) string {
	var parts []string
	for rank := range d.Len() {
		denotation, probability := d.At(rank)
		parts = append(parts, fmt.Sprintf("%s: %.3f", denotation, probability))
	}
	return strings.Join(parts, ", ")
}

func TestFormsAreNormalisedTogether(t *testing.T) {
	for _, c := range []struct {
		name  string
		forms []string
		want  string
	}{
		{name: "equal values add", forms: []string{"2", "1 + 1", "3"}, want: "2: 0.857, 3: 0.143"},
		{name: "types tell words apart", forms: []string{"1", "entity('kettle')"}, want: "1: 0.667, kettle: 0.333"},
		{name: "a failure loses its share", forms: []string{"entity('sofa')", "3"}, want: "3: 1.000"},
		{name: "so does an ill-typed form", forms: []string{"clean(3)", "3"}, want: "3: 1.000"},
		{name: "only three run", forms: []string{"1", "1 * 1", "1 + 0", "2"}, want: "1: 1.000"},
	} {
		s := settings.Default()
		s.Forms = 3
		stages := kitchen(t, s)
		d := testbed.Must(stages.Runner.Distribute(t.Context(), listOf(stages, c.forms...), denote.Options{}))
		if spell(d) != c.want || !d.Exact {
			t.Errorf("%s: got %s, want %s", c.name, spell(d), c.want)
		}
	}
}

// lossyEngine finds the values 1 and 2, with weights 0.3 and 0.1, and loses the rest.
type lossyEngine struct{}

func (lossyEngine) Load(*program.Program, infer.Work) {}

func (lossyEngine) Infer(_ context.Context, _ infer.Request, into *infer.Distribution) error {
	*into = infer.Distribution{
		Outcomes: []infer.Outcome{{Value: 2, Score: math.Log(0.1)}, {Value: 1, Score: math.Log(0.3)}},
		LogMass:  math.Log(0.4),
		LogLost:  math.Log(0.6),
		Pruned:   0.6,
		Margin:   0.6,
	}
	return nil
}

func TestWhatAnEngineLosesGoesToNoDenotation(t *testing.T) {
	stages := kitchen(t, settings.Default())
	model := denote.Model{Settings: &stages.Params.Settings, Weights: &weights.Table{}, Features: &denote.Features{}}
	runner := denote.NewRunner(model, stages.Grounding.Machine, lossyEngine{})
	d := testbed.Must(runner.Distribute(t.Context(), listOf(stages, "count(clean)"), denote.Options{}))
	if spell(d) != "1: 0.300, 2: 0.100" || d.Exact || math.Abs(d.Pruned-0.6)+math.Abs(d.Bound()-0.6) > 1e-12 {
		t.Errorf("got %s, exact %t, pruned %g, margin %v", spell(d), d.Exact, d.Pruned, d.Margin)
	}
}

func TestEachTemplateFiresUnlessItIsSwitchedOff(t *testing.T) {
	for _, c := range []struct{ name, form, feature string }{
		{name: "size", form: "entities", feature: "denotation size | set[entity] | 2 or more"},
		{name: "count", form: "1", feature: "denotation count | 1"},
		{name: "value", form: "hot", feature: "denotation value | hot"},
		{name: "usual", form: "lambda x: clean(x)", feature: "denotation usual | clean | cup"},
	} {
		for without, want := range map[string]bool{"global": true, "denotation": false, "denotation." + c.name: false} {
			s := settings.Default()
			s.Without = []string{without}
			stages := kitchen(t, s)
			stages.Params.Weights.Set(weights.Named("denotation usual", "clean", "cup"), 0) // to admit the pair
			fired := firedBy(t, stages, c.form)
			if slices.Contains(fired, c.feature) != want {
				t.Errorf("without %s, %s fires %q", without, c.form, fired)
			}
		}
	}
}

// firedBy lists the features in the gradient of all of a form's outcomes.
func firedBy(t *testing.T, stages *pipeline.Pipeline, written string) []string {
	f := testbed.Must(listOf(stages, written).Form(0))
	var result denote.Result
	stages.Runner.Load(f, infer.Work{})
	if err := stages.Runner.Run(t.Context(), infer.Request{Purpose: infer.ForGradient}, &result); err != nil {
		t.Fatal(err)
	}
	for i := range result.Masses.Outcomes {
		result.Masses.Outcomes[i] = 1
	}
	var gradient weights.Gradient
	stages.Runner.Backward(f, &result, &gradient)
	var fired []string
	for _, firing := range gradient {
		fired = append(fired, firing.String())
	}
	return fired
}
