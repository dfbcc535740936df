package scene

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/data"
	"github.com/p3-lang/p3/runtime/importer"
	"github.com/p3-lang/p3/runtime/logic"
)

// test spells a predicate of SCENE's applied to variables.
func test(predicate string, vars ...string) (string, error) {
	word, isRelation := strings.CutSuffix(importer.Key(predicate), "-rel")
	switch {
	case word == "kb-ignore" && len(vars) > 0, isEquality(word) && len(vars) == 1:
		return "True", nil
	case isEquality(word) && len(vars) == 2:
		return vars[0] + " == " + vars[1], nil
	case isRelation && len(vars) == 2:
		return fmt.Sprintf("relation[%s](%s, %s)", logic.Quote(word), vars[0], vars[1]), nil
	case isRelation || len(vars) != 1 || word == "":
		return "", fmt.Errorf("%q cannot take %d arguments", predicate, len(vars))
	case strings.HasPrefix(word, "kb-"):
		return fmt.Sprintf("called(%s, %s)", vars[0], logic.Quote(strings.ReplaceAll(word[3:], "_", " "))), nil
	}
	return fmt.Sprintf("category[%s](%s)", logic.Quote(word), vars[0]), nil
}

func isEquality(predicate string) bool {
	return predicate == "kb-equal" || predicate == "kb-ignore-equal"
}

func readLexicon(path string, signature *logic.Signature, draft *data.Draft) error {
	seen := map[string]bool{}
	return importer.EachTextLine(path, func(line importer.Line) error {
		fields := split(line.Text, ",")
		n := len(fields)
		if n < 3 || fields[n-1] == "" {
			return line.Errorf("expected words,category,predicate slots")
		}
		words, category := strings.Join(importer.Tokens(strings.Join(fields[:n-2], ",")), " "), strings.ToUpper(fields[n-2])
		source, err := meaning(arguments(category), strings.Fields(fields[n-1]))
		if err != nil {
			return line.Errorf("%w", err)
		}
		form, err := signature.Parse(source)
		if err != nil {
			return line.Errorf("%w", err)
		}
		if entry := fmt.Sprintf("%s := %s : %s", words, category, form); words == "" {
			draft.Notef("%s: left out an entry for punctuation, which the parser never sees", line.Place())
		} else if !seen[entry] {
			seen[entry], draft.Lexicon = true, append(draft.Lexicon, entry)
		}
		return nil
	})
}

