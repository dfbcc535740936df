package emit_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/p3-lang/p3/gen"
	"github.com/p3-lang/p3/theory/testbed"
)

const pond = `theory: pond
environment:
  pair: {link: float}
predicates:
  eats:
    args: {x: entity, y: entity}
    features:
      link: pair(x, y).link
      same: x == y
    global_features:
      loops: {template: cycles, lengths: [2, 3]}
functions:
  twice: {args: {n: int}, returns: int, body: n + n}
  hunts:
    args: {x: entity}
    returns: bool
    body: any([eats(x, y) for y in entities])
`

func generate(t *testing.T, source string) map[string]string {
	t.Helper()
	dir := testbed.Write(t, "theory.yaml", source)
	output, diags, err := gen.Compile(filepath.Join(dir, "theory.yaml"), filepath.Join(dir, "out"))
	if output == nil {
		t.Fatalf("%v\n%s", err, diags)
	}
	files := map[string]string{}
	for _, file := range output.Files {
		files[file.Name] = string(file.Content)
	}
	return files
}

func TestOutputReadsLikeTheTheory(t *testing.T) {
	files := generate(t, pond)
	for name, lines := range map[string][]string{
		"predicates.go": {
			"// theory.yaml:8: link: pair(x, y).link",
			"features.link = m.env.Pair(x, y).Link",
			"score += features.same * weights.Of[eatsSame]",
			"slopes.Add(eatsLink, features.link)",
			"return eatsLoops3OrMore",
		},
		"functions.go": {
			"func (m *executor) twice(n int) int {",
			"// theory.yaml:17: any([eats(x, y) for y in entities])",
			"case stateHuntsAfterEats:",
		},
	} {
		for _, line := range lines {
			if !strings.Contains(files[name], line) {
				t.Errorf("%s lacks %q:\n%s", name, line, files[name])
			}
		}
	}
}

func TestQuotedSourceStaysInItsComment(t *testing.T) {
	// Each of these would end a comment, or is not allowed in Go source.
	source := strings.Replace(pond, "body: n + n}", `body: "n + len(words('*/ \ufeff \u2028 \u001b'))"}`, 1)
	for name, content := range generate(t, source) {
		if strings.ContainsAny(content, "\ufeff\u2028\x1b") {
			t.Errorf("%s has a raw control character", name)
		}
	}
}
