package webfile

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// meadow is the web that most tests write, as summary shows it.
const meadow = "clover>vole; vole>owl; vole>weasel"

func read(ctx context.Context, content string) (*Web, error) {
	if IsWorkbook([]byte(content)) {
		return ReadWorkbook(ctx, "web", []byte(content))
	}
	content, err := Decode("web", []byte(content))
	if err != nil {
		return nil, err
	}
	return ReadText(ctx, "web", content)
}

// summary lists, in order, each link as food>eater and each organism with no link.
func summary(web *Web) string {
	var items []string
	linked := map[int]bool{}
	for _, link := range web.Links {
		items = append(items, web.Names[link.Food]+">"+web.Names[link.Eater])
		linked[link.Food] = true
		linked[link.Eater] = true
	}
	for id, name := range web.Names {
		if !linked[id] {
			items = append(items, name)
		}
	}
	slices.Sort(items)
	return strings.Join(items, "; ")
}

func expectWeb(t *testing.T, want string, contents ...string) {
	t.Helper()
	for _, content := range contents {
		web, err := read(t.Context(), content)
		switch {
		case err != nil:
			t.Errorf("%.300q: %v", content, err)
		case summary(web) != want:
			t.Errorf("%.300q:\n got %s\nwant %s", content, summary(web), want)
		case !strings.HasPrefix(web.Notes[0], "Read as "):
			t.Errorf("%.300q: the first note is %q", content, web.Notes[0])
		}
	}
}

func expectRefusal(t *testing.T, want string, contents ...string) {
	t.Helper()
	for _, content := range contents {
		web, err := read(t.Context(), content)
		if err == nil {
			t.Errorf("%.300q: read as %.300s, want an error with %q", content, summary(web), want)
		} else if !strings.Contains(err.Error(), want) {
			t.Errorf("%.300q: got %q, want an error with %q", content, err, want)
		}
	}
}

func expectNote(t *testing.T, want, content string) {
	t.Helper()
	web, err := read(t.Context(), content)
	if err != nil {
		t.Errorf("%.300q: %v", content, err)
	} else if !strings.Contains(strings.Join(web.Notes, "\n"), want) {
		t.Errorf("%.300q: got the notes %q, want %q", content, web.Notes, want)
	}
}

func sample(t testing.TB, name string) string {
	t.Helper()
	raw, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(raw)
}

func TestSamples(t *testing.T) {
	for _, name := range []string{
		"resource-consumer.csv", "matrix.csv", "matrix-shares.csv", "web.dot", "web.mmd", "blanks.csv",
	} {
		expectWeb(t, meadow, sample(t, name))
	}
	expectWeb(t, "mosses and lichens>vole; vole>owl; vole>weasel", sample(t, "name-with-and.csv"))
	expectRefusal(t, "web:3: a quote", sample(t, "open-quote.csv"))
	expectRefusal(t, "web:1:", sample(t, "first-line.txt"))
	expectRefusal(t, "web:3:", sample(t, "asides.txt"))
}

func TestOtherFilesAreNamed(t *testing.T) {
	expectRefusal(t, "image/png", "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR")
	expectRefusal(t, "Office", "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\x00")
	expectRefusal(t, "not UTF-8 text", "owl\x00eats\x00vole")
	expectRefusal(t, "web:2: the text is not UTF-8", "owl eats vole\nvole eats tr\xe8fle\n")
	expectRefusal(t, "XML", "<?xml version=\"1.0\"?>\n<!-- a --> b -->\n<graphml/>")
	expectRefusal(t, "found nothing", "", "# only a comment\n", "food,eater\n")
	expectWeb(t, "algae>bmi", "BMI eats algae") // it starts as a bitmap does
}

func FuzzRead(f *testing.F) {
	samples, err := os.ReadDir("testdata")
	if err != nil {
		f.Fatal(err)
	}
	for _, entry := range samples {
		f.Add(sample(f, entry.Name()))
	}
	f.Add("```mermaid\ngraph LR\nsubgraph s\nA@{label: x} & B((b)) -- eats --> C\nend\n```\nc eats b")
	f.Add("strict digraph { a:n, b -> { c [label=<<b>x</b>>] } [dir=back] /* c */ }")
	f.Add("title\n,Prey \\ predator,1,2\n1,a,0,.5\n2,b,,\n,Sum,0,1")
	f.Add("species,eats,eaten by\nowl,\"vole, shrew and rat\",none")
	f.Add(workbookOf(f, sheet{"links", "food,eater\nclover,vole"}))
	f.Fuzz(func(t *testing.T, content string) {
		web, err := read(t.Context(), content)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "web") {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		names := slices.Sorted(slices.Values(web.Names))
		if names[0] == "" || len(slices.Compact(names)) != len(web.Names) {
			t.Errorf("a name is empty or repeated: %q", web.Names)
		}
		if summary(web) == "" || len(web.Notes) == 0 {
			t.Error("read with no links or no notes")
		}
	})
}
