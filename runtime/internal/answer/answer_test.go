package answer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/answer"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/theory/testbed"
)

func TestSelect(t *testing.T) {
	theory, env := testbed.Kitchen()
	m := testbed.Must(model.New(theory, settings.Default()))
	wording := answer.NewWording(theory)
	const (
		cup    = "entity('cup')"
		kettle = "entity('kettle')"
		both   = "lambda x: x != entity('table')"
		hotCup = "reading(" + cup + ", hot)"
	)
	for _, c := range []struct{ form, question, options, want string }{
		{cup, "", "the table|Cups|kettle", "[1]"},
		{kettle, "", "a ketle|cup", "[0]"},
		{both, "", "cup|table and cup|cup and kettle", "[2]"},
		{both, "", "cup|kettle|table", "[0 1]"},
		{cup, "", "cup|table|Cup!", "[0]"},
		{cup, "", "table|kettle|none of the above", "[2]"},
		{cup, "", "spoon|fork|none of the above", "[]"},
		{cup, "", "table|cup|none of the above", "[1]"},
		{"lambda x: False", "", "table|None", "[1]"},
		{both, "", "cup|kettle|all of the above", "[2]"},
		{both, "", "cup|table|all of the above", "[0]"},
		{both, "", "cup|table|kettle|A and C", "[3]"},
		{both, "", "cup|table|kettle|both A and B", "[0 2]"},
		{"21", "", "20|twenty-one|one", "[1]"},
		{"0", "", "1|none|two", "[1]"},
		{"1 / 3", "", "0.333|0.3", "[0]"},
		{"True", "", "No|Yes, it is", "[1]"},
		{"'tea pot'", "", "coffee|tea pots", "[1]"},
		{"hot", "", "chilly|It would be too warm|warm", "[1]"},
		{hotCup, "", "the kettle is boiling|the cups would be chilly|the cups would be boiling", "[2]"},
		{hotCup, "how is the cup", "chilly|boiling", "[1]"},
		{hotCup, "how is the table", "chilly|boiling", "[]"},
		{"[" + kettle + ", " + cup + "]", "", "cup|kettle", "[1]"},
		{cup, "which? (A) table (B) cup", "A|B", "[1]"},
	} {
		question, options := answer.Spell(c.question, strings.Split(c.options, "|"))
		denotation := testbed.Must(m.Run(t.Context(), env, c.form)).Denotation
		got := fmt.Sprint(wording.Read(t.Context(), env, question, options).Select(*denotation, nil))
		if got != c.want {
			t.Errorf("%s among %s: got %s, want %s", denotation, c.options, got, c.want)
		}
	}
}
