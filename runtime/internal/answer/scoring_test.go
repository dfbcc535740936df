package answer_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/answer"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/testbed"
)

var names = []string{"grass", "deer", "wolf", "clover", "rabbit", "fox", "A", "B", "C", "I"}

// meadow is an environment of the kitchen theory whose entities have the names above.
func meadow() *world.Env {
	theory, _ := testbed.Kitchen()
	var entities []string
	for _, name := range names {
		entities = append(entities, fmt.Sprintf(`{"name": %q, "size": 1, "looks": {}, "tags": []}`, name))
	}
	content := `{"values": {"temperature": 1}, "entities": [` + strings.Join(entities, ",") + `]}`
	return testbed.Must(theory.Schema.Parse("meadow", content))
}

func entity(name string) value.Datum {
	return value.Datum{Sort: value.SortEntity, Number: float64(slices.Index(names, name)), Text: name}
}

func symbol(name string) value.Datum { return value.Datum{Sort: value.SortSymbol, Text: name} }
func str(s string) value.Datum       { return value.Datum{Sort: value.SortString, Text: s} }
func number(n float64) value.Datum   { return value.Datum{Sort: value.SortNumber, Number: n} }

func list(items ...value.Datum) value.Datum { return value.Datum{Sort: value.SortList, Items: items} }
func set(items ...value.Datum) value.Datum  { return value.Datum{Sort: value.SortSet, Items: items} }
func record(items ...value.Datum) value.Datum {
	return value.Datum{Sort: value.SortRecord, Items: items}
}

var (
	grass  = entity("grass")
	deer   = entity("deer")
	wolf   = entity("wolf")
	clover = entity("clover")
	rabbit = entity("rabbit")
	flows  = set(record(grass, deer), record(deer, wolf), record(grass, rabbit), record(clover, rabbit))
)

type selection struct {
	denotation    value.Datum
	options, want string
}

func checkSelections(t *testing.T, wording *answer.Wording, question string, cases []selection) {
	t.Helper()
	env := meadow()
	for _, c := range cases {
		options := wording.Read(t.Context(), env, question, strings.Split(c.options, "|"))
		got := fmt.Sprint(options.Select(c.denotation, nil))
		if got != c.want {
			t.Errorf("%s among %s: got %s, want %s", c.denotation, c.options, got, c.want)
		}
	}
}

func ourWording() *answer.Wording {
	theory, _ := testbed.Kitchen()
	return answer.NewWording(theory)
}

func TestOrderCountsInAList(t *testing.T) {
	chain := list(grass, deer, wolf)
	cold := symbol("cold")
	hot := symbol("hot")
	checkSelections(t, ourWording(), "", []selection{
		{chain, "wolf, deer, grass|deer, grass, wolf|grass, deer, wolf", "[2]"},
		{chain, "wolf, deer and grass|grass, deer and wolf", "[1]"},
		{chain, "grass <- deer <- wolf|wolf <- deer <- grass", "[1]"},
		{chain, "wolf, deer, grass|grass, wolf, deer|none of the above", "[2]"},
		{chain, "wolf and then deer|deer and then wolf", "[1]"},
		{chain, "deer after wolf|wolf after deer", "[1]"},
		{list(grass, deer), "grass|deer and grass|fox", "[1]"},
		{list(grass, deer, grass), "grass, grass, deer|grass, deer, grass", "[1]"},
		{list(cold, hot), "hot, cold|cold, hot", "[1]"},
		{list(number(3), number(1), number(2)), "3, 2, 1|1, 2, 3|3, 1, 2", "[2]"},
		{list(str("tea"), str("milk")), "milk, tea|tea, milk", "[1]"},
		{list(record(deer, hot), record(wolf, cold)), "wolf cold, deer hot|deer hot, wolf cold", "[1]"},
	})
}

func TestOrderMeansNothingInASet(t *testing.T) {
	checkSelections(t, ourWording(), "", []selection{
		{set(grass, deer, wolf), "wolf, deer, grass|grass, deer, wolf|grass, deer", "[0 1]"},
		{set(number(1), number(2)), "1, 9|2, 1|1, 2", "[1 2]"},
		{set(str("milk"), str("tea")), "milk, tea|tea, milk", "[0 1]"},
	})
}

