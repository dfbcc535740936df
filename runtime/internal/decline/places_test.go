package decline_test

import (
	"os"
	"testing"

	"github.com/p3-lang/p3/generated/testbed/harbour"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/foodweb"
	"github.com/p3-lang/p3/theory/testbed"
)

// place is an untrained model with an environment.
type place struct {
	model *model.Model
	env   *world.Env
}

const woodWeb = `oak -> caterpillar -> robin -> hawk
oak -> squirrel -> red fox
oak -> mouse -> owl
bramble -> mouse -> adder -> hawk
bramble -> rabbit -> arctic fox
`

func wood(t *testing.T) place {
	theory := foodweb.Domain().Theory
	return place{
		model: testbed.Must(model.New(theory, testbed.Must(settings.Preset(theory.Training, "")))),
		env:   testbed.Must(foodweb.ReadFile(t.Context(), theory, "web.txt", []byte(woodWeb))),
	}
}

func port(*testing.T) place {
	theory := harbour.Theory()
	source := testbed.Must(os.ReadFile("../../../theory/testbed/harbour/harbour.json"))
	return place{
		model: testbed.Must(model.New(theory, settings.Default())),
		env:   testbed.Must(theory.Schema.Parse("harbour.json", string(source))),
	}
}

func (p place) ask(t *testing.T, question string, options ...string) *model.Answer {
	return testbed.Must(p.model.Ask(t.Context(), model.Query{Text: question, Env: p.env, Options: options}))
}
