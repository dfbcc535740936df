package reference_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/p3-lang/p3/gen"
	"github.com/p3-lang/p3/gen/reference"
	"github.com/p3-lang/p3/generated/foodweb"
	"github.com/p3-lang/p3/generated/geoquery"
	"github.com/p3-lang/p3/generated/scene"
	names "github.com/p3-lang/p3/generated/testbed/names"
	"github.com/p3-lang/p3/generated/testbed/paper"
	"github.com/p3-lang/p3/generated/testbed/room"
	"github.com/p3-lang/p3/generated/testbed/yard"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/theorytest"
	"github.com/p3-lang/p3/theory/testbed"
)

const (
	twoOrganisms = `{
		"entities": [
			{"name": "mouse", "score": 0.5, "box": [0, 0, 4, 4], "picture": false, "caption": false,
				"pictured": 0.3, "linked": 1},
			{"name": "grass", "score": 0.9, "box": [1, 1, 2, 2], "picture": false, "caption": false,
				"pictured": 0, "linked": 0.2}],
		"pairs": [
			{"from": "mouse", "to": "grass", "link": 0.7, "path": 0.3, "arrow": "A"},
			{"from": "grass", "to": "mouse", "link": 0.1, "arrow": "A"}]}`
	twoObjects = `{
		"entities": [{"name": "a", "features": {"x": 1}}, {"name": "b", "features": {"x": -1, "y": 2}}],
		"pairs": [{"from": "a", "to": "b", "features": [1, 2]}]}`
)

// fixture is one of the repository's theories, with an environment small enough for brute force.
type fixture struct {
	dir    string
	theory *machine.Theory
	env    string
	// entity is a form that names an entity, for the sampled forms to use.
	entity string
	forms  []string
}

func fixtures() []fixture {
	return []fixture{{
		dir:    "testbed/paper",
		theory: paper.Theory(),
		env:    `{"entities": [{"name": "mice"}, {"name": "snakes"}]}`,
		entity: "get_organism('mice')",
		forms: []string{
			"lambda f: cause(decrease(get_organism('mice')), f(get_organism('snakes')))",
			"choose(1, 2) + choose(1, 2)",
		},
	}, {
		dir:    "scene",
		theory: scene.Theory(),
		env:    twoObjects,
		entity: "entity('a')",
		forms: []string{
			"lambda x: category['u'](x) and exists(lambda y: category['u'](y) and relation['v'](x, y))",
			"forall(lambda x: category['u'](x) or called(x, 'B'))",
		},
	}, {
		dir:    "foodweb",
		theory: foodweb.Theory(),
		env:    twoOrganisms,
		entity: "the('mouse')",
		forms:  []string{"lambda f: f(the('mouse'))", "holds", "argmax(organism, predators)"},
	}, {
		dir:    "geoquery",
		theory: geoquery.Theory(),
		env:    string(testbed.Must(os.ReadFile("../../theory/geoquery/islands.json"))),
		entity: "the_state('corlay')",
		forms: []string{
			"lambda n: exists(lambda x: state(x) and has_population(x, n))",
			"sum_of(state, area) > 2 * size(argmin(city, size))",
		},
	}, {
		dir:    "testbed/room",
		theory: room.Theory(),
		env: `{"entities": [
			{"name": "a", "box": [0, 0, 9, 9], "classes": {"u": 0.4, "v": 0.2}, "colours": {"red": 2, "blue": -1}},
			{"name": "b", "box": [10, 0, 30, 9], "classes": {"v": 3, "w": 1, "u": 0}, "colours": {"red": 0}},
			{"name": "c", "box": [11, 1, 12, 2], "classes": {"U": 0.1}}]}`,
		entity: "entity('a')",
		forms: []string{
			"values_of(entities, category)",
			"count(lambda x: category(x) == 'u' or colour(x) == 'red')",
			"count(lambda x: exists(lambda y: is_left_of(x, y) and category(x) == category(y)))",
			"category(the_one(lambda x: category(x) != 'v'))",
		},
	}, {
		dir:    "testbed/yard",
		theory: yard.Theory(),
		env:    string(testbed.Must(os.ReadFile("../../theory/testbed/yard/yard.json"))),
		entity: "entity('tin')",
		forms: []string{
			"count(lambda x: exists(lambda y: holds(x, y) and condition(y) != wet))",
			"values_of(entities, condition)",
		},
	}, {
		dir:    "testbed/names",
		theory: names.Theory(),
		env:    `{"entities": [{"name": "a", "type": 1, "Type": 2, "größe": true}], "facts": {"ID": ["a"]}}`,
		entity: "entity('a')",
	}}
}

// Each theory runs some forms of its own, and a seeded sample of all its small well-typed forms.
func TestTheoriesAgreeWithTheReference(t *testing.T) {
	for _, f := range fixtures() {
		t.Run(f.dir, f.agree)
	}
}

func (f fixture) agree(t *testing.T) {
	checked, diags, err := gen.Check("../../theory/" + f.dir + "/theory.yaml")
	if checked == nil {
		t.Fatalf("%v\n%s", err, diags)
	}
	env := testbed.Must(f.theory.Schema.Parse("env", f.env))
	compared := 0
	var record reference.Record
	for i, form := range append(f.forms, sample(f.theory.Signature, f.entity)...) {
		c := reference.Case{Checked: checked, Generated: f.theory, Env: env, Form: form, Seed: uint64(i), Scale: 1}
		// Every third form gets extreme weights, which must give no NaN or overflow.
		if i%3 == 2 {
			c.Scale = 1000
		} else {
			c.Record = &record
		}
		err := c.Agree()
		if err == nil {
			compared++
		} else if !errors.Is(err, reference.ErrTooLarge) {
			t.Error(err)
		}
	}
	if err := record.Check(); err != nil {
		t.Error(err)
	}
	if compared < 20 {
		t.Errorf("only %d forms were compared", compared)
	}
}

// sample picks some forms of each small size. It leaves out those that nest too many lambdas for brute force.
func sample(signature *logic.Signature, entity string) []string {
	const perSize = 15
	random := rand.New(rand.NewPCG(1, 1))
	var forms []string
	for size := 1; size <= 3; size++ {
		all := theorytest.Forms(signature, size, testbed.Must(signature.Parse(entity)), "u")
		for _, i := range random.Perm(len(all))[:min(len(all), perSize)] {
			_, err := signature.Check(all[i])
			form := all[i].String()
			if err == nil && strings.Count(form, "lambda") < 3 {
				forms = append(forms, form)
			}
		}
	}
	return forms
}
