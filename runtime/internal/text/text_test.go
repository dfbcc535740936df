package text_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/text"
)

func TestTokens(t *testing.T) {
	for source, want := range map[string]string{
		"What’s “the HAWK’s” prey?":      "what the hawk prey",
		"Deer are ____.":                 "deer are",
		"can’t: 3.5, -2 or 1,000":        "can't 3.5 -2 or 1,000",
		"Cafe\u0301 café STRASSE Straße": "café café strasse strasse",
		"off-white\u00a0ｍｕｇ":             "off white mug",
		"鷹が ястреб":                      "鷹 が ястреб",
	} {
		if got := strings.Join(text.Tokens(source), " "); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func TestNamesAreFoundAsPeopleAndDetectorsSpellThem(t *testing.T) {
	labels := []string{
		"Mause", "Killer Whale", "grasshopper", "Sea gull", "FOOD WEB", "Wolf",
		"Small Fish", "Large Fish", "AIgae", "grass",
	}
	names := text.NewNames(true, []string{"food", "web"})
	for i, label := range labels {
		names.Add(i, label)
	}
	for question, want := range map[string]string{
		"the mice":      "[Mause]",
		"WHALES":        "[Killer Whale]",
		"a grashoper":   "[grasshopper]",
		"grass hoppers": "[grasshopper grass]",
		"seagulls":      "[Sea gull]",
		"this food web": "[]",
		"wolves":        "[Wolf]",
		"fish":          "[Small Fish Large Fish]",
		"small fish":    "[Small Fish]",
		"algae":         "[AIgae]",
		"the house":     "[]",
	} {
		found := []string{}
		for _, m := range names.Find(text.Tokens(question)) {
			found = append(found, labels[m.Owner])
		}
		if fmt.Sprint(found) != want {
			t.Errorf("%q: got %v, want %s", question, found, want)
		}
	}
}

func TestACrowdOfSimilarNamesStillGivesWholeOnes(t *testing.T) {
	for _, count := range []int{2000, 100_000} {
		names := text.NewNames(true, nil)
		for i := range count {
			names.Add(i, fmt.Sprintf("grey fish %d", i))
		}
		tokens := text.Tokens(strings.Repeat("grey fishes ", 98) + "grey fish 77")
		want := []text.Match{{Start: 196, End: 199, Owner: 77, Score: 1}}
		if got := names.Find(tokens); !slices.Equal(got, want) {
			t.Errorf("among %d names: %d matches, starting with %v", count, len(got), got[:min(len(got), 3)])
		}
	}
}

func TestATypoIsFoundAmongManySimilarNames(t *testing.T) {
	names := text.NewNames(true, nil)
	for i := range 2000 {
		names.Add(i, fmt.Sprintf("species%04d", i))
	}
	got := names.Find(text.Tokens("what eats specis1234"))
	if len(got) == 0 || got[0].Owner != 1234 {
		t.Error(got)
	}
}

func TestNamesakesAreBounded(t *testing.T) {
	names := text.NewNames(true, nil)
	for i := range 20_000 {
		names.Add(i, "fish")
	}
	if got := len(names.Find(text.Tokens(strings.Repeat("fish ", 200)))); got < 200 || got > 4096 {
		t.Errorf("%d matches", got)
	}
}

func TestAHugeWordMatchesOnlyItself(t *testing.T) {
	huge := strings.Repeat("ab", 500_000)
	names := text.NewNames(true, nil)
	names.Add(0, huge+"x")
	if len(names.Find([]string{huge + "x"})) != 1 || len(names.Find([]string{"x" + huge})) != 0 {
		t.Error("wrong matches")
	}
	if got := text.Suggest("x"+huge, []string{huge + "x"}); got != "" {
		t.Errorf("suggested %.50s", got)
	}
}

func TestEscape(t *testing.T) {
	for source, want := range map[string]string{
		"café\tשלום 鷹\n":           "café\tשלום 鷹\n",
		"\x1b[2J\r\x00\x7f":        `\u001b[2J\u000d\u0000\u007f`,
		"\u009b\u202e\u2066\u061c": `\u009b\u202e\u2066\u061c`,
		"a\x9bb":                   "a\ufffdb",
	} {
		if got := text.Escape(source); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func TestSpellerCorrectsEndingsAndTyposOfLongWords(t *testing.T) {
	speller := text.NewSpeller([]string{"decrease", "eat", "house", "population"})
	for token, want := range map[string]string{
		"decreasing": "decrease", "eats": "eat", "popluation": "population", "horse": "horse", "increase": "increase",
	} {
		if got := speller.Correct(token); got != want {
			t.Errorf("%s: got %s, want %s", token, got, want)
		}
	}
}

func TestNumber(t *testing.T) {
	for source, want := range map[string]string{
		"1,000 things": "1000 1", "-2.5": "-2.5 1", "twenty one": "21 2", "three hundred": "300 2",
		"two three": "2 1", "many": "0 0", "a hundred": "100 2", "a cat": "0 0", "hundred": "100 1", "": "0 0",
		"one thousand": "1000 2", "2 million": "2e+06 2", "1.1 million": "1.1e+06 2", "1.5 billion": "1.5e+09 2",
		"two hundred fifty": "250 3", "two hundred and fifty one cats": "251 5", "twenty five thousand": "25000 3",
		"two hundred and fifty thousand": "250000 5", "one thousand two hundred six": "1206 5", "two dozen": "24 2",
		"one hundred and two hundred": "100 2", "five hundred and two thousand": "500 2", "a hundred and": "100 2",
		"one million and two million": "1e+06 2", "a hundred 5": "100 2", "1e308 billion": "1e+308 1",
	} {
		if got := fmt.Sprint(text.Number(text.Tokens(source))); got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}
