package pal

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/generated/geoquery"
	"github.com/p3-lang/p3/runtime/internal/parallel"
	"github.com/p3-lang/p3/runtime/logic"
)

var signature = geoquery.Theory().Signature

func form(source string) *logic.Term {
	t, err := signature.Parse(strings.ReplaceAll(source, "TEXAS", "the_state('texas')"))
	if err != nil {
		panic(err)
	}
	return t
}

func example(question, source string) Example {
	e := Example{Tokens: strings.Fields(question), Forms: []Form{{Term: form(source), Weight: 1}}}
	at := slices.Index(e.Tokens, "texas")
	if at >= 0 {
		e.Anchors = []Anchor{texasAt(at, at+1)}
	}
	return e
}

func texasAt(start, end int) Anchor {
	return Anchor{Start: start, End: end, Term: form("TEXAS"), Type: logic.Entity}
}

// weighted is an example with one form for each weight.
func weighted(weights ...float64) Example {
	e := Example{Tokens: []string{"what"}}
	for _, weight := range weights {
		e.Forms = append(e.Forms, Form{Term: form("city"), Weight: weight})
	}
	return e
}

func corpus() []Example {
	return []Example{
		example("cities in texas", "lambda x: city(x) and loc(x, TEXAS)"),
		example("the rivers in texas", "lambda x: river(x) and loc(x, TEXAS)"),
		example("the states bordering texas", "lambda x: state(x) and next_to(x, TEXAS)"),
		example("count the cities", "count(city)"),
		example("count rivers", "count(river)"),
		example("the states", "state"),
		example("largest cities", "argmax(city, size)"),
		example("largest states bordering texas", "argmax(lambda x: state(x) and next_to(x, TEXAS), size)"),
		example("rivers in states bordering texas",
			"lambda x: river(x) and exists(lambda y: state(y) and next_to(y, TEXAS) and loc(x, y))"),
	}
}

func threads(t *testing.T, n int) *parallel.Pool {
	pool := parallel.NewPool(n)
	t.Cleanup(pool.Close)
	return pool
}

func start(t *testing.T, examples []Example) *learner {
	return newLearner(t.Context(), examples, threads(t, 2))
}

func concave(l *learner, rounds int) *learner {
	l.setPriors()
	for range rounds {
		l.concave()
	}
	return l
}

func TestEverySplitReducesToItsParent(t *testing.T) {
	splits := 0
	for _, p := range start(t, corpus()).all {
		for _, s := range p.splits {
			splits++
			if !logic.Apply(s.function.term, s.argument.term).Equal(p.term) {
				t.Errorf("(%s)(%s) is not %s", s.function.term, s.argument.term, p.term)
			}
		}
	}
	if splits < 50 {
		t.Errorf("only %d splits", splits)
	}
}

func TestALongConjunctionStaysSmall(t *testing.T) {
	conjuncts := strings.Fields("city river lake state major capital town place road country mountain")
	source := "lambda x: " + strings.Join(conjuncts, "(x) and ") + "(x)"
	l := start(t, []Example{example(strings.Join(conjuncts, " "), source)})
	if len(l.all) > 4*maxRules {
		t.Errorf("%d pieces", len(l.all))
	}
}

// trees sums over every tree of a symbol, with no chart.
func trees(c *chart, symbol int32, start, end int) (total float64) {
	c.leaves(&c.symbols[symbol], func(from, to int, score float64, _ int) {
		if from == start && to <= end {
			total += score
		}
	})
	for _, r := range c.symbols[symbol].rules {
		for middle := start + 1; middle < end; middle++ {
			for kind := forward; kind <= backward; kind++ {
				left, right := r.children(kind)
				weight := c.symbols[symbol].weights[kind] * r.weights[kind]
				total += weight * trees(c, left, start, middle) * trees(c, right, middle, end)
			}
		}
	}
	return total
}

func TestInsideTotalsMatchBruteForce(t *testing.T) {
	l := start(t, corpus())
	concave(l, 2)
	l.newLogLinear().round()
	l.eachChart(func(i int, c *chart) {
		want := 0.0
		c.eachRoot(func(r root, from int) { want += trees(c, r.symbol, from, c.n) })
		got := c.fill(allTrees)
		if want == 0 || math.Abs(got/want-1) > 1e-9 {
			t.Errorf("example %d: inside %g, brute force %g", i, got, want)
		}
	})
}

