//go:build unix

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"strings"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/cmd/internal/launch"
	"github.com/p3-lang/p3/generated/testbed/bench"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/theory/testbed"
)

// program is one computation written three ways. Its result is a number, or a truth value as 0 or 1.
type program struct {
	name     string
	entities int
	// scores picks the score of each choice from the environment, for the other two ways.
	scores func(bench.Environment) []float64

	form   string
	webppl string
	// By hand, the result starts at 0, and next gives it after a true choice. It stays below results.
	next    func(result int) int
	results int
}

var programs = []program{
	{
		name:     "a count over 17 choices",
		entities: 17,
		scores:   entityScores,
		form:     "how_many",
		webppl:   "sum(map(function(s) { return holds(s) ? 1 : 0 }, scores))",
		next:     func(count int) int { return count + 1 },
		results:  18,
	},
	{
		name:     "a nested exists over 16 pairs",
		entities: 4,
		scores:   pairScores,
		form:     "exists(lambda x: exists(lambda y: r(x, y)))",
		webppl: "sum(map(function(row) { return sum(map(function(s) { return holds(s) ? 1 : 0 }, row)) }, " +
			"groupsOf(scores, 4))) > 0 ? 1 : 0",
		next:    func(int) int { return 1 },
		results: 2,
	},
	{
		name:     "a form's own count over 19 choices",
		entities: 19,
		scores:   entityScores,
		form:     "count(p)",
		webppl:   "sum(map(function(s) { return holds(s) ? 1 : 0 }, scores))",
		next:     func(count int) int { return count + 1 },
		results:  20,
	},
}

func entityScores(input bench.Environment) (scores []float64) {
	for _, e := range input.Entities {
		scores = append(scores, e.Score)
	}
	return scores
}

func pairScores(input bench.Environment) (scores []float64) {
	for _, pair := range input.Pairs {
		scores = append(scores, pair.Score)
	}
	return scores
}

// addingScores visits each execution with its raw score, as a search written for one program would.
func (p program) addingScores(scores []float64) []float64 {
	weights := make([]float64, p.results)
	var visit func(i, result int, score float64)
	visit = func(i, result int, score float64) {
		if i == len(scores) {
			weights[result] += math.Exp(score)
			return
		}
		visit(i+1, result, score)
		visit(i+1, p.next(result), score+scores[i])
	}
	visit(0, 0, 0)
	return floats.ScaleTo(weights, 1/floats.Sum(weights), weights)
}

// multiplyingOdds is addingScores tuned: it calls exp for each choice, and not for each execution.
func (p program) multiplyingOdds(scores []float64) []float64 {
	var odds []float64
	for _, score := range scores {
		odds = append(odds, math.Exp(score))
	}
	weights := make([]float64, p.results)
	var visit func(i, result int, weight float64)
	visit = func(i, result int, weight float64) {
		if i == len(odds) {
			weights[result] += weight
			return
		}
		visit(i+1, result, weight)
		visit(i+1, p.next(result), weight*odds[i])
	}
	visit(0, 0, 1)
	return floats.ScaleTo(weights, 1/floats.Sum(weights), weights)
}

// agree stops the benchmark unless our answer has the same distribution as someone else's.
func agree(who string, a *model.Answer, chances []float64) {
	for _, d := range a.Denotations {
		i := int(d.Value.Number)
		if d.Value.Sort == value.SortNull || math.Abs(d.Probability-chances[i]) > 1e-9 {
			log.Fatalf("%s gives %v the probability %g, and we give it %g", who, d.Value, chances[i], d.Probability)
		}
	}
}

// enumeration times searches that visit every execution, with no beam and no merging.
func enumeration() {
	s := settings.Paper()
	s.Beam = 0
	for _, p := range programs {
		m, input := testbed.Scored(s, p.entities, 1)
		scores := p.scores(input)
		env := launch.Must(input.Build())
		var a *model.Answer
		ours := median(21, func() { a = launch.Must(m.Run(context.Background(), env, p.form)) })
		row("Enumerate "+p.name+", no merging", brief(ours), "")
		against := func(who, target string, byHand func(scores []float64) []float64) {
			var chances []float64
			hand := median(21, func() { chances = byHand(scores) })
			agree(who, a, chances)
			slower := ours.Seconds() / hand.Seconds()
			row("… against "+who, fmt.Sprintf("%s: we take %.1f times as long", brief(hand), slower), target)
		}
		against("Go by hand", "", p.addingScores)
		against("Go by hand, tuned to multiply odds", "1.5 times", p.multiplyingOdds)
		if _, err := exec.LookPath("webppl"); err != nil {
			row("… against WebPPL", "not measured: webppl is not on the PATH", "50 times")
			continue
		}
		peer, chances := webppl(p, scores)
		agree("WebPPL", a, chances)
		faster := peer.Seconds() / ours.Seconds()
		row("… against WebPPL", fmt.Sprintf("%s: we are %.0f times as fast", brief(peer), faster), "50 times")
	}
}

// webppl reads the clock inside the program, which leaves out start-up and compilation.
func webppl(p program, scores []float64) (time.Duration, []float64) {
	source := fmt.Sprintf(`var scores = %s
var groupsOf = function(xs, n) { return _.chunk(xs, n) }
var holds = function(s) { return flip(1 / (1 + Math.exp(-s))) }
var began = _.now()
var d = Infer({method: 'enumerate', strategy: 'depthFirst'}, function() { return %s })
var took = _.now() - began
console.log(JSON.stringify({took: took, chances: mapN(function(i) { return Math.exp(d.score(i)) }, %d)}))
`, launch.Must(json.Marshal(scores)), p.webppl, p.results)
	launch.Check(os.WriteFile(scratch+"peer.wppl", []byte(source), 0o600))
	var printed bytes.Buffer
	launch.Run(&printed, "webppl "+scratch+"peer.wppl")
	var result struct {
		Took    time.Duration
		Chances []float64
	}
	launch.Check(json.NewDecoder(strings.NewReader(printed.String())).Decode(&result))
	return result.Took * time.Millisecond, result.Chances
}

// timeForm times a form of the bench theory over n entities.
func timeForm(s settings.Settings, n int, form string) (time.Duration, *model.Answer) {
	m, input := testbed.Scored(s, n, 1)
	env := launch.Must(input.Build())
	var a *model.Answer
	took := median(7, func() { a = launch.Must(m.Run(context.Background(), env, form)) })
	return took, a
}

// exact times searches that are too large to enumerate.
func exact() {
	for _, c := range []struct {
		name, form string
		n          int
	}{
		{"a count over 60", "how_many", 60},
		{"∃x∃y r(x, y) over 20", "any_pair", 20},
		{"a count of x with ∃y r(x, y) over 20", "how_many_related", 20},
	} {
		took, a := timeForm(settings.Default(), c.n, c.form)
		if !a.Exact {
			log.Fatalf("%s is not exact", c.name)
		}
		row("Exactly: "+c.name, brief(took), "10 ms")
	}
}
