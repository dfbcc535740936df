package text_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/text"
)

func TestIsWord(t *testing.T) {
	for word := range strings.FieldsSeq(`a i is moose voles eaten bigger stoat copepod krill colour color canada france
		texas doesn't café`) {
		if !text.IsWord(word) {
			t.Errorf("%q is a word", word)
		}
	}
	huge := strings.Repeat("a", 999)
	for _, slip := range []string{"", "teh", "wich", "wat", "squirel", "texass", "doesnt", "12", huge} {
		if text.IsWord(slip) {
			t.Errorf("%.20q is no word", slip)
		}
	}
}

func TestFewRandomTokensPassAsWords(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	passed := 0
	for range 100_000 {
		token := make([]byte, 9)
		for i := range token {
			token[i] = byte('a' + random.IntN(26))
		}
		if text.IsWord(string(token)) {
			passed++
		}
	}
	if passed > 100 {
		t.Errorf("%d in 100,000 pass", passed)
	}
}

// namesOf indexes labels that commas divide.
func namesOf(fuzzy bool, list string) (*text.Names, []string) {
	names := text.NewNames(fuzzy, []string{"bush"})
	names.AddHeads([]string{"trees"})
	labels := strings.Split(list, ",")
	for i, label := range labels {
		names.Add(i, label)
	}
	return names, labels
}

// show lists the labels matched, with "?" after a doubtful one.
func show(matches []text.Match, labels []string) string {
	var found []string
	for _, m := range matches {
		label := labels[m.Owner]
		if m.Doubtful {
			label += "?"
		}
		found = append(found, label)
	}
	return strings.Join(found, ",")
}

func TestDoubtfulMatches(t *testing.T) {
	for _, c := range []struct{ labels, typed, want string }{
		// Another real word.
		{"mouse", "moose", "mouse?"},
		{"mouse", "mooses", "mouse?"},
		{"snail", "snarl", "snail?"},
		{"cat", "cot", "cat?"},
		{"field mouse", "field moose", "field mouse?"},
		// Parts.
		{"sparrowhawk", "sparrow", "sparrowhawk?"},
		{"sea otter", "sea", "sea otter?"},
		{"kelp bass", "kelp", "kelp bass?"},
		{"plant a", "plant", "plant a?"},
		{"bird of prey", "prey", "bird of prey?"},
		{"holly bush", "holly", "holly bush"},
		{"oak tree", "oaks", "oak tree"},
		{"oak tree", "tree", "oak tree"},
		{"red-tailed hawk", "hawk", "red-tailed hawk"},
		// A label that is no word.
		{"rabblt", "rabbit", "rabblt"},
		{"mause", "mouse", "mause"},
		{"squirel", "squirrel", "squirel"},
		{"snaul", "snarl", "snaul?"},
		{"rabbit,rabblt", "rabbit", "rabbit,rabblt?"},
		{"red squirel,grey squirrel", "red squirrel", "red squirel,grey squirrel"},
		// The same word.
		{"mouse,wolf,fox", "mouses wolfs foxs", "mouse,wolf,fox"},
		{"magpie,alga,flamingo", "magpies algae flamingoes", "magpie,alga,flamingo"},
		{"seagull,jelly fish", "sea gull jellyfish", "seagull,jelly fish"},
		// Slips.
		{"squirrel,grasshopper", "squirel grashoper", "squirrel,grasshopper"},
		{"mouse,moose", "moise", "mouse?,moose?"},
		{"snail,sail", "snil", "snail?"},
		{"crate1", "crate2", "crate1?"},
	} {
		names, labels := namesOf(true, c.labels)
		if got := show(names.Find(text.Tokens(c.typed)), labels); got != c.want {
			t.Errorf("%q among %q: got %q, want %q", c.typed, c.labels, got, c.want)
		}
	}
}

