package explain_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	generated "github.com/p3-lang/p3/generated/foodweb"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/foodweb"
	"github.com/p3-lang/p3/theory/testbed"
)

// asked is a query, with a name for messages.
type asked struct {
	name  string
	model *model.Model
	query model.Query
}

// everyEngine has queries that enumeration, a narrow beam, diagrams and sampling answer, with both scorings.
func everyEngine(t *testing.T) (all []asked) {
	for _, scoring := range []string{"normalised", "raw"} {
		s := settings.Default()
		testbed.Must(s.Set("scoring", scoring))
		for seed, size := range []int{2, 3, 7, 9, 14} {
			m, entities := testbed.Scored(s, size, uint64(seed))
			env := testbed.Must(entities.Build())
			for _, form := range []string{
				"p", "count(p)", "any_pair", "how_many_related",
				"lambda x: p(x) and exists(lambda y: r(x, y) and exists(lambda z: r(y, z) and p(z)))",
			} {
				query := model.Query{Env: env, Form: testbed.Must(m.Theory.Signature.Parse(form)), NeedsForm: true}
				name := fmt.Sprintf("%s, %d entities, %s", scoring, size, form)
				all = append(all, asked{name, m, query})
				if size <= 3 {
					whole := query
					whole.Exact = true
					all = append(all, asked{name + ", exact", m, whole})
				}
				query.Beam, query.Options = 3, []string{"e0", "1", "yes"}
				all = append(all, asked{name + ", narrow", m, query})
			}
		}
		// The kitchen has rival forms, enums, vectors, global and denotation features, and a prior.
		theory, set := testbed.KitchenSet(t, testbed.KitchenChoices())
		m := testbed.Must(model.Train(t.Context(), theory, set, s, model.Job{}))
		for _, q := range set.Questions[:8] {
			all = append(all, asked{scoring + ", " + q.Text, m, model.QueryOf(q, nil)})
		}
	}
	return append(all, aboutAWeb()...)
}

// aboutAWeb asks a trained model with denotation features about links that are in doubt.
func aboutAWeb() (all []asked) {
	m := testbed.Must(foodweb.Domain().LoadModel(""))
	random := rand.New(rand.NewPCG(1, 0))
	names := []string{"grass", "mouse", "rabbit", "frog", "snake", "hawk", "fox"}
	var web generated.Environment
	for i, name := range names {
		web.Entities = append(web.Entities, generated.Entity{Name: name, Score: 0.9, Linked: 0.5})
		for _, food := range names[:i] {
			x := random.Float64()
			web.Pairs = append(web.Pairs, generated.Pair{From: name, To: food, Link: x, Path: x, Share: x, Expected: x})
		}
	}
	env := testbed.Must(web.Build())
	for _, text := range []string{
		"What eats the mouse?", "How many carnivores are there?", "Which is the top predator?",
		"What happens to the hawk if the frog dies?", "Which blorps the mouse?",
	} {
		all = append(all, asked{text, m, model.Query{Env: env, Text: text}})
		options := []string{"hawk", "snake", "increase", "3"}
		all = append(all, asked{text + " (options)", m, model.Query{Env: env, Text: text, Options: options}})
	}
	return all
}

func TestThePartsOfAnExplanationAddUp(t *testing.T) {
	searches := map[string]int{}
	for _, c := range everyEngine(t) {
		t.Run(c.name, func(t *testing.T) {
			plain := testbed.Must(c.model.Ask(t.Context(), c.query))
			c.query.Explain = true
			a := testbed.Must(c.model.Ask(t.Context(), c.query))
			checkLists(t, a)
			checkOptions(t, a)
			checkFeatures(t, a.Explanation.Choices)
			checkTree(t, a)
			searches[searchOf(a)]++
			a.Explanation = nil
			if !reflect.DeepEqual(a, plain) {
				t.Errorf("the answer is\n%+v\nand when explained\n%+v", plain, a)
			}
		})
	}
	for _, search := range []string{"whole", "too large to list", "pruned", "sampled"} {
		if searches[search] == 0 {
			t.Errorf("no search was %s: %v", search, searches)
		}
	}
}

func searchOf(a *model.Answer) string {
	switch tree := a.Explanation.Tree; {
	case a.Pruned > 0:
		return "pruned"
	case !a.Exact:
		return "sampled"
	case tree != nil && tree.Rest > 0.5:
		return "too large to list"
	}
	return "whole"
}

