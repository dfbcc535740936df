package ccg_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/ccg"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/theory/testbed"
)

func TestAWordingMatchesJustItsPatternsPhrases(t *testing.T) {
	const pattern = "(the |) (most | (large | great) number of) | the"
	wording := testbed.Must(ccg.ReadWording(pattern, false))
	for _, phrase := range testbed.Must(ccg.Expand(pattern)) {
		tokens := strings.Fields(phrase)
		if !slices.Contains(wording.Ends(tokens, 0, nil), len(tokens)) {
			t.Errorf("%q does not match", phrase)
		}
	}
	tokens := strings.Fields("the very large number of")
	if got := wording.Ends(tokens, 0, nil); !slices.Equal(got, []int{1}) {
		t.Errorf("with nothing between its words, it ends at %v", got)
	}
	isVery := []bool{1: true, 4: false}
	if got := wording.Ends(tokens, 0, isVery); !slices.Contains(got, len(tokens)) {
		t.Errorf("past filler, it ends at %v", got)
	}
}

func TestAnEntryForGuessingIsStoredAsOneAndNeverReadStrictly(t *testing.T) {
	const source = "die ~= S\\N : lambda x: decrease(x)\nN ~> S : lambda x: decrease(x)\n"
	lexicon := testbed.Must(read(source))
	if lexicon.String() != source {
		t.Errorf("it is written as %q", lexicon.String())
	}
	m := vm.New(theory)
	m.Open(t.Context(), env, &vm.Policy{})
	if !testbed.Must(lexicon.Sentence("mice die", m, false)).Covers(1) {
		t.Error("a loose sentence lacks the entry")
	}
	if testbed.Must(lexicon.StrictSentence("mice die", m)).Covers(1) {
		t.Error("a strict sentence has the entry")
	}
}
