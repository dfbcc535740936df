package glean_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/p3-lang/p3/generated/testbed/lifecycle"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/theory/testbed"
)

// This file makes diagrams of life cycles, and asks model-written questions of them that have only answers.

var cycles = [][]string{
	{"egg", "caterpillar", "chrysalis", "butterfly"},
	{"spawn", "tadpole", "froglet", "frog"},
	{"egg", "larva", "pupa", "imago", "beetle"},
	{"roe", "alevin", "fry", "parr", "smolt", "salmon"},
	{"egg", "nymph", "dun", "spinner"},
	{"seed", "sprout", "seedling", "sapling", "oak"},
}

type stage struct {
	Name        string  `json:"name"`
	Days        int     `json:"days"`
	Aquatic     bool    `json:"aquatic"`
	LooksWinged float64 `json:"looks_winged"`
	winged      bool
}

// diagram has its stages in order, from the one that a question is about.
type diagram []stage

func (d diagram) names(test func(stage) bool) []string {
	names := []string{}
	for _, s := range d {
		if test(s) {
			names = append(names, s.Name)
		}
	}
	return names
}

func (d diagram) shortest() []string {
	least := d[0].Days
	for _, s := range d {
		least = min(least, s.Days)
	}
	return d.names(func(s stage) bool { return s.Days == least })
}

// template is a question, in which X stands for a stage.
type template struct {
	text   string
	answer func(diagram) any
}

func next(d diagram) any     { return []string{d[1].Name} }
func previous(d diagram) any { return []string{d[len(d)-1].Name} }
func isWet(s stage) bool     { return s.Aquatic }
func isDry(s stage) bool     { return !s.Aquatic }
func flies(s stage) bool     { return s.winged }

// declared need no word that the theory lacks.
var declared = []template{
	{"What does the X become?", next},
	{"Which stages are aquatic?", func(d diagram) any { return d.names(isWet) }},
	{"Is the X winged?", func(d diagram) any { return d[0].winged }},
}

var learnable = []template{
	{"What does the X turn into?", next},
	{"Which stage turns into the X?", previous},
	{"What comes after the X?", next},
	{"Which stage comes before the X?", previous},
	{"Which stage follows the X?", next},
	{"What is the successor of the X?", next},
	{"How many phases are there?", func(d diagram) any { return len(d) }},
	{"Which phase becomes the X?", previous},
	{"Which phases are terrestrial?", func(d diagram) any { return d.names(isDry) }},
	{"How many stages are terrestrial?", func(d diagram) any { return len(d.names(isDry)) }},
	{"Is the X terrestrial?", func(d diagram) any { return !d[0].Aquatic }},
	{"Which stages are airborne?", func(d diagram) any { return d.names(flies) }},
	{"Is the X airborne?", func(d diagram) any { return d[0].winged }},
	{"Which stage is the briefest?", func(d diagram) any { return d.shortest() }},
	{"Is the X briefer than 20?", func(d diagram) any { return d[0].Days < 20 }},
	{"What does the X eventually become?", next},
}

// unlearnable ask about what the theory does not have. Most stages that are aquatic are also edible.
var unlearnable = []template{
	{"Is the X poisonous?", func(d diagram) any { return d[0].Days%2 == 0 }},
	{"Which aquatic stages are edible?", func(d diagram) any {
		return d.names(func(s stage) bool { return s.Aquatic && s.Days%4 > 0 })
	}},
	{"Is the X an edible aquatic stage?", func(d diagram) any { return d[0].Aquatic && d[0].Days%4 > 0 }},
}

func newDiagram(random *rand.Rand, names []string) (d diagram) {
	days := random.Perm(40)
	for i, name := range names {
		s := stage{Name: name, Days: 1 + days[i], Aquatic: random.IntN(2) == 0, winged: random.IntN(2) == 0}
		s.LooksWinged = 0.02 + 0.15*random.Float64()
		if s.winged {
			s.LooksWinged = 1 - s.LooksWinged
		}
		d = append(d, s)
	}
	return d
}

func line(fields map[string]any) string { return string(testbed.Must(json.Marshal(fields))) + "\n" }

// cycleSet asks each template of each of some diagrams. The detector's scores have no labels.
func cycleSet(t *testing.T, seed uint64, diagrams int, templates []template) *data.Set {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 0)) //nolint:gosec // a test's data must be repeatable
	var envs, questions strings.Builder
	for i := range diagrams {
		id, d := fmt.Sprint("d", i), newDiagram(random, cycles[i%len(cycles)])
		var arrows [][]string
		for j, s := range d {
			arrows = append(arrows, []string{s.Name, d[(j+1)%len(d)].Name})
		}
		envs.WriteString(line(map[string]any{"id": id, "entities": d, "facts": map[string]any{"arrow": arrows}}))
		for j, q := range templates {
			at := random.IntN(len(d))
			turned := append(append(diagram{}, d[at:]...), d[:at]...)
			questions.WriteString(line(map[string]any{
				"id": fmt.Sprint(id, "-", j), "environment": id,
				"text": strings.Replace(q.text, "X", d[at].Name, 1), "denotation": q.answer(turned),
			}))
		}
	}
	dir := testbed.Write(t, data.EnvironmentsFile, envs.String(), data.QuestionsFile, questions.String())
	return testbed.Must(data.Load(lifecycle.Theory(), dir))
}
