package foodweb_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/foodweb"
	"github.com/p3-lang/p3/theory/testbed"
)

// The questions in testdata are model-written, by writers who had not seen the grammar. Each file asks about the typed
// web of its name. The grammar was widened after reading those in studied, and not after those in unseen.

type openQuestion struct {
	Text string
	// Expect is a list of names, a bool or a number. It is null if the question must be declined.
	Expect *json.RawMessage
}

func (q openQuestion) accepts(d value.Datum) bool {
	var wanted []string
	if json.Unmarshal(*q.Expect, &wanted) != nil {
		wanted = []string{string(*q.Expect)}
	}
	var got []string
	for _, element := range d.Elements() {
		got = append(got, element.Plain())
	}
	slices.Sort(got)
	slices.Sort(wanted)
	return slices.Equal(got, wanted)
}

// tally counts how questions fared. A due refusal is right.
type tally struct {
	asked, right, wrong, confidentlyWrong, unanswerable, dulyDeclined float64
}

func (c *tally) add(q openQuestion, a *model.Answer) {
	c.asked++
	if q.Expect == nil {
		c.unanswerable++
	}
	switch {
	case a.Denotation == nil && q.Expect == nil:
		c.dulyDeclined++
		c.right++
	case a.Denotation == nil:
	case q.Expect != nil && q.accepts(*a.Denotation):
		c.right++
	case *a.Probability >= 0.8:
		c.confidentlyWrong++
		c.wrong++
	default:
		c.wrong++
	}
}

func embedded(t *testing.T) *model.Model {
	t.Helper()
	domain := foodweb.Domain()
	return testbed.Must(model.Decode(domain.Theory, domain.Model))
}

func readWeb(path string) *world.Env {
	return testbed.Must(foodweb.ReadWeb(path, string(testbed.Must(os.ReadFile(path)))))
}

func eachLine[T any](t *testing.T, path string, visit func(T)) {
	t.Helper()
	for line := range bytes.Lines(testbed.Must(os.ReadFile(path))) {
		var item T
		if err := json.Unmarshal(line, &item); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		visit(item)
	}
}

func TestOpenQuestionsAreAnsweredOrDeclined(t *testing.T) {
	m := embedded(t)
	for folder, leastRight := range map[string]float64{"studied": 0.97, "unseen": 0.88} {
		var c tally
		for _, path := range testbed.Must(filepath.Glob(filepath.Join("testdata", folder, "*.jsonl"))) {
			env := readWeb(strings.TrimSuffix(path, "jsonl") + "txt")
			eachLine(t, path, func(q openQuestion) {
				c.add(q, testbed.Must(m.Ask(t.Context(), model.Query{Text: q.Text, Env: env})))
			})
		}
		t.Logf("%s: %+v", folder, c)
		isGood := c.right >= leastRight*c.asked && c.wrong <= 0.03*c.asked && c.confidentlyWrong <= 0.02*c.asked
		if c.asked == 0 || !isGood || c.dulyDeclined < 0.9*c.unanswerable {
			t.Errorf("%s: got %+v", folder, c)
		}
	}
}

func TestRealExamQuestionsAreAnswered(t *testing.T) {
	type examQuestion struct {
		Picture, Text string
		Options       []string
		Answer        int
	}
	m := embedded(t)
	dir := testbed.RealData(t, "pictures")
	asked, right := 0, 0
	eachLine(t, filepath.Join(dir, "questions.jsonl"), func(q examQuestion) {
		env := readWeb(filepath.Join(dir, strings.TrimSuffix(q.Picture, "png")+"txt"))
		a := testbed.Must(m.Ask(t.Context(), model.Query{Text: q.Text, Options: q.Options, Env: env}))
		asked++
		if a.Answer != nil && *a.Answer == q.Answer {
			right++
		}
	})
	t.Logf("%d of %d are right", right, asked)
	if 10*right < 9*asked {
		t.Errorf("only %d of %d are right", right, asked)
	}
}
