package theorytest

import (
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/theory/testbed"
)

// reworded returns the market with other nouns for one of its words.
func reworded(name string, nouns ...string) *machine.Theory {
	original, _ := testbed.Market()
	theory := *original
	theory.Language.Words = slices.Clone(theory.Language.Words)
	for i, word := range theory.Language.Words {
		if word.Name == name {
			theory.Language.Words[i].Noun = nouns
		}
	}
	return &theory
}

func TestARoundTripNamesTheWordsThatClash(t *testing.T) {
	_, env := testbed.Market()
	_, err := checkRoundTrips(t.Context(), reworded("kind.basket", "crate"), env)
	for _, want := range []string{`"crate" is a word for both`, "kind.basket", "kind.crate", "reading: "} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestARoundTripAllowsASharedWordThatNoReadingUses(t *testing.T) {
	_, env := testbed.Market()
	if _, err := checkRoundTrips(t.Context(), reworded("kind.basket", "basket", "box"), env); err != nil {
		t.Error(err)
	}
}