func TestTheObjectiveNeverFalls(t *testing.T) {
	l := start(t, corpus())
	rises := func(name string, objectives []float64) {
		for i := 1; i < len(objectives); i++ {
			if objectives[i] < objectives[i-1]-1e-6 || objectives[len(objectives)-1] <= objectives[0] {
				t.Errorf("%s: %v", name, objectives)
				return
			}
		}
	}
	l.setPriors()
	for name, round := range map[string]func() (float64, func() float64){
		"concave":    l.concave,
		"coupled":    concave(start(t, corpus()), 10).coupled,
		"log-linear": start(t, corpus()).newLogLinear().round,
	} {
		var objectives []float64
		round() // the first starts from weights that are no distribution
		_, logPrior := round()
		for range 8 {
			before := logPrior()
			var likelihood float64
			likelihood, logPrior = round()
			objectives = append(objectives, likelihood+before)
		}
		rises(name, objectives)
	}
}

func TestConcaveRunsAgreeFromDifferentStarts(t *testing.T) {
	a, b := start(t, corpus()), start(t, corpus())
	random := rand.New(rand.NewPCG(1, 1))
	for i := range b.chances {
		b.chances[i] = random.ExpFloat64()
	}
	concave(a, 300)
	concave(b, 300)
	if !slices.EqualFunc(a.chances, b.chances, func(x, y float64) bool { return math.Abs(x-y) < 1e-6 }) {
		t.Error("the two runs reached different probabilities")
	}
}

func TestEntriesGoOnTheirWordsAndGeneralise(t *testing.T) {
	categories := map[string]string{"entity": "NP", "func[entity, bool]": "N"}
	entries, err := Learn(t.Context(), corpus(), categories, threads(t, 1))
	for word, want := range map[string]string{
		"cities": "city", "count": "count", "largest": "lambda f: argmax(f, size)",
	} {
		isWanted := func(e Entry) bool { return e.Word == word && e.Form.Equal(form(want)) }
		if err != nil || !slices.ContainsFunc(entries, isWanted) {
			t.Errorf("no entry gives %q the form %s", word, want)
		}
	}
	// "bordering" never takes a clause here, but "in" does.
	takesClause := func(e Entry) bool { return e.Word == "bordering" && strings.Contains(e.Form.String(), "exists") }
	if !slices.ContainsFunc(entries, takesClause) {
		t.Error("factoring gave bordering no template with exists")
	}
}

func TestDegenerateExamplesTeachNothingAndSpoilNothing(t *testing.T) {
	for name, examples := range map[string][]Example{
		"no examples":        nil,
		"no words":           {example("", "city")},
		"too many words":     {example(strings.Repeat("very ", maxWords+1), "city")},
		"no forms":           {{Tokens: []string{"what"}}},
		"an ill-typed form":  {example("what", "city(3)")},
		"only a name":        {example("texas", "TEXAS")},
		"too few words":      {example("texas", "lambda x: city(x) and loc(x, TEXAS)")},
		"weights of no use":  {weighted(0, -1, math.NaN())},
		"an infinite weight": {weighted(math.Inf(1))},
	} {
		entries, err := Learn(t.Context(), examples, nil, threads(t, 1))
		if err != nil || len(entries) > 0 {
			t.Errorf("%s: got %v, %v", name, entries, err)
		}
		entries, err = Learn(t.Context(), append(examples, example("rivers", "river")), nil, threads(t, 2))
		if err != nil || len(entries) != 1 || !entries[0].Form.Equal(form("river")) || math.IsNaN(entries[0].Weight) {
			t.Errorf("%s, and a good example: got %v, %v", name, entries, err)
		}
	}
}

func TestAnAnchorOutsideItsSentenceIsIgnored(t *testing.T) {
	e := example("home", "TEXAS")
	e.Anchors = []Anchor{texasAt(0, 0), texasAt(1, 4)}
	entries, err := Learn(t.Context(), []Example{e}, nil, threads(t, 1))
	if err != nil || len(entries) != 1 || !entries[0].Form.Equal(form("TEXAS")) {
		t.Errorf("got %v, %v", entries, err)
	}
}

func TestAFormWithNoConstantIsLearned(t *testing.T) {
	entries, err := Learn(t.Context(), []Example{example("itself", "lambda x: x")}, nil, threads(t, 1))
	if err != nil || len(entries) != 1 || entries[0].Word != "itself" {
		t.Errorf("got %v, %v", entries, err)
	}
}

func TestFormsAreEnumeratedBySize(t *testing.T) {
	forms := NewEnumerator(signature, nil, []*logic.Type{logic.Entity})
	names := []*logic.Term{form("TEXAS")}
	for source, size := range map[string]int{
		"city": 1, "count(city)": 2, "lambda x: loc(x, TEXAS)": 2, "lambda x: city(x) and river(x)": 2,
	} {
		for tried := 1; tried <= 2; tried++ {
			got := slices.ContainsFunc(forms.Forms(tried, names), form(source).Equal)
			if got != (tried == size) {
				t.Errorf("%s among the forms of size %d: %t", source, tried, got)
			}
		}
	}
	if slices.ContainsFunc(forms.Forms(1, names), names[0].Equal) {
		t.Error("a name alone is a form")
	}
}
