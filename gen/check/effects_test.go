package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/logic"
)

// callers has a function for each way of coming by an effect. Callers come before their callees.
const callers = `
functions:
  indirect: {args: {x: entity}, returns: bool, body: reads(x)}
  reads: {args: {x: entity}, returns: bool, body: p(x)}
  plain: {args: {n: int}, returns: int, body: n + 1}
  chooses: {returns: int, body: "choose(1, 2)"}
  fails: {args: {n: int}, returns: int, body: "if n < 0:\n  choose()\nn"}
  applies: {args: {f: "func[int, int]"}, returns: int, body: f(1)}
  passes: {returns: "func[entity, bool]", body: reads}
  factorial: {args: {n: int}, returns: int, body: 1 if n == 0 else n * factorial(n - 1)}
  outside: {args: {x: entity}, returns: bool, body: first(x)}
  first: {args: {x: entity}, returns: bool, body: second(x) and p(x)}
  second: {args: {x: entity}, returns: bool, body: third(x)}
  third: {args: {x: entity}, returns: bool, body: first(x) and fails(1) == 1}
`

// withFeature is callers with the predicate p, which has one feature.
func withFeature(feature string) string {
	return callers + fmt.Sprintf("predicates: {p: {args: {x: entity}, features: {a: %q}}}", feature)
}

func TestEffectsFollowTheCallGraph(t *testing.T) {
	type traits struct {
		effect               logic.Effect
		resumable, recursive bool
	}
	inCycle := traits{effect: logic.Reads | logic.Fails, resumable: true, recursive: true}
	theory := sound(t, withFeature("1"))
	for name, want := range map[string]traits{
		"plain":     {},
		"reads":     {effect: logic.Reads, resumable: true},
		"indirect":  {effect: logic.Reads, resumable: true},
		"chooses":   {effect: logic.Chooses | logic.Fails, resumable: true},
		"fails":     {effect: logic.Fails, resumable: true},
		"applies":   {resumable: true},
		"passes":    {effect: logic.Reads},
		"factorial": {recursive: true},
		"first":     inCycle,
		"second":    inCycle,
		"third":     inCycle,
		"outside":   {effect: logic.Reads | logic.Fails, resumable: true},
	} {
		f := find(t, theory, name)
		got := traits{f.Effect, f.Resumable, f.Recursive}
		if got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
		constant := theory.Runtime.Signature.Lookup(name)
		if constant.Effect != want.effect {
			t.Errorf("%s: logical forms see the effect %v, want %v", name, constant.Effect, want.effect)
		}
	}
}

func TestAFeatureMayHaveNoEffect(t *testing.T) {
	for _, feature := range []string{"indirect(x)", "chooses", "fails(1)", "applies(lambda n: n + chooses)"} {
		t.Run(feature, func(t *testing.T) {
			got := onlyError(t, withFeature(feature))
			if !strings.Contains(got, `the features of "p" may use only what is certain`) {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestAFeatureMayApplyACertainFunction(t *testing.T) {
	features := sound(t, withFeature("applies(factorial)")).Features[0]
	if !features.Pure || features.Resumable || features.Effect != 0 {
		t.Errorf("pure %t, resumable %t, effect %v", features.Pure, features.Resumable, features.Effect)
	}
}
