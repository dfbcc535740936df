package limit

import (
	"fmt"
	"strings"
	"testing"
)

func TestRefusalNamesTheLimit(t *testing.T) {
	for _, l := range []*Limit{
		Words, Options, Entities, Links, Nesting, Recursion, Steps, States, Instances, Items,
		FileBytes, LineBytes, YAMLBytes, YAMLNodes,
	} {
		err := fmt.Errorf("input: %w", l.Check(l.Max+1))
		if l.Check(l.Max) != nil || !Exceeded(err) || !strings.Contains(err.Error(), l.What+" (set "+l.Variable) {
			t.Errorf("%s: %v", l.Variable, err)
		}
	}
}

func TestVariableSetsTheLimit(t *testing.T) {
	t.Cleanup(func() { invalid = nil })
	t.Setenv("P3_MAX_THINGS", "7")
	l := define("P3_MAX_THINGS", "things", 3)
	if l.Max != 7 || Misconfigured() != nil {
		t.Errorf("got %d, %v", l.Max, Misconfigured())
	}
	t.Setenv("P3_MAX_THINGS", "many")
	l = define("P3_MAX_THINGS", "things", 3)
	if l.Max != 3 || Misconfigured() == nil {
		t.Errorf("a bad value gave %d, %v", l.Max, Misconfigured())
	}
}
