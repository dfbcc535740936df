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
	// check compares d with labels that are written in JSON.
	check := func(d value.Datum, want bool, labels ...string) {
		t.Helper()
		for _, label := range labels {
			if got := d.Matches(jsonin.Parse(files.Line{Text: label}).Datum()); got != want {
				t.Errorf("%s against the label %s: got %t", d, label, got)
			}
		}
	}
	check(eight, true, `8`, `"8"`, `" 8.0"`, `"Eight"`, `["8"]`)
	check(eight, false, `"9"`, `"8 mugs"`, `"NaN"`, `""`, `true`)
	large := value.Datum{Sort: value.SortNumber, Number: 1200}
	check(large, true, `"1,200"`, `"1.2e3"`)
	check(large, false, `"1,2"`)
	check(yes, true, `true`, `"yes"`, `"Yes."`, `"TRUE"`)
	check(yes, false, `"no"`, `false`, `1`, `"maybe"`)
	no := value.Datum{Sort: value.SortBool}
	check(no, true, `false`, `"no"`)
	check(no, false, `"yes"`, `0`, `"none"`, `[]`)
	digit := value.Datum{Sort: value.SortString, Text: "8"}
	check(digit, true, `8`, `"8"`)
	check(digit, false, `"eight"`)
	check(set(lamp), true, `"Lamp"`, `["l"]`, `["lamp", "lamp"]`)
	check(set(lamp), false, `[]`, `["lamp", "mug"]`)
	check(set(mug1), true, `["mug"]`, `["m1"]`)
	check(set(mug1), false, `["m2"]`, `["mug", "mug"]`)
	check(set(mug1, mug2, lamp), true, `["mug", "mug", "lamp"]`, `["mug", "lamp", "m1"]`, `["m2", "m1", "l"]`)
	check(set(mug1, mug2, lamp), false, `["mug", "lamp"]`, `["m1", "m1", "lamp"]`)

	d := set(mug1, mug2, lamp)
	if d.String() != "{mug #m1, mug #m2, lamp}" || d.IDs().String() != "{m1, m2, l}" {
		t.Errorf("the set is written %s, with the ids %s", d, d.IDs())
	}
}

func TestARecordKeepsTheOrderOfItsFields(t *testing.T) {
	const written = `{"z":[],"a\"":{"b":1.5,"c":null}}`
	got, err := jsonin.Parse(files.Line{Text: written}).Datum().MarshalJSON()
	if err != nil || string(got) != written {
		t.Errorf("got %s, %v", got, err)
	}
}
