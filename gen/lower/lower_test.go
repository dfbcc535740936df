package lower_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/gen"
	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/gen/lower"
	"github.com/p3-lang/p3/theory/testbed"
)

// lowered returns a function of the entities a and b, in a theory with the predicates p(x) and r(x, y).
func lowered(t *testing.T, body string) *lower.Func {
	t.Helper()
	return loweredWith(t, "a: entity, b: entity", body)
}

func loweredWith(t *testing.T, args, body string) *lower.Func {
	t.Helper()
	source := `theory: t
predicates:
  p: {args: {x: entity}, features: {bias: 1}}
  r: {args: {x: entity, y: entity}, features: {bias: 1}}
functions:
  linked: {args: {x: entity, y: entity}, returns: bool, body: "r(x, y) or r(y, x)"}
  f:
    args: {` + args + `}
    returns: bool
    body: |
      ` + strings.ReplaceAll(body, "\n", "\n      ") + "\n"
	theory, diags, err := gen.Check(filepath.Join(testbed.Write(t, "theory.yaml", source), "theory.yaml"))
	if theory == nil {
		t.Fatalf("%v\n%s", err, diags)
	}
	funcs := lower.Theory(theory)
	return funcs[slices.IndexFunc(funcs, func(f *lower.Func) bool { return f.Name == "f" })]
}

func TestAStateSavesOnlyWhatIsReadLater(t *testing.T) {
	for body, want := range map[string][]string{
		"a == b": nil,
		"p(a)":   {""},
		"first = p(a)\nsecond = p(b)\nfirst == second": {"b", "first"},
		"c = a\nfirst = p(b)\nc = b\nfirst and c == b": {"b"},
		"any([p(y) and y != a for y in entities])":     {"a found index y"},
	} {
		var got []string
		for _, state := range lowered(t, body).Suspends {
			var names []string
			for _, v := range state.Live {
				names = append(names, v.Name)
			}
			slices.Sort(names)
			got = append(got, strings.Join(names, " "))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q saves %q, want %q", body, got, want)
		}
	}
}

func TestALoopRangesOverPartnersOnlyWhenNoOtherCanCount(t *testing.T) {
	for body, want := range map[string]bool{
		"any([r(a, y) for y in entities])":                     true,
		"any([y != b and r(y, a) and p(y) for y in entities])": true,
		"any([linked(a, y) for y in entities])":                true,
		"len([y for y in entities if r(a, y)]) > 1":            true,
		"all([r(a, y) for y in entities])":                     false,
		"any([not r(a, y) for y in entities])":                 false,
		"any([r(a, y) or p(y) for y in entities])":             false,
		"any([p(y) and r(a, y) for y in entities])":            false,
		"any([r(y, y) for y in entities])":                     false,
	} {
		got := false
		ir.WalkExprs(lowered(t, body).Body, func(e *ir.Expr) { got = got || e.Op == ir.Partners })
		if got != want {
			t.Errorf("%s: narrowed is %t", body, got)
		}
	}
}

func TestNothingFollowsAJump(t *testing.T) {
	body := lowered(t, "if a == b:\n    choose()\nelse:\n    choose()\np(a)").Body
	if len(body) != 1 || lower.Suspends(body...) {
		t.Errorf("got %d statements, want only the branch", len(body))
	}
}

func TestOnlyAFunctionThatGoesThroughItsListIsFused(t *testing.T) {
	for body, want := range map[string]bool{
		"any([p(x) for x in xs])":          true,
		"len(xs) > 2 and p(xs[0])":         true,
		"all_of(xs, p)":                    true,
		"p(xs[1])":                         false,
		"xs == []":                         false,
		"xs = xs + entities\nlen(xs) > 0":  false,
		"any_of(xs, lambda x: x == xs[0])": false,
		"len(xs) > 0 or f(xs)":             false,
	} {
		if got := loweredWith(t, "xs: list(entity)", body).Fused != nil; got != want {
			t.Errorf("%q: fused is %t", body, got)
		}
	}
}
