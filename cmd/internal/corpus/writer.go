package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"

	"github.com/p3-lang/p3/cmd/internal/launch"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/runtime/toolchain"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// writer makes one data set.
type writer struct {
	*rand.Rand
	*data.Draft
	// domainDir is where the domain's binary finds the example that it embeds.
	domainDir string
	// oracle runs logical forms. It needs no training, since it is given the truth.
	oracle    *model.Model
	questions int
}

func (w *writer) use(theory *machine.Theory) {
	w.oracle = launch.Must(model.New(theory, settings.Default()))
}

func (w *writer) parse(form string) *logic.Term {
	return launch.Must(w.oracle.Theory.Signature.Parse(form))
}

// denote runs a form on an environment's labels or facts. It returns nil if the form fails.
func (w *writer) denote(env *world.Env, form string) *value.Datum {
	query := model.Query{Env: env, Form: w.parse(form), Labelled: env.Labelled()}
	return launch.Must(w.oracle.Ask(context.Background(), query)).Denotation
}

// add gives a question the next id, and adds it.
func (w *writer) add(r data.Record) {
	w.questions++
	r.ID = fmt.Sprint("q", w.questions)
	launch.Check(w.AddQuestion(r))
}

// synthesize adds questions about some environments, which are written from the theory's words.
func (w *writer) synthesize(count int, envs ...*world.Env) {
	how := model.Synthesis{Count: count, Seed: 1, Answerable: true}
	written := launch.Must(model.Synthesize(context.Background(), w.oracle.Theory, &data.Set{Envs: envs}, how))
	for _, q := range written.Questions {
		form := q.Form.String()
		w.add(data.Record{
			Environment: &q.Env.ID, Text: q.Text, Denotation: q.Denotation, Form: form, Synthesized: true,
		})
	}
}

// lineBreaks starts a line at each entity and pair of a compact environment, and at its facts and labels.
var lineBreaks = strings.NewReplacer(
	`{"id":"`, "\n"+`{"id":"`,
	`{"name":`, "\n"+`{"name":`,
	`{"from":`, "\n"+`{"from":`,
	`,"facts":`, ",\n"+`"facts":`,
	`,"labels":`, ",\n"+`"labels":`,
)

// saveExample writes an environment where its binary embeds it.
func (w *writer) saveExample(name string, env *world.Env) {
	compact := launch.Must(json.Marshal(json.RawMessage(env.JSON)))
	lines := strings.TrimSpace(lineBreaks.Replace(string(compact))) + "\n"
	launch.Check(toolchain.Write(filepath.Join(w.domainDir, name), []byte(lines)))
}
