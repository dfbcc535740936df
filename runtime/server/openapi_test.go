package server_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/p3-lang/p3/runtime/machine"
)

func repeated(item string, n int) string {
	return "[" + strings.Join(slices.Repeat([]string{item}, n), ",") + "]"
}

func padded(text string, length int) string {
	return quoted(text + strings.Repeat("\u2003", length-len(text)))
}

const goodFact = `{"predicate": "eats", "args": ["snake", "mouse"], "value": false}`

// samples has good and bad values for each field. The good ones make sense in the theory, which no schema can check.
func samples(example string) map[string][]string {
	fact := func(old, changed string) string { return "[" + strings.Replace(goodFact, old, changed, 1) + "]" }
	const web = "snake eats mouse"
	return map[string][]string{
		"text": {
			`"what eats mice"`, `"\u200b"`, `""`, `" \t\u00a0\u0085\u3000"`, padded("a", 10_000), padded("a", 10_001),
		},
		"logical_form": {`"count(entities)"`, `""`, `" "`, padded("1", 10_000), padded("1", 10_001)},
		"options": {
			`["hawk", 2.5, ""]`, `[null]`, `[true]`, `[["a"]]`, repeated(`"a"`, 100), repeated(`"a"`, 101),
			"[" + padded("a", 10_000) + "]", "[" + padded("a", 10_001) + "]",
		},
		"force": {
			repeated(goodFact, 1), repeated(goodFact, 1000), repeated(goodFact, 1001), `[{}]`, `[null]`,
			fact("false", `"true"`), fact("false", `""`), fact("false", "1"), fact("false", "null"),
			fact(`"eats"`, `""`), fact(`"eats"`, "1"), fact(`"mouse"`, "null"), fact(`["snake", "mouse"]`, "null"),
			fact(`["snake", "mouse"]`, repeated(`"a"`, 101)), fact(`"args"`, `"Args"`), fact("{", `{"why": 1,`),
			fact("{", `{"word": null,`), fact("{", `{"word": "",`), fact("{", `{"word": 1,`),
		},
		"environment": {quoted(web), example},
		"picture":     {`""`, `"abc"`, quoted(strings.Repeat("A", 64))},
		"example":     {`"small"`, `" small"`, `"absent"`, `""`},
		"file": {
			file("w.txt", web), file("w.txt", web+" "), file("w.txt", web+"  "), file("", web),
			file(strings.Repeat("é", 255), web), file(strings.Repeat("é", 256), web), `{}`, `{"name": "w"}`,
			`{"name": "w", "base64": "c25ha2UgZWF0cyBtb3VzZQ"}`,
			`{"name": "w", "base64": "c25ha2Ug\nZWF0cyBtb3VzZQ=="}`,
			`{"name": "w", "base64": "*"}`, `{"name": 1, "base64": ""}`, `{"path": "w",` + file("w.txt", web)[1:],
		},
		"typed": {"false"}, "why": {"false"}, "count": {"2", "0", "1.5", "20", "21", `"2"`},
		"explain": {"false"}, "exact": {"false"}, "Text": {`"what eats mice"`}, "unknown": {},
		"questions": {repeated(question, 3), repeated(question, 4), `[{}]`, `[1]`},
	}
}

// requests has each sample beside each base, and then samples at random.
func requests(example string) []string {
	values := samples(example)
	names := slices.Sorted(maps.Keys(values))
	all := []string{"null", "[]", `"x"`, "{}"}
	for _, name := range names {
		values[name] = append(values[name], "null", "true", "3", "[]")
		for _, value := range values[name] {
			batch := `{"questions": [` + question + `]}`
			for _, base := range []string{"{}", question, `{"logical_form": "1"}`, batch} {
				object := decode[map[string]json.RawMessage](base)
				object[name] = json.RawMessage(value)
				all = append(all, string(must(json.Marshal(object))))
			}
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 600 {
		object := map[string]json.RawMessage{}
		for range 2 + random.IntN(3) {
			name := names[random.IntN(len(names))]
			// The first sample is a good one, and gets half the draws.
			object[name] = json.RawMessage(values[name][random.IntN(2)*random.IntN(len(values[name]))])
		}
		all = append(all, string(must(json.Marshal(object))))
	}
	return all
}

func validate(schema *jsonschema.Schema, document string) error {
	return schema.Validate(must(jsonschema.UnmarshalJSON(strings.NewReader(document))))
}

func TestTheSchemaAllowsJustWhatTheServerAccepts(t *testing.T) {
	c := config()
	c.Limits.Batch = 3
	diagram := c.Examples[0].Text
	c.Examples = []machine.Source{{Name: "small", Text: "snake eats mouse"}} // within reach of an exact search
	url := start(t, c)
	compiler := jsonschema.NewCompiler()
	description := send(t.Context(), url+"/openapi.json", "").body
	check(compiler.AddResource("api.json", must(jsonschema.UnmarshalJSON(strings.NewReader(description)))))
	for _, call := range []string{"ask", "batch", "view", "suggest"} {
		schema := func(part string) *jsonschema.Schema {
			const place = "api.json#/paths/~1v1~1%s/post/%s/content/application~1json/schema"
			return compiler.MustCompile(fmt.Sprintf(place, call, part))
		}
		request, reply := schema("requestBody"), schema("responses/200")
		bodies := requests(diagram)
		if call == "batch" {
			for _, body := range slices.Clone(bodies) {
				bodies = append(bodies, `{"questions": [`+body+`]}`)
			}
		}
		verdicts := map[bool]int{}
		for _, body := range bodies {
			r := send(t.Context(), url+"/v1/"+call, body)
			// A batch refuses a faulty question in its place.
			accepted := r.status == 200 && !strings.Contains(r.body, `{"error":`)
			verdicts[accepted]++
			err := validate(request, body)
			if accepted != (err == nil) {
				t.Errorf("%s %.200s\nthe server: %d %.200s\nthe schema: %.300v", call, body, r.status, r.body, err)
			}
			if r.status != 200 {
				r.expect(t, 400, "")
			} else if err := validate(reply, r.body); err != nil {
				t.Errorf("%s %.200s\nthe reply: %.500v", call, body, err)
			}
		}
		t.Logf("%s: %d accepted, %d refused", call, verdicts[true], verdicts[false])
		if min(verdicts[true], verdicts[false]) < 10 {
			t.Errorf("%s: too few of one verdict", call)
		}
	}
}
