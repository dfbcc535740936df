package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/text"
)

// Field describes one setting.
type Field struct {
	// Name is the setting's name in JSON, and Doc says what it does.
	Name, Doc string
	// Kind is Bool, Int, Float64, String, or Slice for a list of strings.
	Kind reflect.Kind
	// Choices, if there are any, are the only words that the setting takes.
	Choices []string

	// least and most bound a number.
	least, most float64
}

// defaultMost bounds a number that has no tag "most".
const defaultMost = 1e9

// Fields lists the settings, in the order of their declaration.
func Fields() []Field {
	var fields []Field
	for f := range reflect.TypeFor[Settings]().Fields() {
		fields = append(fields, Field{
			Name:    f.Tag.Get("json"),
			Doc:     f.Tag.Get("doc"),
			Kind:    f.Type.Kind(),
			Choices: strings.Fields(f.Tag.Get("one")),
			least:   numberOr(f.Tag.Get("least"), 0),
			most:    numberOr(f.Tag.Get("most"), defaultMost),
		})
	}
	return fields
}

func numberOr(tag string, fallback float64) float64 {
	n, err := strconv.ParseFloat(tag, 64)
	if err != nil {
		return fallback
	}
	return n
}

// Set changes a setting from text, with commas between the items of a list. It returns the new value as JSON.
// After an error the setting may hold the value that was refused.
func (s *Settings) Set(name, given string) (json.RawMessage, error) {
	fields := Fields()
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.Name
	}
	i := slices.Index(names, name)
	if i < 0 {
		return nil, fmt.Errorf("unknown setting %q%s", name, text.Suggest(name, names))
	}
	target := reflect.ValueOf(s).Elem().Field(i)
	if err := fields[i].parse(strings.TrimSpace(given), target); err != nil {
		return nil, err
	}
	if err := fields[i].check(target); err != nil {
		return nil, err
	}
	return json.Marshal(target.Interface())
}

// Validate checks settings that a program filled in itself, and reports all that are wrong.
func (s Settings) Validate() error {
	var errs []error
	for i, f := range Fields() {
		errs = append(errs, f.check(reflect.ValueOf(s).Field(i)))
	}
	return errors.Join(errs...)
}

var kindNames = map[reflect.Kind]string{
	reflect.Bool:    "true or false",
	reflect.Int:     "a whole number",
	reflect.Float64: "a number",
}

// parse stores the value that given spells in target.
func (f Field) parse(given string, target reflect.Value) error {
	switch f.Kind {
	case reflect.String:
		target.SetString(strings.ToLower(given))
		return nil
	case reflect.Slice:
		items := strings.Fields(strings.ReplaceAll(given, ",", " "))
		target.Set(reflect.ValueOf(items))
		return nil
	}
	// The rest are read as JSON, which does not take .5, and would take null as no change.
	if strings.HasPrefix(given, ".") {
		given = "0" + given
	}
	err := json.Unmarshal([]byte(strings.ToLower(given)), target.Addr().Interface())
	if err != nil || given == "null" {
		return fmt.Errorf("%s: expected %s, found %q", f.Name, kindNames[f.Kind], given)
	}
	return nil
}

// check reports a value of the field that its tags do not allow.
func (f Field) check(v reflect.Value) error {
	switch f.Kind {
	case reflect.String:
		return f.checkWords(v.String())
	case reflect.Slice:
		return f.checkWords(v.Interface().([]string)...)
	case reflect.Int:
		return f.checkNumber(float64(v.Int()))
	case reflect.Float64:
		return f.checkNumber(v.Float())
	}
	return nil
}

func (f Field) checkWords(words ...string) error {
	for _, word := range words {
		if len(f.Choices) > 0 && !slices.Contains(f.Choices, word) {
			return fmt.Errorf("%s: %q is not one of: %s", f.Name, word, strings.Join(f.Choices, ", "))
		}
	}
	return nil
}

func (f Field) checkNumber(n float64) error {
	tooLarge := n > f.most && f.Name != "seed" // a seed may be a time, and a large one costs nothing
	if n < f.least || tooLarge {
		return fmt.Errorf("%s: %g is not between %g and %g", f.Name, n, f.least, f.most)
	}
	return nil
}
