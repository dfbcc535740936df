package vm_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/p3-lang/p3/generated/testbed/loops"
	"github.com/p3-lang/p3/runtime/theorytest"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/testbed"
)

// network has the entities n0, n1 and so on. Each has the same further fields, and leads to those that next lists.
func network(size int, fields string, next func(i int) []int) *world.Env {
	var entities []string
	for i := range size {
		var names []string
		for _, j := range next(i) {
			names = append(names, fmt.Sprintf(`"n%d"`, j))
		}
		entities = append(entities, fmt.Sprintf(`{"name": "n%d", "next": [%s]%s}`, i, strings.Join(names, ","), fields))
	}
	return testbed.Must(loops.Theory().Schema.Parse("network", `{"entities": [`+strings.Join(entities, ",")+`]}`))
}

// ring leads from each entity to the next two and the one before. Nothing leads to the last.
func ring(size int, fields string) *world.Env {
	next := func(i int) []int { return []int{(i + 1) % size, (i + 2) % size, (i + size - 1) % size} }
	return network(size+1, fields, next)
}

func enumerate(env *world.Env, mode theorytest.Mode, form string) (map[string]float64, error) {
	return theorytest.NewTrial(loops.Theory(), env, mode).Enumerate(form, false)
}

// expect checks the weight of one of a form's values.
func expect(t *testing.T, env *world.Env, mode theorytest.Mode, form, value string, want float64) {
	t.Helper()
	found, err := enumerate(env, mode, form)
	score, has := found[value]
	if err != nil || !has || math.Abs(math.Exp(score)-want) > 1e-12*want {
		t.Errorf("%s has the log weights %v (%v); want a weight of %g for %s", form, found, err, want, value)
	}
}

func expectError(t *testing.T, env *world.Env, form, want string) {
	t.Helper()
	if _, err := enumerate(env, theorytest.Mode{}, form); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got %v, want %q", form, err, want)
	}
}

func TestALargeCyclicGraphIsWithinTheLimits(t *testing.T) {
	env := ring(5000, `, "p": 1`)
	for form, want := range map[string]string{
		"count(lambda x: leads(x, entity('n5000')))": "0",
		"count(lambda x: leads(x, entity('n17')))":   "5001",
		"passes(entity('n0'), entity('n5000'))":      "false",
		"passes(entity('n2'), entity('n0'))":         "true",
	} {
		expect(t, env, theorytest.Mode{}, form, want, 1)
	}
}

func TestASetGrowsUntilItHasTheWholeCycle(t *testing.T) {
	expect(t, ring(40, ""), theorytest.Mode{}, "count(lambda x: count(ahead(x)) == 40)", "41", 1)
}

func TestAnUncertainCycleGivesNoSupportToItself(t *testing.T) {
	env := network(3, `, "p": 0.5`, func(i int) []int { return [][]int{{1}, {0, 2}, {}}[i] })
	for _, mode := range []theorytest.Mode{{}, {Raw: true}, {Raw: true, EagerBodies: true}} {
		expect(t, env, mode, "passes(entity('n0'), entity('n2'))", "true", 0.25)
		expect(t, env, mode, "passes(entity('n0'), entity('n2'))", "false", 0.75)
	}
}

func TestAFixedPointWithinAnotherIsCompleteBeforeItIsNegated(t *testing.T) {
	const form = "joins(entity('n0'), entity('n2'), lambda x, y: not joins(y, entity('n4'), near))"
	expect(t, ring(4, ""), theorytest.Mode{}, form, "true", 1)
	expect(t, ring(4, ""), theorytest.Mode{}, strings.Replace(form, "n4", "n0", 1), "false", 1)
}

func TestNegationServesWhereThereIsNoCycle(t *testing.T) {
	line := network(4, `, "p": 0.5`, func(i int) []int { return [][]int{{1}, {2}, {3}, {}}[i] })
	expect(t, line, theorytest.Mode{}, "wins", "{n0, n2}", 1)
	expect(t, line, theorytest.Mode{}, "may_win(entity('n1'))", "true", 0.25)
	for _, form := range []string{"wins", "may_win"} {
		expectError(t, ring(3, ""), form, "comes back to itself with the same arguments")
	}
}