func TestEveryLinkOfAChainMustHold(t *testing.T) {
	var cases []selection
	for _, joint := range []string{" -> ", "-->", " → ", " > ", " => ", ", ", "-", " - ", " to ", ", then ", " "} {
		options := "wolf_deer_grass|grass_wolf_deer|deer_grass_wolf|grass_deer_rabbit|grass_deer_wolf"
		cases = append(cases, selection{flows, strings.ReplaceAll(options, "_", joint), "[4]"})
	}
	checkSelections(t, ourWording(), "", append(cases, []selection{
		{flows, "grass <- deer <- wolf|wolf ← deer ← grass", "[1]"},
		{flows, "grass -> rabbit -> clover|grass -> rabbit <- clover", "[1]"},
		{flows, "grass <-> deer|grass -> deer", "[1]"},
		{flows, "from the deer to the grass|to the deer from the grass", "[1]"},
		{flows, "grass -> wolf|grass -> deer -> rabbit|none of these", "[2]"},
		{flows, "grass -> deer -> unicorn|clover -> rabbit", "[1]"},
		{flows, "grass to deer, rabbit to clover|grass to deer, clover to rabbit", "[1]"},
		{flows, "from grass to deer and from deer to wolf|from wolf to deer", "[0]"},
		{flows, "grass to deer and wolf|grass to deer and rabbit", "[1]"},
		{flows, "deer and grass|grass and deer", "[1]"},
		{flows, "deer eats wolf|wolf eats deer|wolf eats grass", "[0 1]"},
		{flows, "wolf is eaten by deer|wolf hunts deer", "[0 1]"},
		{flows, "deer into grass|grass into deer", "[1]"},
	}...))
}

func TestSameAndAlikeKeepSigns(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{"a -> b", "a <- b", false},
		{"a -> b", "a <-> b", false},
		{"a -> b", "b -> a", false},
		{"< 3", "> 3", false},
		{"< 3", "<= 3", false},
		{"5%", "5", false},
		{"+", "-", false},
		{"A-->B", "a → b.", true},
		{"The fox!", "the  fox", true},
		{"+", "+", true},
	} {
		same := answer.Same(c.a, c.b)
		alike := ourWording().Read(t.Context(), meadow(), "", []string{c.a, c.b}).Alike(0, 1)
		if same != c.want || alike != c.want {
			t.Errorf("%q and %q: Same is %v and Alike %v, want %v", c.a, c.b, same, alike, c.want)
		}
	}
}

func TestLettersThatAreWords(t *testing.T) {
	env := meadow()
	wording := ourWording()
	check := func(label string, want bool, texts ...string) {
		for _, written := range texts {
			options := wording.Read(t.Context(), env, written, []string{written, label})
			inOption := slices.Contains(options.Reading(0, env.Name), label)
			_, repeated := options.Entities(1)
			if inOption != want || (repeated > 0) != want {
				t.Errorf("%q names %s: %v as an option, %v as a question", written, label, inOption, repeated > 0)
			}
		}
	}
	check("A", true, "A", "a", "(A)", "A and C", "a and c", "C and A", "organism A", "organism a", "A will decrease",
		"more A", "A decreases", "A died", "A eats a fox", "A, B", "A -> B", "A B C", "A's food",
		"What eats A?", "what eats a?", "If A decrease, what happens?", "Which is A?", "WHAT DOES A EAT", "B is A",
		"a b c", "the chain a b c", "A B")
	check("A", false, "a decrease in B", "A decrease in B", "A fox", "a fox", "B eats a fox", "WHAT EATS A FOX?",
		"What Eats A Fox?", "A decreased population", "A eagle", "A seed", "a species", "B is a", "The fox is a ____.",
		"THE FOX IS A ____", "B is an example of a", "It is a(n)", `a "fox"`, "B dies. A fox lives.", "a series of B",
		"What eats a C?", "what eats a c", "WHAT DOES A C EAT", "a B")
	check("I", true, "I", "H and I", "I and C", "organism I", "I will decrease", "I would decrease", "more I",
		"I eats B", "What does I eat?", "If I were removed", "I will have less food")
	check("I", false, "I don't know", "I think B", "What if I remove B?", "How do I find B?", "I would say B")
}

