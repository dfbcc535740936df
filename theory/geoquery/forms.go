package geoquery

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/p3-lang/p3/runtime/importer"
	"github.com/p3-lang/p3/runtime/logic"
)

// translator turns the data's logical forms into ours. They are S-expressions in which each name has its type
// after a colon, as in (loc:<lo,<lo,t>> $0 texas:s).
type translator struct {
	db        *database
	signature *logic.Signature
}

func (t translator) translate(source string) (string, error) {
	e, err := importer.ParseSExpr(strings.ToLower(source))
	if err != nil {
		return "", err
	}
	written, err := t.spell(e)
	if err != nil {
		return "", err
	}
	form, err := t.signature.Parse(written)
	if err != nil {
		return "", err
	}
	if _, err := t.signature.Check(form); err != nil {
		return "", err
	}
	return form.String(), nil
}

var (
	// operators are the data's functions that we write between their arguments.
	operators = map[string]string{
		"and": "and", "or": "or", "equals": "==", "=": "==", ">": ">", "<": "<", ">=": ">=", "<=": "<=",
	}
	// renamed has the data's names that differ from ours.
	renamed = map[string]string{"in": "loc", "len": "length", "sum": "sum_of", "capital2": "has_capital"}
	// asRelation has our names for the functions that, with a second argument, test their value against it.
	asRelation = map[string]string{
		"capital":    "has_capital",
		"population": "has_population",
		"area":       "has_area",
		"len":        "has_length",
		"elevation":  "has_elevation",
		"density":    "has_density",
		"size":       "has_size",
	}
)

// spell writes an S-expression in our syntax.
func (t translator) spell(e importer.SExpr) (string, error) {
	switch {
	case e.Atom != "":
		return t.spellAtom(e.Atom)
	case e.Head() == "" || len(e.Items) < 2:
		return "", errors.New("expected a name and its arguments")
	case e.Head() == "lambda":
		return t.spellLambda(e)
	}
	var args []string
	for _, item := range e.Items[1:] {
		arg, err := t.spell(item)
		if err != nil {
			return "", err
		}
		args = append(args, arg)
	}
	return spellCall(e.Head(), args), nil
}

func spellCall(function string, args []string) string {
	name, typ, _ := strings.Cut(function, ":")
	list := strings.Join(args, ", ")
	switch {
	case operators[name] != "":
		return "(" + strings.Join(args, " "+operators[name]+" ") + ")"
	case name == "not":
		return "(not " + list + ")"
	case name == "capital" && len(args) == 1 && !strings.HasSuffix(typ, ",t>"):
		name = "capital_of" // only its type tells it from the test of whether a city is a capital
	case len(args) == 2 && asRelation[name] != "":
		name = asRelation[name]
	case renamed[name] != "":
		name = renamed[name]
	}
	return name + "(" + list + ")"
}

// spellLambda takes (lambda ($0) BODY), (lambda $0:e BODY) and (lambda $0 e BODY).
func (t translator) spellLambda(e importer.SExpr) (string, error) {
	parameter := e.Items[1]
	variable, _, _ := strings.Cut(cmp.Or(parameter.Head(), parameter.Atom), ":")
	if !strings.HasPrefix(variable, "$") || len(e.Items) < 3 {
		return "", errors.New("expected (lambda ($0) ...)")
	}
	body, err := t.spell(e.Items[len(e.Items)-1])
	if err != nil {
		return "", err
	}
	return "(lambda " + spellVariable(variable) + ": " + body + ")", nil
}

// spellVariable turns $0 into v0.
func spellVariable(name string) string { return "v" + name[1:] }

func (t translator) spellAtom(atom string) (string, error) {
	name, typ, _ := strings.Cut(atom, ":")
	kind, isEntity := entityTypes[typ]
	switch {
	case atom[0] == '$':
		return spellVariable(name), nil
	case typ == numberType:
		return name, nil
	case typ == nameType:
		return logic.Quote(plain(name)), nil
	case !isEntity:
		return "", fmt.Errorf("%q is not a variable, a number or a name with a type", atom)
	}
	name = t.db.fullName(kind, plain(name))
	// The database, not the label, says whether a place is a mountain, so that a form matches the place's mention.
	entity := t.db.find(kind, name)
	if entity != nil {
		kind = entity.Kind
	}
	return "the_" + string(kind) + "(" + logic.Quote(name) + ")", nil
}
