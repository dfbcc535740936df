package model_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/cli"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/foodweb"
	"github.com/p3-lang/p3/theory/geoquery"
	"github.com/p3-lang/p3/theory/scene"
	"github.com/p3-lang/p3/theory/testbed"
)

func opened(t *testing.T, d cli.Domain, text string) (*model.Model, *world.Env) {
	t.Helper()
	m, err := d.LoadModel("")
	if err != nil {
		t.Fatal(err)
	}
	if text == "" {
		text = d.Examples[0].Text
	}
	env, err := d.ParseEnvironment(t.Context(), "env", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return m, env
}

func asked(t *testing.T, m *model.Model, q model.Query) *model.Answer {
	t.Helper()
	a, err := m.Ask(t.Context(), q)
	if err != nil {
		t.Fatal(q.Text, err)
	}
	return a
}

func layeredWeb(n int) string {
	random := rand.New(rand.NewPCG(1, uint64(n)))
	var web strings.Builder
	for eater := n / 4; eater < n; eater++ {
		for range 2 {
			fmt.Fprintf(&web, "beast%d eats beast%d\n", eater, random.IntN(eater))
		}
	}
	return web.String()
}

func TestWhyGivesTheGroundsThatATeacherWould(t *testing.T) {
	room, furnished := testbed.Room()
	const web = "grass -> cricket -> frog -> snake -> hawk\ngrass -> mouse -> snake\nmouse -> hawk"
	for _, c := range []struct {
		domain        cli.Domain
		env, question string
		want          string
	}{
		{foodweb.Domain(), web, "What does the hawk eat?", "The hawk eats the snake and the mouse."},
		{foodweb.Domain(), web, "What eats the hawk?", "Nothing eats the hawk."},
		{foodweb.Domain(), web, "Does the frog eat the hawk?", "The frog does not eat the hawk."},
		{
			foodweb.Domain(), web, "Is the snake a secondary consumer?",
			"The snake eats the mouse. The mouse eats the grass.",
		},
		{
			foodweb.Domain(), web, "Is the frog a primary consumer?",
			"The frog eats the cricket. The cricket eats the grass.",
		},
		{
			foodweb.Domain(), web, "What happens to the frog if the grass dies?",
			"The cricket eats the grass. The frog eats the cricket.",
		},
		{foodweb.Domain(), web, "Which is true?|Frogs eat hawks|Hawks eat mice", "The hawk eats the mouse."},
		{foodweb.Domain(), web, "What eats the mouse?|hawk|frog", "The hawk eats the mouse."},
		{foodweb.Domain(), layeredWeb(100) + "orca eats beast99", "What eats the orca?", "Nothing eats the orca."},
		{scene.Domain(), "", "Is the lamp red?", "Object 3 is a lamp. Object 3 is not red."},
		{
			cli.Domain{Theory: room}, furnished.JSON, "What is on the table?",
			"Object #3 is a cup. The cup is on the dining table. Object #2 is a dining table.",
		},
		{geoquery.Domain(), "", "Does Averna border Corlay?", "Averna borders Corlay."},
	} {
		m, env := opened(t, c.domain, c.env)
		parts := strings.Split(c.question, "|")
		var got []string
		q := model.Query{Env: env, Text: parts[0], Options: parts[1:], Why: true}
		for _, ground := range asked(t, m, q).Why.Grounds {
			got = append(got, ground.Sentence)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s\n got %q\nwant %s", c.question, got, c.want)
		}
	}
}

func TestAnObservedGroundIsSure(t *testing.T) {
	m, env := opened(t, foodweb.Domain(), "")
	q := model.Query{Env: env, Text: "Does the hawk eat the mouse?", Why: true}
	before := asked(t, m, q).Why.Grounds[0]
	q.Observe, _ = m.Evidence("eats(the('hawk'), the('mouse'))")
	if after := asked(t, m, q).Why.Grounds[0]; !before.Unsure || after.Unsure {
		t.Errorf("%v, and then %v", before, after)
	}
}

// Where all is known, each sentence is put back as a question. Elsewhere the grounds must hold in some world that gives
// the answer, so forcing them all leaves it possible.
func TestGroundsAreTrueAndChangeNoAnswer(t *testing.T) {
	if testing.Short() {
		t.Skip("it asks thousands of questions in turn, which takes minutes under the race detector")
	}
	for _, c := range []struct {
		domain  cli.Domain
		env     string
		isKnown bool
	}{
		{foodweb.Domain(), foodweb.Domain().Examples[1].Text, true},
		{foodweb.Domain(), layeredWeb(70), true},
		{geoquery.Domain(), "", true},
		{foodweb.Domain(), "", false},
		{scene.Domain(), "", false},
	} {
		m, env := opened(t, c.domain, c.env)
		how := model.Synthesis{Count: 40, Seed: 1, Answerable: true, Model: m}
		set, err := model.Synthesize(t.Context(), m.Theory, &data.Set{Envs: []*world.Env{env}}, how)
		if err != nil {
			t.Fatal(err)
		}
		checked := 0
		for _, question := range set.Questions {
			q := model.Query{Env: env, Text: question.Text, Why: true}
			a := asked(t, m, q)
			why := a.Why
			a.Why, q.Why = nil, false
			if plain := asked(t, m, q); !reflect.DeepEqual(a, plain) {
				t.Errorf("%s: asking why changed the answer", q.Text)
			}
			if why == nil || len(why.Grounds) == 0 {
				continue
			}
			checked++
			if c.isKnown {
				checkSentences(t, m, q, why)
			} else {
				checkPossible(t, m, q, a, why)
			}
		}
		if checked < 10 {
			t.Errorf("%s: only %d answers had grounds", m.Theory.Name, checked)
		}
	}
}

func checkSentences(t *testing.T, m *model.Model, q model.Query, why *model.Why) {
	t.Helper()
	for _, ground := range why.Grounds {
		// Two things that share a name may not be told apart by it.
		hasNamesake := func(id string) bool { return q.Env.HasNamesake(slices.Index(q.Env.IDs, id)) }
		isShared := func(f machine.Fact) bool { return slices.ContainsFunc(f.Args, hasNamesake) }
		if slices.ContainsFunc(ground.Facts, isShared) {
			continue
		}
		a := asked(t, m, model.Query{Env: q.Env, Text: "Is it true that " + ground.Sentence})
		if a.Denotation == nil || a.Denotation.Plain() != "true" || ground.Unsure {
			t.Errorf("%s: %q is %v %s", q.Text, ground.Sentence, a.Denotation, a.Reason)
		}
	}
}

func checkPossible(t *testing.T, m *model.Model, q model.Query, a *model.Answer, why *model.Why) {
	t.Helper()
	for _, ground := range why.Grounds {
		for _, fact := range ground.Facts {
			if m.Theory.Schema.Predicate(fact.Predicate) >= 0 {
				q.Force = append(q.Force, fact)
			}
		}
	}
	isSame := func(d model.Denotation) bool { return d.Value.String() == a.Denotation.String() }
	if !slices.ContainsFunc(asked(t, m, q).Denotations, isSame) {
		t.Errorf("%s: %v rule out the answer", q.Text, why.Grounds)
	}
}
