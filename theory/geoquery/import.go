package geoquery

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	generated "github.com/p3-lang/p3/generated/geoquery"
	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/importer"
	"github.com/p3-lang/p3/runtime/logic"
)

type source struct {
	*data.Draft
	*database
	signature *logic.Signature
}

// Import reads geobase, np-list.lex and every *.ccg file in dir.
func Import(dir string) (*data.Draft, error) {
	im := source{&data.Draft{}, newDatabase(), generated.Theory().Signature}
	if err := importer.EachTextLine(filepath.Join(dir, "geobase"), im.readFact); err != nil {
		return nil, err
	}
	im.finish()
	if err := importer.EachTextLine(filepath.Join(dir, "np-list.lex"), im.readName); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if err == nil && strings.EqualFold(filepath.Ext(entry.Name()), ".ccg") {
			err = im.readQuestions(filepath.Join(dir, entry.Name()))
		}
	}
	if err != nil {
		return nil, err
	}
	env, err := im.Build()
	if err != nil {
		return nil, err
	}
	return im.Draft, im.AddEnvironment(env)
}

// The function and the kind for each of the data's types of entity.
var nameTypes = map[string]struct {
	function string
	kind     generated.Kind
}{
	"s": {"the_state", generated.KindState}, "c": {"the_city", generated.KindCity}, "r": {"the_river", generated.KindRiver},
	"l": {"the_lake", generated.KindLake}, "m": {"the_mountain", generated.KindMountain}, "co": {"the_country", generated.KindCountry},
	"lo": {"the_place", generated.KindPlace}, "p": {"the_place", generated.KindPlace},
}

func plain(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(name, ".", ""), "_", " ")
}

// readName makes a phrase an alias of its entity. One that the database lacks is added with no facts.
func (im source) readName(line importer.Line) error {
	if strings.HasPrefix(line.Text, "//") {
		return nil
	}
	phrase, rest, _ := strings.Cut(line.Text, ":-")
	parts := strings.Split(importer.Key(rest), ":")
	if len(parts) != 3 || strings.TrimSpace(phrase) == "" {
		return line.Errorf("expected words :- NP : name:type")
	}
	name, suffix := plain(strings.TrimSpace(parts[1])), strings.TrimSpace(parts[2])
	if suffix == "n" {
		return nil // the theory's mentions cover every entity's short name
	}
	t, known := nameTypes[suffix]
	if !known {
		return line.Errorf("unknown type %q; the types are n, %s", suffix, strings.Join(slices.Sorted(maps.Keys(nameTypes)), ", "))
	}
	e := im.entity(t.kind, im.resolve(t.kind, name), name)
	if phrase = importer.Key(phrase); phrase != e.Name && !slices.Contains(e.Aliases, phrase) {
		e.Aliases = append(e.Aliases, phrase)
	}
	return nil
}

// resolve finds the database's name for one that lacks its state, as "new york city" does.
func (im source) resolve(kind generated.Kind, name string) string {
	if _, known := im.index[id(kind, name)]; known {
		return name
	}
	var found []string
	for _, e := range im.Entities {
		if e.Kind == kind && (e.ShortName == name || e.ShortName+" "+string(kind) == name) {
			found = append(found, e.Name)
		}
	}
	if len(found) == 1 {
		return found[0]
	}
	return name
}

func (im source) readQuestions(path string) error {
	var questions []data.Record
	base := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	labelled := true
	err := importer.EachTextLine(path, func(line importer.Line) error {
		if strings.HasPrefix(line.Text, "//") {
			return nil
		}
		if isForm := line.Text[0] == '(' || !strings.Contains(line.Text, " ") && strings.Contains(line.Text, ":"); !isForm {
			questions, labelled = append(questions, data.Record{ID: fmt.Sprintf("%s-%d", base, len(questions)+1), Environment: &im.ID, Text: line.Text}), false
			return nil
		}
		if labelled {
			return line.Errorf("this logical form follows no question")
		}
		form, err := im.translate(line.Text)
		if questions[len(questions)-1].Form, labelled = form, true; err != nil {
			im.Notef("%s: kept the question without its logical form: %v", line.Place(), err)
		}
		return nil
	})
	for _, q := range questions {
		err = errors.Join(err, im.AddQuestion(q))
	}
	return err
}

