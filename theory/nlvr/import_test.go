package nlvr_test

import (
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/theory/nlvr"
	"github.com/p3-lang/p3/theory/testbed"
)

const scene = `[[{"x_loc": 0, "y_loc": 40, "size": 10, "type": "circle", "color": "#0099ff"}], [], []]`

func line(id, sentence, label string) string {
	return `{"identifier": "` + id + `", "sentence": "` + sentence + `", "label": "` + label + `", "structured_rep": ` +
		scene + "}\n"
}

func TestAnImportIsAnsweredAndKeepsASentenceInOneFold(t *testing.T) {
	lines := line("1-0", "A blue circle touches a wall.", "true") +
		line("2-0", "a blue circle touches a wall", "True") +
		line("3-0", "Some circle is in a corner.", "false")
	domain := nlvr.Domain()
	saved := "\ufeff" + strings.ReplaceAll(lines, "\n", "\r\n\r\n")
	set := testbed.Must(testbed.Must(nlvr.Import(testbed.Write(t, "some.json", saved))).Set(domain.Theory))
	if envs := set.Envs; envs[0].Group != envs[1].Group || envs[0].Group == envs[2].Group {
		t.Errorf("the groups are %q, %q and %q", envs[0].Group, envs[1].Group, envs[2].Group)
	}
	m := testbed.Must(model.Decode(domain.Theory, domain.Model))
	if e := testbed.Must(m.Evaluate(t.Context(), set.Questions, model.Scoring{})); e.Correct != 3 {
		t.Errorf("accuracy %v", e.Tally)
	}
}

func TestBadLinesAreNamed(t *testing.T) {
	good := line("1-0", "There is a circle.", "true")
	for want, bad := range map[string]string{
		"expected a sentence":        line("2-0", "", "true"),
		"repeated identifier":        good,
		"not a JSON list":            "[\n",
		"list of items":              strings.Replace(good, "[]", "null", 1),
		"true or false":              line("2-0", "There is a circle.", "perhaps"),
		"circle, square or triangle": strings.Replace(good, `"circle"`, `"star"`, 1),
		"size":                       strings.Replace(good, `"size": 10,`, "", 1),
	} {
		_, err := nlvr.Import(testbed.Write(t, "some.json", good+bad))
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "some.json:2") {
			t.Errorf("got %v, want a word of %q on line 2", err, want)
		}
	}
}

func TestAnEmptyFileIsNamed(t *testing.T) {
	_, err := nlvr.Import(testbed.Write(t, "some.json", "\n"))
	if err == nil || !strings.Contains(err.Error(), "are empty") {
		t.Errorf("got %v", err)
	}
}
