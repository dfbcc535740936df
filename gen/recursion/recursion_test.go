package recursion_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/gen"
	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/theory/testbed"
)

const theory = `theory: t
imports: [std/quantifiers]
environment:
  entity: {size: float, parts: list(entity)}
  pair: {p: float}
  facts: {child: {x: entity, y: entity}}
predicates:
  link: {args: {x: entity, y: entity}}
  ok: {args: {x: entity}}
functions:
  f: {args: {x: entity, n: int}, returns: %s, body: %q}
  g: {args: {x: entity, n: int}, returns: bool, body: "f(x, n) == f(x, n)"}
`

// classify returns what f does on coming back to itself, or the errors of its theory.
func classify(t *testing.T, returns, body string) string {
	dir := testbed.Write(t, "theory.yaml", fmt.Sprintf(theory, returns, body))
	checked, diags, err := gen.Check(filepath.Join(dir, "theory.yaml"))
	if checked == nil {
		return fmt.Sprint(diags, err)
	}
	f := checked.Funcs[slices.IndexFunc(checked.Funcs, func(f *ir.Func) bool { return f.Name == "f" })]
	return []string{ir.Unwatched: "unwatched", ir.Iterated: "iterated", ir.Refused: "refused"}[f.Reentry]
}

func check(t *testing.T, returns, want string, bodies ...string) {
	t.Helper()
	for _, body := range bodies {
		if got := classify(t, returns, body); !strings.Contains(got, want) {
			t.Errorf("%s\ngot %s, want %s", body, got, want)
		}
	}
}

func TestWhatCanOnlyGrowIsIterated(t *testing.T) {
	check(t, "bool", "iterated",
		"f(x, n)",
		"all([f(y, n) for y in entities if link(x, y)])",
		"not any([link(x, y) and not f(y, n) for y in entities])",
		"some(entities, lambda y: link(x, y) and f(y, n))",
		"forall(lambda y: not link(x, y) or f(y, n))",
		"at_least(2, lambda y: link(x, y) and f(y, n))",
		"most(entities, lambda y: f(y, n))",
		"len([y for y in entities if f(y, n)]) != 0",
		"True if f(x, n) else ok(x)",
		"any([f(y, n) == True for y in entities])",
		"for y in entities:\n  if link(x, y) and f(y, n):\n    return True\nok(x)",
		"for y in entities:\n  if link(x, y) and not f(y, n):\n    return False\nTrue",
		"k = 0\nfor y in entities:\n  if f(y, n):\n    k += 1\nk >= n",
		"f(x, n - 1) or f(x, n + 1)",
	)
	check(t, "set(entity)", "iterated",
		"[x] + [z for y in entities if link(x, y) for z in f(y, n)]",
		"[y for y in entities if link(x, y) or any([link(z, y) for z in f(x, n)])]",
		"f(x, n) - set([x])",
		"s = set([x])\nfor y in f(x, n):\n  more = set(y.parts)\n  s = s | more\ns",
	)
}

func TestNegationThroughACycleIsAnError(t *testing.T) {
	check(t, "bool", "negation through the cycle f -> f",
		"not f(x, n)",
		"x.size > 0 and not f(x, n)",
		"any([pair(x, y).p > 0 and link(x, y) and not f(y, n) for y in entities])",
		"any([link(x, y) and f(y, n) != ok(y) for y in entities])",
		"all([ok(y) for y in entities if f(y, n)])",
		"count([y for y in entities if link(x, y) and f(y, n)]) == 1",
		"False if f(x, n) else ok(x)",
		"f(x, n) or choose()",
		"for y in entities:\n  if f(y, n):\n    return ok(y)\nFalse",
		"for y in entities:\n  if f(y, n):\n    break\n  return True\nFalse",
		"r = True\nif f(x, n):\n  r = False\nr",
	)
	check(t, "bool", "f -> f_lambda -> f", "none_of(entities, lambda y: link(x, y) and f(y, n))")
	check(t, "bool", "g -> f -> g", "ok(x) or g(x, n)")
	check(t, "set(entity)", "theory.yaml:11:", "entities - f(x, n)", "[f(x, n)[0]]")
}

func TestNegationThatMayEndIsLeftToTheMachine(t *testing.T) {
	check(t, "bool", "refused",
		"ok(x) and not any([f(y, n) for y in x.parts])",
		"any([child(x, y) and link(x, y) and not f(y, n) for y in entities])",
		"any([y.size < x.size and link(x, y) and not f(y, n) for y in entities])",
		"any([pair(x, y).p > 0 and not f(y, n) for y in entities])",
		"n == 0 or not f(x, n // 2)",
		"n -= 1\nn < 0 or not f(x, n)",
	)
}

func TestWhatCannotRepeatIsNotWatched(t *testing.T) {
	check(t, "bool", "unwatched",
		"n == 0 or not f(x, n - 1)",
		"n < 3 and none_of(entities, lambda y: link(x, y) and f(y, n + 1))",
		"n == 0 or not g(x, n - 1)",
		"choose(True, False) or not f(x, n)",
	)
	check(t, "int", "unwatched", "1 + f(x, n)")
}
