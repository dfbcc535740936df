package text_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/text"
)

func TestTokens(t *testing.T) {
	for source, want := range map[string]string{
		"What’s “the HAWK’s” prey?": "what the hawk prey", "Deer are ____.": "deer are", "can’t: 3.5, -2 or 1,000": "can't 3.5 -2 or 1,000",
		"Cafe\u0301 café STRASSE Straße": "café café strasse strasse", "off-white\u00a0ｍｕｇ": "off white mug", "鷹が ястреб": "鷹 が ястреб",
	} {
		if got := strings.Join(text.Tokens(source), " "); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func TestNamesAreFoundAsPeopleAndDetectorsSpellThem(t *testing.T) {
	labels := []string{"Mause", "Killer Whale", "grasshopper", "Sea gull", "FOOD WEB", "Wolf", "Small Fish", "Large Fish", "AIgae", "grass"}
	names := text.NewNames(true, []string{"food", "web"})
	for i, label := range labels {
		names.Add(i, label)
	}
	for question, want := range map[string]string{
		"the mice": "[Mause]", "WHALES": "[Killer Whale]", "a grashoper": "[grasshopper]", "grass hoppers": "[grasshopper grass]", "seagulls": "[Sea gull]",
		"this food web": "[]", "wolves": "[Wolf]", "fish": "[Small Fish Large Fish]", "small fish": "[Small Fish]", "algae": "[AIgae]", "the house": "[]",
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
