package foodweb_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	generated "github.com/p3-lang/p3/generated/foodweb"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/foodweb"
	"github.com/p3-lang/p3/theory/testbed"
)

// In this web b lies inside a's box, and arrow A is the best for four pairs.
var featured = generated.Environment{
	ID: "web",
	Entities: []generated.Entity{
		{ID: "a", Name: "one two three four", Score: 0.75, Box: &generated.Box{Right: 10, Bottom: 10}},
		{ID: "b", Name: "b", Box: &generated.Box{Left: 1, Top: 1, Right: 3, Bottom: 3}},
		{ID: "c", Name: "u v w x y z", Box: &generated.Box{Left: 20, Right: 30, Bottom: 10}},
		{Name: "d"}, {Name: "e"}, {Name: "f"},
	},
	Pairs: []generated.Pair{
		{From: "a", To: "b", Link: 0.25, Path: 0.07, Arrow: new("A")},
		{From: "a", To: "c", Link: 1, Path: 0.3, Arrow: new("A")},
		{From: "a", To: "d", Link: 0.05, Arrow: new("A")},
		{From: "a", To: "e", Link: 0.5, Arrow: new("A")},
	},
}

// firing measures a feature when some instances are all true: "a" is organism(a), and "ab" is eats(a, b).
// With a weight of 1 on it alone, that execution scores e^value, and each other one in which it is silent scores 1.
func firing(t *testing.T, feature, instances string) float64 {
	m := testbed.Must(model.New(generated.Theory(), settings.Paper()))
	m.SetWeight(strings.ReplaceAll(feature, "|", " | "), 1)
	var calls []string
	for _, args := range strings.Fields(instances) {
		if len(args) == 1 {
			calls = append(calls, fmt.Sprintf("organism(entity('%s'))", args))
		} else {
			calls = append(calls, fmt.Sprintf("eats(entity('%c'), entity('%c'))", args[0], args[1]))
		}
	}
	form := strings.Join(calls, " and ")
	for _, d := range testbed.Must(m.Run(t.Context(), testbed.Must(featured.Build()), form)).Denotations {
		if d.Value.Number == 1 {
			return math.Log(d.Probability / (1 - d.Probability) * float64(int(1)<<len(calls)-1))
		}
	}
	return math.Inf(-1)
}

func TestInstanceAndPredicateFeatures(t *testing.T) {
	for _, c := range []struct {
		feature, instances string
		want               float64
	}{
		{"organism|bias", "b", 1}, {"organism|text_score", "a", 0.75},
		{"organism|nested", "b", 1}, {"organism|nested", "a", 0},
		{"organism|four_words", "a", 1}, {"organism|four_words", "b", 0},
		{"organism|six_words", "c", 1}, {"organism|six_words", "a", 0},
		{"organism|overlap", "a b", 1}, {"organism|overlap", "a c", 0},
		{"eats|self_link", "aa", 1}, {"eats|self_link", "ab", 0},
		{"eats|no_link", "ba", 1}, {"eats|no_link", "ab", 0},
		{"eats|link_exists", "ab", 1}, {"eats|link_exists", "ba", 0},
		{"eats|link_score", "ab", 0.25}, {"eats|path_score", "ab", 0.07},
		{"eats|link_bin|0.2 to 0.3", "ab", 1}, {"eats|link_bin|0.7 to 1", "ac", 1},
		{"eats|link_bin|0.05 to 0.1", "ad", 1},
		{"eats|link_bin|0 to 0.05", "ad", 0}, {"eats|link_bin|0 to 0.05", "ba", 0},
		{"eats|path_bin|0.05 to 0.1", "ab", 1}, {"eats|path_bin|0.3 to 0.7", "ac", 1},
		{"eats|cycles|2", "ab ba", 1}, {"eats|cycles|3", "ab bc ca", 1}, {"eats|cycles|3", "ab bc ac", 0},
		{"eats|cycles|4", "ab bc cd da", 1},
		{"eats|cycles|5 or more", "ab bc cd de ea", 1}, {"eats|cycles|5 or more", "ab bc cd de ef fa", 1},
		{"eats|arrow_reuse|2", "ab ac", 1}, {"eats|arrow_reuse|2", "ab bc", 0},
		{"eats|arrow_reuse|3", "ab ac ad", 1}, {"eats|arrow_reuse|4 or more", "ab ac ad ae", 1},
	} {
		got := firing(t, c.feature, c.instances)
		if !(math.Abs(got-c.want) < 1e-9) {
			t.Errorf("%s with %s true: got %v, want %v", c.feature, c.instances, got, c.want)
		}
	}
}

