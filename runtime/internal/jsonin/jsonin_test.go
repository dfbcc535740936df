package jsonin_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/files"
	"github.com/p3-lang/p3/runtime/internal/jsonin"
)

func TestStringsAreComposedAfterTheirEscapesAreRead(t *testing.T) {
	for written, want := range map[string]string{
		`a\n` + "\u0303b":   "a\n\u0303b",
		`a\t` + "\u0323b":   "a\t\u0323b",
		`\u00ea` + "\u0301": "\u1ebf",
		`\u00e9` + "\u0323": "\u1eb9\u0301",
		`cafe\u0301`:        "caf\u00e9",
		"cafe\u0301":        "caf\u00e9",
		`a\\n` + "\u0303":   "a\\\u00f1",
	} {
		document := `{"` + written + `": ["` + written + `"]}`
		checked := 0
		check := func(line files.Line) error {
			root := jsonin.Parse(line)
			root.Entries(func(member jsonin.Node) {
				checked++
				got := member.Items()[0].Text()
				if got != want || member.Name != want {
					t.Errorf("%+q: got %+q under %+q, want %+q", written, got, member.Name, want)
				}
			})
			return root.Err()
		}
		whole, err := files.Decode("f", []byte(document))
		err = errors.Join(err, check(files.Line{Text: whole}), files.EachLine("f", strings.NewReader(document), check))
		if err != nil || checked != 2 {
			t.Errorf("%+q: read %d times, with %v", written, checked, err)
		}
	}
}

func TestVerbatimLeavesAStringAsItIs(t *testing.T) {
	if got := jsonin.Parse(files.Line{Text: `"\te\u0301 "`}).Verbatim(); got != "\te\u0301 " {
		t.Errorf("got %+q", got)
	}
}

func TestALongListIsRefused(t *testing.T) {
	tooMany := errors.New("too many")
	list := jsonin.Parse(files.Line{Text: "[1, 2, 3]"})
	if len(list.ItemsUpTo(3, tooMany)) != 3 || list.Err() != nil {
		t.Fatal(list.Err())
	}
	if list.ItemsUpTo(2, tooMany) != nil || !errors.Is(list.Err(), tooMany) {
		t.Error(list.Err())
	}
}

func TestTheFirstFaultIsPlaced(t *testing.T) {
	for source, want := range map[string]string{
		`{"Size": 2}`:                "",
		"{\n \"size\": 2.5}":         "f:4:10: size: expected a whole number, found 2.5",
		`{"size": NaN}`:              "f:3:10: not valid JSON: NaN is not a finite number",
		`{}`:                         `f:3:1: missing field "size" (a whole number)`,
		`{"size": 1, "SIZE": "two"}`: `f:3:21: repeated field "SIZE"`,
		`{"szie": 1}`:                `f:3:10: unknown field "szie" (did you mean "size"?); the fields here are: size`,
	} {
		root := jsonin.Parse(files.Line{File: "f", Number: 3, Text: source})
		root.Fields("size")[0].Whole()
		got := ""
		if err := root.Err(); err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}
