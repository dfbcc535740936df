package baseline_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/baseline"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

func TestNoNameChangesNothing(t *testing.T) {
	b := testbed.Must(baseline.Named(""))
	got := b.Steps(b.Restrict(settings.Paper()))
	if !reflect.DeepEqual(got, settings.Paper()) {
		t.Errorf("got %+v", got)
	}
}

func TestPossibleWorldsHaveOnlyIndependentInstances(t *testing.T) {
	backing := []string{"a.b", "spare", "spare"}
	s := settings.Paper()
	s.Without = backing[:1]
	got := testbed.Must(baseline.Named("worlds")).Restrict(s)
	if !got.Normalised() || !slices.Equal(got.Without, []string{"a.b", "global", "denotation"}) {
		t.Errorf("got %+v", got)
	}
	if backing[1] != "spare" {
		t.Errorf("the caller's list is now %q", backing)
	}
}

func TestGuessesAreEvenRepeatableAndVaried(t *testing.T) {
	options := []string{"a", "b", "c"}
	picked := map[int]bool{}
	for i := range 30 {
		question := fmt.Sprint("question ", i)
		guess := baseline.Guess(1, question, options)
		if math.Abs(floats.Max(guess)-1.0/3) > 1e-6 || !slices.Equal(guess, baseline.Guess(1, question, options)) {
			t.Errorf("%s: got %v", question, guess)
		}
		picked[floats.MaxIdx(guess)] = true
	}
	if len(picked) != len(options) {
		t.Errorf("only %v were picked", picked)
	}
}
