// Command corpus generates the data sets on which the embedded models are
// trained. All of it is invented, and a fixed seed makes it the same each time.
//
//	corpus OUT_DIR THEORY_DIR
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/p3-lang/p3/cmd/internal/launch"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/importer"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/runtime/toolchain"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: corpus OUT_DIR THEORY_DIR")
	}
	for name, build := range map[string]func(*writer){"scene": desks, "geoquery": islands, "foodweb": webs} {
		w := &writer{Rand: rand.New(rand.NewPCG(1, 2)), Draft: &data.Draft{}, dir: filepath.Join(os.Args[2], name)}
		build(w)
		launch.Check(w.Write(filepath.Join(os.Args[1], name)))
	}
}

// writer makes one data set.
type writer struct {
	*rand.Rand
	*data.Draft
	dir       string
	oracle    *model.Model
	questions int
}

func (w *writer) use(theory *machine.Theory) {
	w.oracle = launch.Must(model.New(theory, settings.Default()))
}

func pick[T any](w *writer, choices []T) T { return choices[w.IntN(len(choices))] }

func some[T any](w *writer, choices []T, n int) (chosen []T) {
	for _, i := range w.Perm(len(choices))[:min(n, len(choices))] {
		chosen = append(chosen, choices[i])
	}
	return chosen
}

func (w *writer) chance(p float64) bool { return w.Float64() < p }

// between is a number with two decimals.
func (w *writer) between(low, high float64) float64 {
	return float64(int(100*(low+(high-low)*w.Float64()))) / 100
}

var alternatives = regexp.MustCompile(`\{[^{}]*\}`)

// say fills a pattern's <slots>, and picks one of each {a|b}.
func (w *writer) say(pattern string, slots ...string) string {
	said := strings.NewReplacer(slots...).Replace(pattern)
	for alternatives.MatchString(said) {
		said = alternatives.ReplaceAllStringFunc(said, func(group string) string { return pick(w, strings.Split(group[1:len(group)-1], "|")) })
	}
	return strings.Join(strings.Fields(said), " ")
}

// rows splits a table with one row on each line, and ; between its cells.
func rows(table string) (all [][]string) {
	launch.Check(importer.EachLine("table", strings.NewReader(table), func(line importer.Line) error {
		cells := strings.Split(line.Text, ";")
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		all = append(all, cells)
		return nil
	}))
	return all
}

// denote runs a form on an environment's labels or facts.
func (w *writer) denote(env *world.Env, source string) (*logic.Term, *value.Datum) {
	form := launch.Must(w.oracle.Theory.Signature.Parse(source))
	return form, launch.Must(w.oracle.Ask(context.Background(), model.Query{Env: env, Form: form, Labelled: env.Labelled()})).Denotation
}

func (w *writer) add(r data.Record) {
	w.questions++
	r.ID = fmt.Sprint("q", w.questions)
	launch.Check(w.AddQuestion(r))
}

// saveExample writes an environment where its binary embeds it, with an entity or a pair on each line.
func (w *writer) saveExample(name string, env *world.Env) {
	compact := launch.Must(json.Marshal(json.RawMessage(env.JSON)))
	lines := strings.NewReplacer(`{"id":"`, "\n{\"id\":\"", `{"name":`, "\n{\"name\":", `{"from":`, "\n{\"from\":", `,"facts":`, ",\n\"facts\":", `,"labels":`, ",\n\"labels\":")
	launch.Check(toolchain.Write(filepath.Join(w.dir, name), []byte(strings.TrimSpace(lines.Replace(string(compact)))+"\n")))
}
