package text

import (
	"strings"
	"testing"
)

func TestSingular(t *testing.T) {
	plurals := "cats flies ties wolves glasses bushes finches boxes potatoes mice grass virus axis gas its the"
	want := "cat fly tie wolf glass bush finch box potato mouse grass virus axis gas its the"
	if got := strings.Join(Singulars(strings.Fields(plurals)), " "); got != want {
		t.Errorf("got %s", got)
	}
}

func TestStem(t *testing.T) {
	for word, want := range map[string]string{
		"increase": "increas", "increases": "increas", "increased": "increas", "increasing": "increas",
		"quickly": "quick", "feeds": "feed", "feed": "feed", "eating": "eating", "likes": "like",
	} {
		if got := stem(word); got != want {
			t.Errorf("%s: got %s, want %s", word, got, want)
		}
	}
}