const tolerance = 1e-9

func addsUp(t *testing.T, what string, sum, total float64) {
	t.Helper()
	if !(math.Abs(sum-total) <= tolerance) {
		t.Errorf("%s add up to %g, not %g", what, sum, total)
	}
}

func checkLists(t *testing.T, a *model.Answer) {
	forms, denotations := a.Explanation.Rest.Forms, a.Explanation.Rest.Denotations
	for _, form := range a.Explanation.Forms {
		forms += form.Probability
	}
	for _, denotation := range a.Denotations {
		denotations += denotation.Probability
	}
	addsUp(t, "the forms", forms, 1)
	addsUp(t, "the denotations", denotations, 1)
	if a.Exact && a.Denotation != nil && a.Explanation.Rest.Forms > tolerance {
		t.Errorf("an exact answer has %g in no form", a.Explanation.Rest.Forms)
	}
}

func checkOptions(t *testing.T, a *model.Answer) {
	votes := a.Explanation.Rest.Options
	for i, option := range a.Explanation.Options {
		votes += option.Executions
		addsUp(t, "an option's parts", option.Executions+option.Rest+option.Mix, a.Options[i].Probability)
		addsUp(t, "an option's parts", option.Probability, a.Options[i].Probability)
	}
	if len(a.Options) > 0 {
		addsUp(t, "the votes", votes, 1)
	}
}

func checkFeatures(t *testing.T, choices []model.Choice) {
	for _, choice := range choices {
		if choice.LogOdds == nil {
			continue
		}
		sum := 0.0
		for _, part := range choice.Features {
			sum += part.Weight
			if part.Feature == "the other values" && (choice.Value == "true" || choice.Value == "false") {
				t.Errorf("the features of %s leave %g unexplained", choice.Call(), part.Weight)
			}
		}
		addsUp(t, "the features of "+choice.Call(), sum, *choice.LogOdds)
		addsUp(t, "the odds of "+choice.Call(), 1/(1+math.Exp(-sum)), choice.Perceived)
	}
}

// checkTree also holds the leaves to the denotations, which they must make up if nothing is left out.
func checkTree(t *testing.T, a *model.Answer) {
	e := a.Explanation
	if e.Tree == nil || e.Forms[0].Probability == 0 {
		return
	}
	addsUp(t, "the executions", e.Tree.Share+e.Tree.Rest, 1)
	shown := map[string]float64{}
	var visit func(*model.Branch)
	visit = func(b *model.Branch) {
		below := 0.0
		for _, child := range b.Children {
			below += child.Share
			visit(child)
		}
		if b.Denotation != nil {
			shown[b.Denotation.String()] += b.Share * e.Forms[0].Probability
			below += b.Share
		}
		addsUp(t, "a branch's children", below, b.Share)
	}
	visit(e.Tree)
	hidden := 1 - e.Tree.Share*e.Forms[0].Probability
	for _, d := range a.Denotations {
		if lack := d.Probability - shown[d.Value.String()]; lack < -tolerance || lack > hidden+tolerance {
			t.Errorf("%s has %g, its leaves %g, and %g is hidden", d.Value, d.Probability, d.Probability-lack, hidden)
		}
	}
}

func TestALeafHasOnlyItsOwnExecution(t *testing.T) {
	for _, beam := range []int{0, 20} { // diagrams, and a beam that merges
		m, entities := testbed.Scored(settings.Default(), 9, 1)
		form := testbed.Must(m.Theory.Signature.Parse("count(p)"))
		query := model.Query{Env: testbed.Must(entities.Build()), Form: form, Beam: beam, Explain: true}
		e := testbed.Must(m.Ask(t.Context(), query)).Explanation
		scores := map[string]float64{}
		for _, entity := range entities.Entities {
			scores[entity.Name] = entity.Score
		}
		var visit func(b *model.Branch, chance float64)
		visit = func(b *model.Branch, chance float64) {
			if b.Denotation != nil {
				addsUp(t, fmt.Sprint("with a beam of ", beam, ", a leaf's choices"), chance, b.Share)
			}
			for _, child := range b.Children {
				p := 1 / (1 + math.Exp(-scores[child.Choice.Args[0]]))
				if child.Choice.Value == "false" {
					p = 1 - p
				}
				visit(child, chance*p)
			}
		}
		visit(e.Tree, 1)
	}
}
