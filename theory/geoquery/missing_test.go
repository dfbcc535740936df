package geoquery_test

import (
	"testing"

	"github.com/p3-lang/p3/theory/geoquery"
	"github.com/p3-lang/p3/theory/testbed"
)

// The capital ros has no population, and the low point fen has a true elevation of 0.
const withGaps = `state('orn','or','vik',900,30).
state('ulm','ul','ros',100,50).
city('orn','or','vik',400).
city('ulm','ul','ash',60).
river('tay',7,['orn']).
highlow('orn','or','tor',9,'fen',0).`

func TestWhatTheDatabaseLacksIsNotZero(t *testing.T) {
	const declined = "no denotation"
	m := embedded()
	dir := testbed.Write(t, "geobase", withGaps, "np-list.lex", "orn :- NP : orn:s", "a.ccg", "where is orn")
	draft := testbed.Must(geoquery.Import(dir))
	env := testbed.Must(draft.Set(m.Theory)).Envs[0]
	for _, c := range []struct{ form, want string }{
		{"population(the_city('ros ul'))", declined},
		{"size(the_city('ros ul'))", declined},
		{"area(the_city('vik or'))", declined},
		{"density(the_city('vik or'))", declined},
		{"length(the_state('orn'))", declined},
		{"elevation(the_river('tay river'))", declined},
		{"population(the_state('atlantis'))", declined},
		{"area(argmax(lake, area))", declined},
		{"argmax(state, elevation)", "nothing"},
		{"lambda x: city(x) and population(x) < 100", "{ash ul}"},
		{"lambda x: population(the_city('ros ul')) < size(x)", "{}"},
		{"sum_of(river, population)", declined},
		{"population(the_city('ros ul')) + 1", declined},
		{"not population(the_city('ros ul')) < 5", declined},
		{"population(the_city('ros ul')) == area(the_city('vik or'))", declined},
		{"population(the_city('ros ul')) != 5", declined},
		{"population(the_city('ash ul')) != 5", "true"},
		{"lambda x: population(x) == population(the_city('ros ul'))", "{}"},
		{"elevation(the_place('fen'))", "0"},
		{"argmin(city, population)", "ash ul"},
		{"argmin(city, lambda x: size(x))", "ash ul"},
		{"argmin(entities, density)", "ulm"},
		{"argmin(entities, elevation)", "fen"},
		{"sum_of(city, population)", "460"},
		{"sum_of(lake, area)", "0"},
		{"major", "{}"},
		{"lambda x: city(x) and 100 > population(x)", "{ash ul}"},
		{"lambda n: has_size(the_place('fen'), n)", "{0}"},
		{"lambda x: state(x) and population(x) < 500", "{ulm}"},
	} {
		a := testbed.Must(m.Run(t.Context(), env, c.form))
		got := declined
		if a.Denotation != nil {
			got = a.Denotation.String()
		} else if a.Reason == "" {
			t.Errorf("%s is declined with no reason", c.form)
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.form, got, c.want)
		}
	}
}
