package testbed

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/machine"
)

// kitchenLexicon is ambiguous, so that training has something to decide.
const kitchenLexicon = `
clean := N : clean
clean := N : is_hot
clean := N/N : lambda f: lambda x: clean(x) and f(x)
hot := N : is_hot
hot := N/N : lambda f: lambda x: is_hot(x) and f(x)
shiny := N : seems['shiny']
on := N/NP : lambda y: lambda x: on(x, y)
on := N/NP : lambda y: lambda x: on(y, x)
many := Num/N : lambda f: count(f)
supported := N : lambda x: exists(lambda y: on(x, y))
`

const kitchenQuestions = `
{"id": "a", "environment": "table", "text": "the clean things", "denotation": ["table", "cup"], ` +
	`"logical_form": "clean"}
{"id": "b", "environment": "table", "text": "hot things on the table", "denotation": ["kettle"], ` +
	`"logical_form": "lambda x: is_hot(x) and on(x, entity('table'))"}
{"id": "c", "environment": "table", "text": "how many are supported", "denotation": 2, ` +
	`"logical_form": "count(lambda x: exists(lambda y: on(x, y)))"}
{"id": "d", "environment": "table", "text": "what is shiny", "denotation": ["kettle"], ` +
	`"logical_form": "seems['shiny']"}
`

// KitchenSet returns the kitchen theory and a data set of four questions about Table, and then any further lines.
func KitchenSet(t testing.TB, questions string) (*machine.Theory, *data.Set) {
	t.Helper()
	theory, _ := Kitchen()
	var env bytes.Buffer
	if err := json.Compact(&env, []byte(Table)); err != nil {
		t.Fatal(err)
	}
	dir := Write(t,
		data.EnvironmentsFile, env.String(),
		data.QuestionsFile, kitchenQuestions+questions,
		data.LexiconFile, kitchenLexicon)
	return theory, Must(data.Load(theory, dir))
}

// KitchenChoice is a line for KitchenSet: a question whose options are the kettle and the cup.
func KitchenChoice(id int, text string, answer int) string {
	const line = `{"id": "m%d", "environment": "table", "text": %q, "options": ["kettle", "cup"], "answer": %d}`
	return fmt.Sprintf(line+"\n", id, text, answer)
}

// KitchenChoices has enough questions for batches larger than one, with options so that the prior and the mix train.
func KitchenChoices() string {
	var lines strings.Builder
	for i := range 100 {
		text := fmt.Sprintf("which is %s, no. %d", []string{"hot", "clean"}[i%2], i%7)
		lines.WriteString(KitchenChoice(i, text, i%2))
	}
	return lines.String()
}