// arguments counts the arguments that a category takes.
func arguments(category string) int {
	depth := 0
	for i := len(category) - 1; i > 0; i-- {
		if depth += strings.Count(")", category[i:i+1]) - strings.Count("(", category[i:i+1]); depth == 0 && strings.Contains(`/\`, category[i:i+1]) {
			return 1 + arguments(category[:i])
		}
	}
	if inner, wrapped := strings.CutPrefix(category, "("); wrapped {
		return arguments(strings.TrimSuffix(inner, ")"))
	}
	return 0
}

// meaning spells an entry's form. Every constituent is a set, and f and g are the arguments in the order taken.
func meaning(arguments int, parts []string) (string, error) {
	slots := len(parts)
	for slots > 1 && (parts[slots-1] == "0" || parts[slots-1] == "1") {
		slots--
	}
	predicate, pattern := strings.Join(parts[:slots], " "), strings.Join(parts[slots:], " ")
	if arguments > 2 {
		return "", errors.New("a category takes at most two arguments")
	}
	header := "lambda " + [...]string{"x", "f, x", "f, g, x"}[arguments] + ": "
	if !strings.HasSuffix(importer.Key(predicate), "-rel") {
		own, err := test(predicate, "x")
		return header + own + [...]string{"", " and f(x)", " and f(x) and g(x)"}[arguments], err
	}
	forward, _ := test(predicate, "x", "y") // a relation takes two
	backward, _ := test(predicate, "y", "x")
	switch fmt.Sprint(arguments, ": ", pattern) {
	case "1: 0 1":
		return header + "exists(lambda y: f(y) and " + forward + ")", nil
	case "1: 1 0":
		return header + "exists(lambda y: f(y) and " + backward + ")", nil
	case "2: 0 0 1":
		return header + "g(x) and exists(lambda y: f(y) and " + forward + ")", nil
	case "2: 0 1 0":
		return header + "f(x) and exists(lambda y: g(y) and " + forward + ")", nil
	}
	return "", fmt.Errorf("the slots %q do not fit a relation whose category takes %d arguments", pattern, arguments)
}

// translate turns a labelled form into ours. Each exists moves inward as far as it can, where the lexicon puts it.
func translate(source string, signature *logic.Signature) (string, error) {
	e, err := importer.ParseSExpr(source)
	if err != nil {
		return "", err
	}
	if e.Head() != "lambda" || len(e.Items) != 3 || e.Items[1].Atom == "" {
		return "", errors.New("expected (lambda $x ...)")
	}
	var f flattener
	if err := f.add(e.Items[2], map[string]string{e.Items[1].Atom: "x"}); err != nil {
		return "", err
	}
	form, err := signature.Parse("lambda x: " + scoped(f.conjuncts, []string{"x"}))
	if err == nil {
		_, err = signature.Check(form)
	}
	if err != nil {
		return "", err
	}
	return form.String(), nil
}

type conjunct struct {
	source string
	vars   []string
}

type flattener struct {
	conjuncts []conjunct
	bound     int
}

func (f *flattener) add(e importer.SExpr, names map[string]string) error {
	switch last := len(e.Items) - 1; e.Head() {
	case "and":
		var errs []error
		for _, item := range e.Items[1:] {
			errs = append(errs, f.add(item, names))
		}
		return errors.Join(errs...)
	case "exists":
		inner := maps.Clone(names)
		for _, item := range e.Items[min(1, last):last] {
			for _, v := range append(item.Items, item) {
				f.bound++
				inner[v.Atom] = fmt.Sprint("y", f.bound)
			}
		}
		return f.add(e.Items[last], inner)
	case "":
		return errors.New("expected and, exists or a predicate")
	}
	var c conjunct
	for _, v := range e.Items[1:] {
		if c.vars = append(c.vars, names[v.Atom]); v.Atom == "" || names[v.Atom] == "" {
			return fmt.Errorf("an argument of %s is not a bound variable", e.Head())
		}
	}
	var err error
	c.source, err = test(e.Head(), c.vars...)
	f.conjuncts = append(f.conjuncts, c)
	return err
}

// scoped joins conjuncts. Those that unbound variables link go under an exists for the one nearest to what is bound.
func scoped(conjuncts []conjunct, bound []string) string {
	free := func(c conjunct) []string {
		return slices.DeleteFunc(slices.Clone(c.vars), func(v string) bool { return slices.Contains(bound, v) })
	}
	parts := []string{"True"}
	for len(conjuncts) > 0 {
		first := max(slices.IndexFunc(conjuncts, func(c conjunct) bool { return len(free(c)) < len(c.vars) }), 0)
		group, linked := []conjunct{conjuncts[first]}, free(conjuncts[first])
		conjuncts = slices.Delete(slices.Clone(conjuncts), first, first+1)
		for i := 0; i < len(linked); i++ {
			conjuncts = slices.DeleteFunc(conjuncts, func(c conjunct) bool {
				joins := slices.Contains(c.vars, linked[i])
				if joins {
					group, linked = append(group, c), append(linked, free(c)...)
				}
				return joins
			})
		}
		if len(linked) == 0 {
			parts = append(parts, group[0].source)
		} else {
			parts = append(parts, "exists(lambda "+linked[0]+": "+scoped(group, append(slices.Clone(bound), linked[0]))+")")
		}
	}
	return strings.Join(parts, " and ")
}
