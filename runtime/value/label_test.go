package value_test

import (
	"testing"

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/value"
)

func set(items ...value.Datum) value.Datum { return value.Datum{Sort: value.SortSet, Items: items} }

func TestLabelsAreReadAsWhatTheyAreComparedWith(t *testing.T) {
	eight := value.Datum{Sort: value.SortNumber, Number: 8}
	yes := value.Datum{Sort: value.SortBool, Number: 1}
	lamp := value.Datum{Sort: value.SortEntity, Text: "lamp", ID: "l"}
	mug1 := value.Datum{Sort: value.SortEntity, Text: "mug", ID: "m1", Namesake: true}
	mug2 := value.Datum{Sort: value.SortEntity, Text: "mug", ID: "m2", Namesake: true}
	for _, c := range []struct {
		d            value.Datum
		right, wrong []string
	}{
		{eight, []string{`8`, `"8"`, `" 8.0"`, `"Eight"`, `["8"]`}, []string{`"9"`, `"8 mugs"`, `"NaN"`, `""`, `true`}},
		{value.Datum{Sort: value.SortNumber, Number: 1200}, []string{`"1,200"`, `"1.2e3"`}, []string{`"1,2"`}},
		{yes, []string{`true`, `"yes"`, `"Yes."`, `"TRUE"`}, []string{`"no"`, `false`, `1`, `"maybe"`}},
		{value.Datum{Sort: value.SortBool}, []string{`false`, `"no"`}, []string{`"yes"`, `0`, `"none"`, `[]`}},
		{value.Datum{Sort: value.SortString, Text: "8"}, []string{`8`, `"8"`}, []string{`"eight"`}},
		{set(lamp), []string{`"Lamp"`, `["l"]`, `["lamp", "lamp"]`}, []string{`[]`, `["lamp", "mug"]`}},
		{set(mug1), []string{`["mug"]`, `["m1"]`}, []string{`["m2"]`, `["mug", "mug"]`}},
		{
			set(mug1, mug2, lamp), []string{`["mug", "mug", "lamp"]`, `["mug", "lamp", "m1"]`, `["m2", "m1", "l"]`},
			[]string{`["mug", "lamp"]`, `["m1", "m1", "lamp"]`},
		},
	} {
		for want, labels := range map[bool][]string{true: c.right, false: c.wrong} {
			for _, label := range labels {
				if got := c.d.Matches(jsonin.Parse(files.Line{Text: label}).Datum()); got != want {
					t.Errorf("%s against the label %s: got %t", c.d, label, got)
				}
			}
		}
	}
	if d := set(mug1, mug2, lamp); d.String() != "{mug #m1, mug #m2, lamp}" || d.IDs().String() != "{m1, m2, l}" {
		t.Errorf("the set is written %s, with the ids %s", d, d.IDs())
	}
}
