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
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/theorytest"
	"github.com/p3-lang/p3/theory/testbed"
)

const (
	twoOrganisms = `{"entities": [
		{"name": "mouse", "score": 0.5, "box": [0, 0, 4, 4], "picture": false, "caption": false, "pictured": 0.3, "linked": 1},
		{"name": "grass", "score": 0.9, "box": [1, 1, 2, 2], "picture": false, "caption": false, "pictured": 0, "linked": 0.2}],
		"pairs": [{"from": "mouse", "to": "grass", "link": 0.7, "path": 0.3, "arrow": "A"}, {"from": "grass", "to": "mouse", "link": 0.1, "arrow": "A"}]}`
	twoObjects = `{"entities": [{"name": "a", "features": {"x": 1}}, {"name": "b", "features": {"x": -1, "y": 2}}], "pairs": [{"from": "a", "to": "b", "features": [1, 2]}]}`
)

// Each theory runs some forms of its own, and a seeded sample of all its small well-typed forms.
func TestTheoriesAgreeWithTheReference(t *testing.T) {
	for _, c := range []struct {
		dir    string
		theory *machine.Theory
		env    string
		name   string
		forms  []string
	}{
		{"testbed/paper", paper.Theory(), `{"entities": [{"name": "mice"}, {"name": "snakes"}]}`, "get_organism('mice')",
			[]string{"lambda f: cause(decrease(get_organism('mice')), f(get_organism('snakes')))", "choose(1, 2) + choose(1, 2)"}},
		{"scene", scene.Theory(), twoObjects, "entity('a')",
			[]string{"lambda x: category['u'](x) and exists(lambda y: category['u'](y) and relation['v'](x, y))", "forall(lambda x: category['u'](x) or called(x, 'B'))"}},
		{"foodweb", foodweb.Theory(), twoOrganisms, "the('mouse')", []string{"lambda f: f(the('mouse'))", "holds", "argmax(organism, predators)"}},
		{"geoquery", geoquery.Theory(), string(testbed.Must(os.ReadFile("../../theory/geoquery/islands.json"))), "the_state('corlay')",
			[]string{"lambda n: exists(lambda x: state(x) and has_population(x, n))", "sum_of(state, area) > 2 * size(argmin(city, size))"}},
		{"testbed/names", names.Theory(), `{"entities": [{"name": "a", "type": 1, "Type": 2, "größe": true}], "facts": {"ID": ["a"]}}`, "entity('a')", nil},
	} {
		t.Run(c.dir, func(t *testing.T) {
			checked, _, _ := gen.Check("../../theory/" + c.dir + "/theory.yaml")
			env, compared := testbed.Must(c.theory.Schema.Parse("env", c.env)), 0
			for seed, form := range append(c.forms, sample(c.theory.Signature, c.name)...) {
				// Every third form gets extreme weights, which must give no NaN or overflow.
				err := reference.Case{Checked: checked, Generated: c.theory, Env: env, Form: form, Seed: uint64(seed), Scale: []float64{1, 1, 1000}[seed%3]}.Agree()
				if err == nil {
					compared++
				} else if !errors.Is(err, reference.ErrTooLarge) {
					t.Error(err)
				}
			}
			if compared < 20 {
				t.Errorf("only %d forms were compared", compared)
			}
		})
	}
}

func sample(signature *logic.Signature, name string) (forms []string) {
	random := rand.New(rand.NewPCG(1, 1))
	for size := 1; size <= 3; size++ {
		all := theorytest.Forms(signature, size, testbed.Must(signature.Parse(name)), "u")
		for _, i := range random.Perm(len(all))[:min(len(all), 15)] {
			if _, err := signature.Check(all[i]); err == nil && strings.Count(all[i].String(), "lambda") < 3 {
				forms = append(forms, all[i].String())
			}
		}
	}
	return forms
}
