package cli

import (
	"reflect"
	"testing"

	"github.com/p3-lang/p3/runtime/machine"
)

func TestParseFact(t *testing.T) {
	for written, want := range map[string]machine.Fact{
		"p(a)":                   {Predicate: "p", Args: []string{"a"}, Value: "true"},
		` r ('a, b', c d) = no `: {Predicate: "r", Args: []string{"a, b", "c d"}, Value: "no"},
		"f['red'](a)=false":      {Predicate: "f", Word: "red", Args: []string{"a"}, Value: "false"},
	} {
		got, err := parseFact(written)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gave %#v, %v", written, got, err)
		}
	}
	_, err := parseFact("p=true")
	if err == nil {
		t.Error("a fact with no arguments was accepted")
	}
}
