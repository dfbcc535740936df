package geoquery_test

import (
	"testing"

	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/theory/geoquery"
	"github.com/p3-lang/p3/theory/testbed"
)

const twoStates = `state('orn','or','vik',900,30).
state('ulm','ul','ros',100,50).
city('orn','or','vik',400).
city('ulm','ul','ros',60).
border('orn','or',['ulm']).
river('tay',7,['orn','ulm']).
lake('mere',3,['ulm']).
mountain('orn','or','tor',9).
highlow('orn','or','tor',9,'fen',0).`

func TestTheStandardVocabularyImportsAndRuns(t *testing.T) {
	m := embedded()
	for form, want := range map[string]string{
		"(lambda $0:e (and:<t*,t> (lake:<l,t> $0) (loc:<lo,<lo,t>> $0 ulm:s)))":                      "{mere}",
		"(lambda $0:e (and:<t*,t> (mountain:<m,t> $0) (in:<lo,<lo,t>> $0 orn:s)))":                   "{mount tor}",
		"(lambda $0:e (and:<t*,t> (state:<s,t> $0) (not:<t,t> (next_to:<lo,<lo,t>> orn:s $0))))":     "{orn}",
		"(lambda $0:e (and:<t*,t> (state:<s,t> $0) (<:<i,<i,t>> (density:<lo,i> $0) 10:i)))":         "{ulm}",
		"(count:<<e,t>,i> (lambda $0:e (or:<t*,t> (town:<lo,t> $0) (river:<r,t> $0))))":              "3",
		"(sum:<<e,t>,<<e,i>,i>> (lambda $0:e (state:<s,t> $0)) (lambda $1:e (area:<lo,i> $1)))":      "80",
		"(argmin:<<e,t>,<<e,i>,e>> (lambda $0:e (capital:<c,t> $0)) (lambda $1:e (size:<lo,i> $1)))": "ros ul",
		"(the:<<e,t>,e> (lambda $0:e (capital2:<s,<c,t>> $0 (capital:<s,c> orn:s))))":                "orn",
		"(lambda $0:e (high_point:<e,<e,t>> orn:s $0))":                                              "{tor}",
		"(len:<r,i> tay:r)": "7",
	} {
		dir := testbed.Write(t, "geobase", twoStates, "np-list.lex", "orn :- NP : orn:s", "a.ccg", "question\n"+form)
		draft := testbed.Must(geoquery.Import(dir))
		q := testbed.Must(draft.Set(m.Theory)).Questions[0]
		if q.Form == nil {
			t.Errorf("%s: %v", form, draft.Notes)
			continue
		}
		got := testbed.Must(m.Ask(t.Context(), model.Query{Env: q.Env, Form: q.Form})).Denotation
		if got == nil || got.String() != want {
			t.Errorf("%s: got %v, want %s", form, got, want)
		}
	}
}
