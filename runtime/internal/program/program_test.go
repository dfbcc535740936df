package program_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/theory/testbed"
)

func start(t *testing.T, form string, eager bool) (*program.Runner, *program.Program) {
	t.Helper()
	theory, env := testbed.Kitchen()
	p := testbed.Must(program.Compile(theory, testbed.Must(theory.Signature.Parse(form)), eager))
	r := program.NewRunner(vm.New(theory))
	r.Open(t.Context(), env, &vm.Policy{Weights: &weights.Table{}})
	r.Start(p)
	return r, p
}

// stops runs one execution, in which every predicate is true, and tells where it stopped.
func stops(r *program.Runner, p *program.Program) string {
	var told []string
	for {
		switch r.Status {
		case vm.Asking:
			told = append(told, r.Fact(int(r.Result), int(value.True)).Call())
		case vm.Accepted:
			told = append(told, "yes")
		case vm.Rejected:
			told = append(told, "no")
		case vm.Faulted:
			return r.Err.Error()
		default:
			if p.Gather == program.Returned {
				told = append(told, r.Describe(r.Result, p.Type).String())
			}
			return strings.Join(told, " ")
		}
		r.Resume(slices.Clone(r.Stack), value.True)
	}
}

func TestAFormStopsAtEachChoiceAndEachItem(t *testing.T) {
	for form, want := range map[string]string{
		"factorial(4) - 2 * 3": "18",
		"7 / 2 > 3":            "true",
		"clean(entity('cup')) or clean(entity('table'))": "clean(cup) true",
		"lambda x: x != entity('kettle')":                "yes no yes",
		"exists(lambda x: clean(x))":                     "clean(table) true",
	} {
		if got := stops(start(t, form, false)); got != want {
			t.Errorf("%s: got %q, want %q", form, got, want)
		}
	}
}

func TestAnEagerFormMakesEveryChoice(t *testing.T) {
	got := stops(start(t, "clean(entity('cup')) or clean(entity('table'))", true))
	if want := "clean(cup) clean(table) true"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestACopyOfTheStackIsAnExecution(t *testing.T) {
	r, _ := start(t, "not clean(entity('cup'))", false)
	saved := slices.Clone(r.Stack)
	for _, chosen := range []bool{true, false, true} {
		r.Resume(saved, value.Bool(chosen))
		if r.Status != vm.Done || r.Result.Bool() == chosen {
			t.Errorf("after choosing %t, the status is %d and the result %d", chosen, r.Status, r.Result)
		}
	}
}

func TestAFaultInAFormSaysWhy(t *testing.T) {
	if got := stops(start(t, "1 / 0", false)); !strings.Contains(got, "zero") {
		t.Errorf("got %q", got)
	}
}