func (im source) translate(source string) (string, error) {
	e, err := importer.ParseSExpr(strings.ToLower(source))
	if err != nil {
		return "", err
	}
	written, err := im.spell(e)
	if err != nil {
		return "", err
	}
	form, err := im.signature.Parse(written)
	if err == nil {
		_, err = im.signature.Check(form)
	}
	if err != nil {
		return "", err
	}
	return form.String(), nil
}

var (
	infix = map[string]string{"and": " and ", "or": " or ", "equals": " == ", "=": " == ", ">": " > ", "<": " < ", ">=": " >= ", "<=": " <= "}
	// The data's names that differ from ours. A name with a number of arguments comes first.
	renamed = map[string]string{
		"in": "loc", "len": "length", "sum": "sum_of", "capital2": "has_capital", "capital 2": "has_capital", "population 2": "has_population",
		"area 2": "has_area", "len 2": "has_length", "elevation 2": "has_elevation", "density 2": "has_density", "size 2": "has_size",
	}
)

// spell writes an S-expression in our syntax.
func (im source) spell(e importer.SExpr) (string, error) {
	if e.Atom != "" {
		return im.spellAtom(e.Atom)
	}
	if e.Head() == "" || len(e.Items) < 2 {
		return "", errors.New("expected a name and its arguments")
	}
	if e.Head() == "lambda" {
		return im.spellLambda(e)
	}
	args := make([]string, len(e.Items)-1)
	for i, item := range e.Items[1:] {
		var err error
		if args[i], err = im.spell(item); err != nil {
			return "", err
		}
	}
	name, typ, _ := strings.Cut(e.Head(), ":")
	switch {
	case infix[name] != "":
		return "(" + strings.Join(args, infix[name]) + ")", nil
	case name == "not":
		return "(not " + strings.Join(args, ", ") + ")", nil
	case name == "capital" && len(args) == 1 && !strings.HasSuffix(typ, ",t>"):
		name = "capital_of"
	}
	return cmp.Or(renamed[fmt.Sprint(name, " ", len(args))], renamed[name], name) + "(" + strings.Join(args, ", ") + ")", nil
}

func (im source) spellLambda(e importer.SExpr) (string, error) {
	variable, _, _ := strings.Cut(cmp.Or(e.Items[1].Head(), e.Items[1].Atom), ":")
	if !strings.HasPrefix(variable, "$") || len(e.Items) < 3 {
		return "", errors.New("expected (lambda ($0) ...)")
	}
	body, err := im.spell(e.Items[len(e.Items)-1])
	return "(lambda v" + variable[1:] + ": " + body + ")", err
}

func (im source) spellAtom(atom string) (string, error) {
	name, suffix, _ := strings.Cut(atom, ":")
	t, isEntity := nameTypes[suffix]
	switch {
	case atom[0] == '$':
		return "v" + name[1:], nil
	case suffix == "i":
		return name, nil
	case suffix == "n":
		return logic.Quote(plain(name)), nil
	case !isEntity:
		return "", fmt.Errorf("%q is not a variable, a number or a name with a type", atom)
	}
	name = im.resolve(t.kind, plain(name))
	// The database, not the label, says whether a place is a mountain, so that a form matches the place's mention.
	if i, known := im.index[id(t.kind, name)]; known && id(t.kind, "") == id(generated.KindPlace, "") {
		t.function = "the_" + string(im.Entities[i].Kind)
	}
	return t.function + "(" + logic.Quote(name) + ")", nil
}
