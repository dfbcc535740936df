package scene

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/importer"
	"github.com/p3-lang/p3/runtime/logic"
)

// wordOf finds the word behind one of SCENE's predicates. The name of a relation ends in -rel.
func wordOf(predicate string) (word string, isRelation bool) {
	return strings.CutSuffix(importer.Key(predicate), "-rel")
}

// spellCall writes one of SCENE's predicates applied to variables. Those that start with kb- are not learned:
// each is a test of equality, or always true, or else the name of an entity.
func spellCall(predicate string, vars ...string) (string, error) {
	word, isRelation := wordOf(predicate)
	isEquality := word == "kb-equal" || word == "kb-ignore-equal"
	switch {
	case word == "kb-ignore" && len(vars) > 0, isEquality && len(vars) == 1:
		return "True", nil
	case isEquality && len(vars) == 2:
		return vars[0] + " == " + vars[1], nil
	case isRelation && len(vars) == 2:
		return fmt.Sprintf("relation[%s](%s, %s)", logic.Quote(word), vars[0], vars[1]), nil
	case isRelation || len(vars) != 1 || word == "":
		return "", fmt.Errorf("%q cannot take %d arguments", predicate, len(vars))
	}
	if name, ok := strings.CutPrefix(word, "kb-"); ok {
		return fmt.Sprintf("called(%s, %s)", vars[0], logic.Quote(strings.ReplaceAll(name, "_", " "))), nil
	}
	return fmt.Sprintf("category[%s](%s)", logic.Quote(word), vars[0]), nil
}

// translate turns a labelled form, (lambda $x BODY), into ours.
//
// A label puts each exists where its writer chose, and the lexicon puts it as far in as it can go. The two must
// agree for a parse to match its label. So the body is flattened into conjuncts, and its scopes are built anew.
func translate(source string, signature *logic.Signature) (string, error) {
	e, err := importer.ParseSExpr(source)
	if err != nil {
		return "", err
	}
	if e.Head() != "lambda" || len(e.Items) != 3 || e.Items[1].Atom == "" {
		return "", errors.New("expected (lambda $x ...)")
	}
	variable, body := e.Items[1].Atom, e.Items[2]
	var f flattener
	if err := f.add(body, map[string]string{variable: "x"}); err != nil {
		return "", err
	}
	form, err := signature.Parse("lambda x: " + scoped(f.conjuncts, []string{"x"}))
	if err != nil {
		return "", err
	}
	if _, err := signature.Check(form); err != nil {
		return "", err
	}
	return form.String(), nil
}

// conjunct is a call in our syntax, and the variables in it.
type conjunct struct {
	source string
	vars   []string
}

// unbound lists the conjunct's variables that are not among bound.
func (c conjunct) unbound(bound []string) []string {
	return slices.DeleteFunc(slices.Clone(c.vars), func(v string) bool { return slices.Contains(bound, v) })
}

// flattener drops the ands and exists from a form. It gives each variable a name of its own, so none can clash.
type flattener struct {
	conjuncts []conjunct
	variables int // how many have been named
}

// add collects the conjuncts of e. names has our name for each of the label's variables that is in scope.
func (f *flattener) add(e importer.SExpr, names map[string]string) error {
	switch e.Head() {
	case "":
		return errors.New("expected and, exists or a predicate")
	case "and":
		var errs []error
		for _, item := range e.Items[1:] {
			errs = append(errs, f.add(item, names))
		}
		return errors.Join(errs...)
	case "exists":
		return f.addExists(e, names)
	}
	return f.addCall(e, names)
}

// addExists takes (exists $y $z BODY), and also (exists ($y $z) BODY).
func (f *flattener) addExists(e importer.SExpr, outer map[string]string) error {
	last := len(e.Items) - 1
	binders, body := e.Items[min(1, last):last], e.Items[last]
	names := maps.Clone(outer)
	for _, binder := range binders {
		for _, variable := range append(binder.Items, binder) {
			f.variables++
			names[variable.Atom] = fmt.Sprint("y", f.variables)
		}
	}
	return f.add(body, names)
}

func (f *flattener) addCall(e importer.SExpr, names map[string]string) error {
	var vars []string
	for _, argument := range e.Items[1:] {
		if argument.Atom == "" || names[argument.Atom] == "" {
			return fmt.Errorf("an argument of %s is not a bound variable", e.Head())
		}
		vars = append(vars, names[argument.Atom])
	}
	source, err := spellCall(e.Head(), vars...)
	if err != nil {
		return err
	}
	f.conjuncts = append(f.conjuncts, conjunct{source: source, vars: vars})
	return nil
}

// scoped joins conjuncts. Those that unbound variables link go under an exists for the one nearest to what is bound.
func scoped(conjuncts []conjunct, bound []string) string {
	parts := []string{"True"}
	for len(conjuncts) > 0 {
		group, unbound, rest := linkedGroup(conjuncts, bound)
		conjuncts = rest
		if len(unbound) == 0 {
			parts = append(parts, group[0].source)
			continue
		}
		nearest := unbound[0]
		body := scoped(group, append(slices.Clone(bound), nearest))
		parts = append(parts, "exists(lambda "+nearest+": "+body+")")
	}
	return strings.Join(parts, " and ")
}

// linkedGroup takes out one conjunct, which has a bound variable if any has, and all that unbound variables link
// to it. It also lists those variables, nearest first.
func linkedGroup(conjuncts []conjunct, bound []string) (group []conjunct, unbound []string, rest []conjunct) {
	hasBound := func(c conjunct) bool { return len(c.unbound(bound)) < len(c.vars) }
	first := max(slices.IndexFunc(conjuncts, hasBound), 0)
	group = []conjunct{conjuncts[first]}
	unbound = conjuncts[first].unbound(bound)
	rest = slices.Concat(conjuncts[:first], conjuncts[first+1:])
	for i := 0; i < len(unbound); i++ { // unbound grows as the search goes
		var others []conjunct
		for _, c := range rest {
			if slices.Contains(c.vars, unbound[i]) {
				group = append(group, c)
				unbound = append(unbound, c.unbound(bound)...)
			} else {
				others = append(others, c)
			}
		}
		rest = others
	}
	return group, unbound, rest
}
