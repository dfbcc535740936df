package foodweb

import (
	"strings"
	"testing"
)

func TestTypedWebsReadAlike(t *testing.T) {
	want, err := ReadWeb("web", "owl eats vole\nvole eats clover\n")
	if err != nil {
		t.Fatal(err)
	}
	for _, content := range []string{
		"A field\r\n\r\n- The Owl eats a vole. # at night\r\n- Voles feed on clover\r\n",
		"owl\u00a0eats\u00a0vole\nvole\u2009eats clover\n",
		"eater,food\nowl,vole\nvole,clover\n",
		"A field;\nPredator;Prey\nowl;vole\n;\nvole;clover\n",
		"prey\tpredator\nvole\towl\nclover\tvole\n",
	} {
		got, err := ReadWeb("web", content)
		if err != nil || got.JSON != want.JSON {
			t.Errorf("%q is read differently (error: %v)", content, err)
		}
	}
}

func TestAmbiguousWebsAreRefused(t *testing.T) {
	for content, want := range map[string]string{
		"owl,vole\nvole,clover\n":                   "web:1",
		"owl eats vole\nowl does not eat clover\n":  "web:2",
		"owl eats vole\nfox eats owl eats shrew\n":  "web:2",
		"eater,food\nowl,vole\nfox,vole,squirrel\n": "web:3",
	} {
		_, err := ReadWeb("web", content)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error at %s", content, err, want)
		}
	}
}

func TestEveryFormatIsFoundByItsContentAndNoted(t *testing.T) {
	diagram := `{"text": {"T0": {"value": "owl", "rectangle": [[0, 0], [9, 9]]}}, "relationships": {}}`
	for content, want := range map[string]string{
		meadow:                     "Read as an environment in JSON",
		diagram:                    "Read as an AI2D diagram",
		pond:                       "Read as typed lines",
		"prey,predator\nvole,owl":  "Read as a list of links",
		"\ufeff,owl\r\nvole,1\r\n": "Read as a matrix",
		"digraph { vole -> owl }":  "Read as a Graphviz graph",
		"graph LR\nvole --> owl":   "Read as a Mermaid flowchart",
	} {
		env, err := Domain().ReadEnvironmentBytes(t.Context(), "environment", []byte(content))
		if err != nil {
			t.Errorf("%.40q: %v", content, err)
		} else if !strings.HasPrefix(env.Notes[0], want) {
			t.Errorf("%.40q: got %q, want %q", content, env.Notes, want)
		}
	}
}
