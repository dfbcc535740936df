package check_test

import (
	"maps"
	"slices"
	"testing"
)

// digest returns the digest of a function with this body.
func digest(t *testing.T, body string) string {
	t.Helper()
	return sound(t, withBody("int", body)).Runtime.Meaning["function f"]
}

func TestMeaningIgnoresLayoutAndComments(t *testing.T) {
	for _, bodies := range [][2]string{
		{"n + 1", "n+1  # one more"},
		{"n + 2 * n", "(n + (2 * n))"},
		{"n + 1", "n +\n  1"},
		{"len(words('a'))", `len(words("a"))`},
		{"if p(e): return 1\n2", "# why\nif p(e):\n\n      return 1\n2"},
	} {
		if digest(t, bodies[0]) != digest(t, bodies[1]) {
			t.Errorf("%q and %q differ", bodies[0], bodies[1])
		}
	}
}

func TestMeaningSeesEveryRealChange(t *testing.T) {
	for _, bodies := range [][2]string{
		{"n + 1", "n + 2"},
		{"n + 1", "n - 1"},
		{"n + 1", "maybe + 1"},
		{"int(1)", "int(1.0)"},
		{"(n + 2) * n", "n + 2 * n"},
		{"n += 1\nn", "n -= 1\nn"},
		{"for k in ints:\n  break\nn", "for k in ints:\n  continue\nn"},
		{"if p(e):\n  n = 1\n  n = 2\nn", "if p(e):\n  n = 1\nelse:\n  n = 2\nn"},
	} {
		if digest(t, bodies[0]) == digest(t, bodies[1]) {
			t.Errorf("%q and %q have one digest", bodies[0], bodies[1])
		}
	}
}

func TestMeaningLeavesOutStandardDefinitions(t *testing.T) {
	meaning := sound(t, withBody("int", "argmax(ints, lambda k: k)")).Runtime.Meaning
	got := slices.Sorted(maps.Keys(meaning))
	want := []string{"function f", "function same", "language settings", "predicate p", "type hue"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