func TestDenotationFeatures(t *testing.T) {
	const some = "lambda x: organism(x)"
	// Of the 64 equally likely sets of organisms, 15 have two members and 22 have four or more.
	for _, c := range []struct {
		feature string
		form    string
		sets    float64
	}{
		{"denotation count | 2", "count(" + some + ")", 15},
		{"denotation count | 4 or more", "count(" + some + ")", 22},
		{"denotation size | set[entity] | 2", some, 15},
	} {
		m := testbed.Must(model.New(generated.Theory(), settings.Paper()))
		m.SetWeight(c.feature, 1)
		// The likeliest denotation is one pair, or the count (2 or 4) that 15 favoured sets share.
		got := 0.0
		for _, d := range testbed.Must(m.Run(t.Context(), testbed.Must(featured.Build()), c.form)).Denotations {
			got = max(got, d.Probability)
		}
		favoured := 15.0
		if c.form == some {
			favoured = 1
		}
		want := favoured * math.E / (c.sets*math.E + 64 - c.sets)
		if math.Abs(got-want) > 1e-9 {
			t.Errorf("%v: the likeliest denotation has %v, want %v", c.feature, got, want)
		}
	}
}

// odds returns how many times likelier a weight of 1 on a feature makes a form's denotation, against all others.
func odds(t *testing.T, feature string, form, denotation string) float64 {
	s := settings.Paper()
	s.Beam = 0
	m := testbed.Must(model.New(generated.Theory(), s))
	pair := generated.Environment{Entities: []generated.Entity{{Name: "Foxes"}, {Name: "hare"}}}
	measure := func() float64 {
		for _, d := range testbed.Must(m.Run(t.Context(), testbed.Must(pair.Build()), form)).Denotations {
			if d.Value.String() == denotation {
				return d.Probability / (1 - d.Probability)
			}
		}
		return math.NaN()
	}
	before := measure()
	m.SetWeight(feature, 1)
	return measure() / before
}

func TestDirectionAndRoleFeatures(t *testing.T) {
	direction := "denotation direction | increase"
	role := "denotation role | predator | fox"
	for _, c := range []struct {
		feature          string
		form, denotation string
	}{
		{direction, "lambda f: cause(decrease(the('Foxes')), f(the('hare')))", "{increase}"},
		{role, "lambda x: predator(x) and x == entity('Foxes')", "{Foxes}"},
	} {
		got := odds(t, c.feature, c.form, c.denotation)
		if !(math.Abs(got-math.E) < 1e-9) {
			t.Errorf("%v multiplies the odds of %s by %v, want e", c.feature, c.denotation, got)
		}
	}
}

func TestARoleNeedsFiveSightings(t *testing.T) {
	var webs strings.Builder
	for i, eater := range strings.Fields("fox fox fox fox fox owl owl owl owl") {
		web := testbed.Must(foodweb.ReadWeb(fmt.Sprint(i), eater+" eats hare\nhare eats grass"))
		const template = `{"organism": [%q, "hare", "grass"], "eats": [[%[1]q, "hare"], ["hare", "grass"]]}`
		labels := fmt.Sprintf(template, eater)
		entities := gjson.Get(web.JSON, "entities|@ugly").Raw
		fmt.Fprintf(&webs, `{"id": "%d", "entities": %s, "labels": %s}`+"\n", i, entities, labels)
	}
	const question = `{"id": "q", "environment": "0", "text": "predators", "denotation": ["fox"]}`
	dir := testbed.Write(t, data.EnvironmentsFile, webs.String(), data.QuestionsFile, question)
	theory := generated.Theory()
	set := testbed.Must(data.Load(theory, dir))
	m := testbed.Must(model.Train(t.Context(), theory, set, settings.Paper(), model.Job{}))
	for name, want := range map[string]bool{"fox": true, "owl": false} {
		role := "denotation role | predator | " + name
		got := false
		for _, block := range m.Weights.Blocks {
			got = got || block.String() == role
		}
		if got != want {
			t.Errorf("a weight for the %s as a predator: %v, want %v", name, got, want)
		}
	}
}
