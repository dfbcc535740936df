package diag_test

import (
	"strings"
	"testing"

	"github.com/p3-lang/p3/gen/diag"
)

func TestDiagnosticsPrintOnceInSourceOrder(t *testing.T) {
	file := diag.NewFile("dir/t.yaml", "t.yaml", "first\n\té: x\n"+strings.Repeat("long", 100))
	var list diag.List
	list.Errorf(diag.Pos{File: file, Line: 3, Column: 1}, "too long to show")
	list.Errorf(diag.Pos{File: file, Line: 2, Column: 5, Alias: 9}, "unknown %q", "x")
	list.Errorf(diag.Pos{File: file, Line: 2, Column: 5, Alias: 7}, "unknown %q", "x")
	list.Warnf(diag.Pos{File: file, Line: 1, Column: 99}, "odd")
	want := "dir/t.yaml:1:99: warning: odd\n" +
		"    1 | first\n" +
		"      |      ^\n" +
		"dir/t.yaml:2:5: unknown \"x\" (through the alias on line 7)\n" +
		"    2 | \té: x\n" +
		"      | \t   ^\n" +
		"dir/t.yaml:3:1: too long to show\n"
	if got := list.String(); got != want {
		t.Errorf("got\n%s", got)
	}
	if list.Errors() != 3 || !list.Failed() || list[3:].Failed() {
		t.Error("errors, and only errors, should fail a run")
	}
}

func TestColumnsCountCharacters(t *testing.T) {
	file := diag.NewFile("dir/t.yaml", "t.yaml", "größe: 1")
	at := diag.Pos{File: file, Line: 1, Column: 5}
	if at.Rest() != "e: 1" || at.Portable() != "t.yaml:1:5" {
		t.Errorf("got %q at %s", at.Rest(), at.Portable())
	}
	at.Line = 2
	if at.Source() != "" || at.Rest() != "" {
		t.Error("there is text beyond the file's end")
	}
}
