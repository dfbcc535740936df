package geoquery_test

import (
	"testing"

	"github.com/p3-lang/p3/theory/geoquery"
	"github.com/p3-lang/p3/theory/testbed"
)

func TestEveryRealFormImportsAndTypeChecks(t *testing.T) {
	draft := testbed.Must(geoquery.Import(testbed.RealData(t, "geoquery")))
	set := testbed.Must(draft.Set(geoquery.Domain().Theory))
	if len(set.Questions) != 600 {
		t.Errorf("%d questions, want 600", len(set.Questions))
	}
	for _, q := range set.Questions {
		if q.Form == nil {
			t.Errorf("%s has no logical form", q.ID)
		}
	}
}
