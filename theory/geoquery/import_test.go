package geoquery_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/theory/geoquery"
	"github.com/p3-lang/p3/theory/testbed"
)

func TestEveryRealFormImportsAndRuns(t *testing.T) {
	draft := testbed.Must(geoquery.Import(testbed.RealData(t, "geoquery")))
	set := testbed.Must(draft.Set(geoquery.Domain().Theory))
	m := embedded()
	if len(set.Questions) != 600 {
		t.Errorf("%d questions, want 600", len(set.Questions))
	}
	declined := 0
	for _, q := range set.Questions {
		if q.Form == nil {
			t.Fatalf("%s has no logical form", q.ID)
		}
		a := testbed.Must(m.Ask(t.Context(), model.Query{Env: q.Env, Form: q.Form}))
		if a.Denotation == nil {
			declined++
		}
	}
	// Such as the area of a city.
	const lacking = 4
	if declined != lacking {
		t.Errorf("%d forms give no answer, want the %d that need what the database lacks", declined, lacking)
	}
}

func embedded() *model.Model {
	domain := geoquery.Domain()
	return testbed.Must(model.Decode(domain.Theory, domain.Model))
}

func TestAnswersAgreeWithTheDatabaseText(t *testing.T) {
	dir := testbed.RealData(t, "geoquery")
	m := embedded()
	env := testbed.Must(testbed.Must(geoquery.Import(dir)).Set(m.Theory)).Envs[0]
	facts := string(testbed.Must(os.ReadFile(filepath.Join(dir, "geobase"))))
	states := regexp.MustCompile(`(?m)^state\(('[^']+'),'\w+','[^']+',([^,]+),`).FindAllStringSubmatch(facts, -1)
	if len(states) < 50 {
		t.Fatalf("found only %d states", len(states))
	}
	for _, s := range states {
		name, population := s[1], s[2]
		state := "the_state(" + name + ")"
		rivers := regexp.MustCompile(`(?m)^river\(.*\[.*`+name).FindAllString(facts, -1)
		for form, want := range map[string]float64{
			"population(" + state + ")":                           testbed.Must(strconv.ParseFloat(population, 64)),
			"count(lambda x: river(x) and loc(x, " + state + "))": float64(len(rivers)),
		} {
			got := testbed.Must(m.Run(t.Context(), env, form)).Denotation
			if got == nil || got.Number != want {
				t.Errorf("%s: got %v, want %v", form, got, want)
			}
		}
	}
}

func FuzzImport(f *testing.F) {
	f.Add("state('orn','or','vik',900,40).\nriver('tay',7,['orn']).\nhighlow('orn','or','tor',9,'fen',0).",
		"orn :- NP : orn:s",
		"rivers in orn\n(lambda ($0) (and:<t*,t> (river:<r,t> $0) (loc:<lo,<lo,t>> $0 orn:s)))")
	theory := geoquery.Domain().Theory
	f.Fuzz(func(t *testing.T, facts, names, questions string) {
		draft, err := geoquery.Import(testbed.Write(t, "geobase", facts, "np-list.lex", names, "a.ccg", questions))
		if err != nil {
			return
		}
		set, err := draft.Set(theory)
		if err == nil && len(set.Envs) != 1 {
			t.Errorf("one database gave %d environments", len(set.Envs))
		}
	})
}
