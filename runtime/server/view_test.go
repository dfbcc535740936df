package server_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/theory/foodweb"
	"github.com/p3-lang/p3/theory/scene"
)

// randomWeb has n organisms, each of which but the first few eats up to three earlier ones.
func randomWeb(random *rand.Rand, n int) string {
	var lines []string
	for eater := 3; eater < n; eater++ {
		for range 3 {
			lines = append(lines, fmt.Sprintf("beast%d eats beast%d", eater, random.IntN(eater)))
		}
	}
	return strings.Join(lines, "\n") + "\nbeast0 eats nothing\nbeast1 eats nothing\nbeast2 eats nothing\n"
}

func exchange[T any](t *testing.T, url string, request map[string]any) T {
	t.Helper()
	return decode[T](send(t.Context(), url, string(must(json.Marshal(request)))).expect(t, 200, "").body)
}

type shownView struct {
	Entities []struct{ ID, Name string }
	Facts    []model.ViewedFact
	Notes    []string
	Typed    string
}

// likely spells the likely facts by their entities' names.
func (v shownView) likely() (facts []string) {
	names := map[string]string{}
	for _, entity := range v.Entities {
		names[entity.ID] = strings.ToLower(entity.Name) // the reader evens out capitals
	}
	for _, fact := range v.Facts {
		if fact.Probability >= 0.5 {
			facts = append(facts, fact.Predicate+"|"+names[fact.Args[0]]+"|"+names[fact.Args[len(fact.Args)-1]])
		}
	}
	slices.Sort(facts)
	return facts
}

func writingServer(t *testing.T) string {
	c := config()
	c.Write = foodweb.Typed
	return start(t, c)
}

func TestForcingALinkIsEditingTheText(t *testing.T) {
	url := writingServer(t)
	random := rand.New(rand.NewPCG(1, 8))
	odd := "eater,food\n<b>x</b>,Héron (adult)\nnothing much,\"cod, young\"\nno #1,eats\nowl,owl\n" +
		strings.Repeat("long ", 300) + "name,owl\n"
	webs := []string{config().Examples[0].Text, odd, "owl eats vole", randomWeb(random, 12), randomWeb(random, 80)}
	for _, web := range webs {
		entities := exchange[shownView](t, url+"/v1/view", map[string]any{"environment": web}).Entities
		for round := range 6 {
			var force []machine.Fact
			var forms []string
			for _, fact := range exchange[shownView](t, url+"/v1/view", map[string]any{"environment": web}).Facts {
				if len(fact.Args) == 2 && (round == 0 || random.IntN(4) == 0) {
					force = append(force, machine.Fact{Predicate: "eats", Args: fact.Args, Value: "false"})
				}
			}
			for range round {
				x, y := entities[random.IntN(len(entities))], entities[random.IntN(len(entities))]
				force = append(force, machine.Fact{Predicate: "eats", Args: []string{x.ID, y.ID}, Value: "true"})
				forms = append(forms, fmt.Sprintf("feeds_on(the(%q), the(%q))", x.Name, y.Name))
			}
			request := map[string]any{"environment": web, "force": force, "typed": true}
			forced := exchange[shownView](t, url+"/v1/view", request)
			saved := exchange[shownView](t, url+"/v1/view", map[string]any{"environment": forced.Typed})
			if !slices.Equal(forced.likely(), saved.likely()) {
				t.Fatalf("forced %q\nsaved %q\n%s", forced.likely(), saved.likely(), forced.Typed)
			}
			if web != webs[0] { // a diagram's likeliest count need not be that of its likeliest links
				forms = append(forms, "count(links)", "count(producer)", "count(top_predator)")
			}
			for _, form := range forms {
				type reply struct{ Denotation any }
				request = map[string]any{"environment": web, "force": force, "logical_form": form}
				a := exchange[reply](t, url+"/v1/ask", request)
				request = map[string]any{"environment": forced.Typed, "logical_form": form}
				b := exchange[reply](t, url+"/v1/ask", request)
				if !reflect.DeepEqual(a, b) {
					t.Errorf("%s is %v when forced, and %v when saved:\n%s", form, a, b, forced.Typed)
				}
			}
		}
	}
}

func TestTheViewOfALargeWebIsWhole(t *testing.T) {
	web := randomWeb(rand.New(rand.NewPCG(2, 8)), 2000)
	links := len(slices.Compact(slices.Sorted(strings.Lines(web)))) - 3
	view := exchange[shownView](t, writingServer(t)+"/v1/view", map[string]any{"environment": web, "typed": true})
	if len(view.likely()) != 2000+links || strings.Count(view.Typed, " -> ") != links {
		t.Errorf("%d facts for %d links", len(view.likely()), links)
	}
}

func TestAViewLabelsEntitiesWithAFamilysWords(t *testing.T) {
	d := scene.Domain()
	m := must(d.LoadModel(""))
	var words []string
	for _, fact := range must(m.View(t.Context(), must(d.LoadEnvironment("")))).Facts {
		if fact.Args[0] == "object 1" {
			words = append(words, fact.Word)
		}
	}
	if slices.Sort(words); !slices.Equal(words, []string{"cup", "red"}) {
		t.Errorf("the red cup is %q", words)
	}
	if got := m.Phrases()["relation"]; got != "{0} is {word} {1}" {
		t.Errorf("a family's phrase is %q", got)
	}
}

func TestTheTheoryHasWordsAndPhrases(t *testing.T) {
	theory := decode[struct {
		Words   []string
		Phrases map[string]string
		Writes  bool
	}](send(t.Context(), writingServer(t)+"/v1/theory", "").body)
	for _, word := range []string{"eats", "herbivores", "species", "feeds on", "which", "happens"} {
		if _, found := slices.BinarySearch(theory.Words, word); !found {
			t.Errorf("the words lack %q", word)
		}
	}
	want := map[string]string{"eats": "{0} eats {1}", "organism": "{0} is an organism"}
	if !reflect.DeepEqual(theory.Phrases, want) || !theory.Writes {
		t.Errorf("phrases %q, writes %v", theory.Phrases, theory.Writes)
	}
}
