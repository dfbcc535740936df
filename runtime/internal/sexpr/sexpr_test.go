package sexpr_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/sexpr"
	"github.com/p3-lang/p3/runtime/limit"
)

func TestParse(t *testing.T) {
	e, err := sexpr.Parse(" (and(f $0)\n())")
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(e); got != "{ [{and []} { [{f []} {$0 []}]} { []}]}" {
		t.Errorf("got %s", got)
	}
	if e.Head() != "and" || e.Items[0].Head() != "" || e.Items[2].Head() != "" {
		t.Error("only a list that starts with an atom has a head")
	}
}

func TestFaults(t *testing.T) {
	for source, want := range map[string]string{
		"":      "expected one expression",
		"a (b)": "expected one expression",
		"(a))":  "a ) closes nothing",
		"((a)":  "a ( is not closed",
	} {
		_, err := sexpr.Parse(source)
		if err == nil || err.Error() != want {
			t.Errorf("%q: got %v, want %s", source, err, want)
		}
	}
}

func TestNestingIsLimited(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("(", depth) + strings.Repeat(")", depth) }
	if _, err := sexpr.Parse(nested(limit.Nesting.Max)); err != nil {
		t.Error(err)
	}
	if _, err := sexpr.Parse(nested(limit.Nesting.Max + 1)); !errors.Is(err, limit.Nesting) {
		t.Errorf("got %v", err)
	}
}
