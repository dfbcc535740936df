package server

import (
	_ "embed"
	"fmt"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/p3-lang/p3/runtime/limit"
)

//go:embed openapi.json
var openAPI string

// openAPI returns the API's description, with this server's limits and examples in place of the defaults.
func (s *server) openAPI() (string, error) {
	names := []*string{nil}
	for _, name := range s.exampleNames() {
		names = append(names, &name)
	}
	examples, err := encode(names)
	if err != nil {
		return "", err
	}
	own := map[string]string{
		"Batch.properties.questions.maxItems":  strconv.Itoa(s.Limits.Batch),
		"Question.properties.options.maxItems": strconv.Itoa(limit.Options.Max),
		"Force.maxItems":                       strconv.Itoa(forceLimit().Max),
		"Bounded.maxLength":                    strconv.Itoa(textLimit().Max),
		"ExampleName":                          `{"type": ["string", "null"], "enum": ` + examples + "}",
	}
	document := strings.TrimSpace(openAPI)
	for path, value := range own {
		old := gjson.Get(document, "components.schemas."+path)
		if !old.Exists() {
			return "", fmt.Errorf("openapi.json has no schema %s", path)
		}
		document = document[:old.Index] + value + document[old.Index+len(old.Raw):]
	}
	return document, nil
}