func TestRepairsOfNames(t *testing.T) {
	for _, c := range []struct {
		fuzzy               bool
		labels, typed, want string
	}{
		{false, "texas,mississippi", "is texass by missisippi", "texas,mississippi"},
		{false, "new york,new mexico", "new yrok", "new york"},
		{false, "new york", "yrok", ""},
		{false, "new york", "newyork", "new york"},
		{false, "texas,maine", "taxes main texas", ""},
		{false, "dalton,dayton", "danton daxton", ""},
		{true, "hawk,fox,owl", "hwaks fxo", "hawk,fox"},
		{true, "red-tailed hawk", "red tailed hwak", "red-tailed hawk"},
		{true, "sparrow hawk", "sparrowhawks", "sparrow hawk"},
		{true, "emu,grey wolf", "emus gray wolves", "emu,grey wolf"},
		{true, "mole,boar,dog", "vole bear zog", ""},
		{true, "kelp bass", "klep", ""},
		{true, "squirrel", "squirel", ""}, // Find has it
	} {
		names, labels := namesOf(c.fuzzy, c.labels)
		if got := show(names.Repairs(text.Tokens(c.typed)), labels); got != c.want {
			t.Errorf("%q among %q: got %q, want %q", c.typed, c.labels, got, c.want)
		}
	}
}

func TestSpellerRepairsOnlyWhatIsSure(t *testing.T) {
	speller := text.NewSpeller(strings.Fields(`what which with want the ten is not doesn't can't done eat eats eaten
		predator herbivore herbivores house population decrease increase even her new see rat left lift big`))
	for token, want := range map[string]string{
		"eated": "eaten", "predaters": "predator", "herbivors": "herbivores", "wich": "which", "waht": "what",
		"teh": "the", "doesnt": "doesn't", "cant": "can't", "whats": "what", "si": "is", "eates": "eats", "is": "is",
		"decreasing": "decrease", "poplation": "population", "popalasion": "population", "bigg": "big",
	} {
		if got, ok := speller.Repair(token); got != want || !ok {
			t.Errorf("%s: got %s, %v, want %s", token, got, ok, want)
		}
	}
	for _, token := range []string{
		"horse", "pollution", "evening", "herring", "news", "seed", "noted", "rates", "thing", "dont", "lyft", "zat",
		"eat2", "", "x", "鷹", strings.Repeat("ab", 5000),
	} {
		if got, ok := speller.Repair(token); got != token || ok {
			t.Errorf("%.20s became %.20s", token, got)
		}
	}
}

func TestSpellerRestoresALostLetterOrSpace(t *testing.T) {
	speller := text.NewSpeller(strings.Fields("all there the she blue tower part biotic"))
	for token, want := range map[string]string{"ll": "all", "here": "here", "he": "he", "zz": "zz"} {
		if got, _ := speller.Unclip(token); got != want {
			t.Errorf("%s: got %s, want %s", token, got, want)
		}
	}
	for token, want := range map[string]string{
		"ablue": "a blue", "thetower": "the tower", "apart": "apart", "abiotic": "abiotic", "agreen": "agreen",
	} {
		isKnown := func(word string) bool { return text.WordSet("blue tower part biotic")[word] }
		if got, _ := text.Unjoin(token, isKnown); got != want {
			t.Errorf("%s: got %s, want %s", token, got, want)
		}
	}
}

func TestNearest(t *testing.T) {
	candidates := []string{"Sea Otter", "mouse", "sparrowhawk", "sea urchin", "mouse", "bird of prey", "mole", "lion"}
	for phrase, want := range map[string]string{
		"moose": "[mouse]", "voles": "[mole]", "hawk": "[sparrowhawk]", "sea": "[Sea Otter sea urchin]",
		"sea oter": "[Sea Otter sea urchin]", "sea lion": "[Sea Otter sea urchin]", "cup of tea": "[]", "zebra": "[]",
		"": "[]",
	} {
		if got := fmt.Sprint(text.Nearest(phrase, candidates, 2)); got != want {
			t.Errorf("%q: got %s, want %s", phrase, got, want)
		}
	}
}