func TestTheArticleIsNoAnswer(t *testing.T) {
	checkSelections(t, ourWording(), "", []selection{
		{entity("A"), "a decrease in B|A fox|A", "[2]"},
		{entity("A"), "a decrease in B|A fox", "[]"},
		{str("A"), "a fox|B", "[]"},
	})
	checkSelections(t, ourWording(), "how is a fox", []selection{
		{record(entity("A"), symbol("hot")), "chilly|boiling", "[]"},
	})
}

func TestPaperScoring(t *testing.T) {
	theory, _ := testbed.Kitchen()
	hotDeer := set(record(symbol("hot"), deer))
	checkSelections(t, answer.NewPaperWording(theory), "how is the deer", []selection{
		{set(deer, wolf), "deer|deer, wolves, fox and rabbit", "[1]"},
		{set(deer), "deer|deer and fox", "[0 1]"},
		{set(deer), "deer|Deer", "[0 1]"},
		{set(rabbit), "fox|rabit", "[1]"},
		{set(deer), "fox|none of the above", "[]"},
		{set(), "fox|none of the above", "[]"},
		{set(deer, wolf), "deer|wolf|all of the above", "[0 1]"},
		{list(grass, deer), "deer|grass", "[0 1]"},
		{list(grass, deer), "deer, grass|grass, deer", "[0 1]"},
		{flows, "deer -> grass|grass -> deer", "[0 1]"},
		{hotDeer, "the deer is cold|the wolf is hot|the deer is boiling|hot", "[2]"},
		{set(symbol("hot")), "hot|the wolf is hot|cold", "[0 1]"},
		{number(2), "1|two|3", "[1]"},
	})
}

func FuzzSelect(f *testing.F) {
	f.Add("grass -> deer's A; I, 2 and ǅ", "wolf <- a fox")
	env := meadow()
	wording := ourWording()
	f.Fuzz(func(t *testing.T, a, b string) {
		options := wording.Read(t.Context(), env, a, []string{a, b, a})
		for _, d := range []value.Datum{flows, list(grass, deer), list(number(1), number(2)), list(str("a"), str(b))} {
			options.Select(d, nil)
			if !options.Alike(0, 2) || options.Alike(0, 1) != answer.Same(a, b) {
				t.Errorf("Alike and Same disagree on %q and %q", a, b)
			}
		}
	})
}

func TestAWholePathBeatsAnyOther(t *testing.T) {
	paths := set(list(grass, deer, wolf), list(grass, rabbit, entity("fox"), wolf))
	var cases []selection
	for _, joint := range []string{" -> ", " → ", ", ", "-", " – ", " to ", ", then "} {
		options := "wolf_deer_grass|grass_deer|deer_grass_wolf|grass_wolf|grass_rabbit_fox|" +
			"grass_deer_wolf|grass_deer_fox"
		options = strings.ReplaceAll(options, "_", joint)
		cases = append(cases, selection{paths, options, "[5]"}, selection{list(grass, deer, wolf), options, "[5]"})
	}
	checkSelections(t, ourWording(), "", append(cases, []selection{
		{paths, "grass <- deer <- wolf|wolf <- deer <- grass", "[1]"},
		{paths, "grass -> deer <- wolf|grass, deer and wolf", "[1]"},
		{list(grass, deer, wolf), "grass -> deer <- wolf|grass -> deer -> wolf", "[1]"},
		{paths, "rabbit -> fox -> wolf|grass -> rabbit -> fox|grass -> fox -> wolf", "[1]"},
		{paths, "clover -> grass -> deer -> wolf|grass -> deer", "[0]"},
		{paths, "clover -> deer -> wolf|wolf -> grass -> deer -> wolf|grass", "[]"},
		{paths, "grass -> wolf|wolf -> deer -> grass|none of these", "[2]"},
	}...))
}

func TestOrdinals(t *testing.T) {
	checkSelections(t, ourWording(), "", []selection{
		{set(number(2)), "first|second|third", "[1]"},
		{set(number(2)), "1st|2nd|3rd", "[1]"},
		{set(number(4)), "the third level|the fourth level", "[1]"},
		{set(number(3), number(4)), "third|second and third|third and fourth", "[2]"},
		{number(20), "twentieth|twenty-first", "[0]"},
		{number(21), "twentieth|twenty-first", "[1]"},
		{number(3), "the first 3|the third 1", "[0]"},
		{number(1), "north|month", "[]"},
	})
}
