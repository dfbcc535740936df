package check

// This file finds what each entry of the words section names.

import (
	"slices"

	"go.starlark.net/syntax"

	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/runtime/importer"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/toolchain"
)

// entry is a declared word with what it names: a global, or else a value of enum.
type entry struct {
	load.Word
	global *global
	enum   *logic.Type
	// name and member are its lexeme's.
	name, member string
}

// isFaulty reports whether the signature has had an error, so that no shape can be told from it.
func (e entry) isFaulty() bool {
	return e.global != nil && hasKind(e.global.ownType(), logic.KindUnknown)
}

// resolveAll returns the entries whose names are sound.
func (v *vocabulary) resolveAll(words []load.Word) (entries []entry) {
	for _, w := range words {
		e := entry{Word: w}
		if !v.resolve(&e) {
			continue
		}
		key := [2]string{e.name, e.member}
		if earlier, repeated := v.entries[key]; repeated {
			v.diags.Errorf(w.Name.Pos, "%s has words already, on line %d", w.Name.Value, earlier.Pos.Line)
			continue
		}
		v.entries[key] = w.Name
		entries = append(entries, e)
	}
	return entries
}

// resolve fills in what e names, or gives an error.
func (v *vocabulary) resolve(e *entry) bool {
	expr, _ := logic.ParseExpression(e.Name.Value) // an error leaves no node
	switch n := expr.(type) {
	case *syntax.Ident:
		return v.resolveName(e, n.Name)
	case *syntax.DotExpr:
		return v.resolveValue(e, identName(n.X), n.Name.Name)
	case *syntax.IndexExpr:
		if word, ok := n.Y.(*syntax.Literal); ok && word.Token == syntax.STRING {
			return v.resolveMember(e, identName(n.X), word.Value.(string))
		}
	}
	v.diags.Errorf(e.Name.Pos, "words are listed under a name, TYPE.VALUE or FAMILY['word'], not %q", e.Name.Value)
	return false
}

func (v *vocabulary) resolveName(e *entry, name string) bool {
	e.name = name
	e.global = v.globals[name]
	enums := v.enumsWith[name]
	field := fieldIndex(v.schema.Entity, name)
	switch {
	case e.global != nil || field >= 0 && len(e.Keys) == 0:
		return true
	case len(enums) == 1:
		return v.resolveValue(e, enums[0].Name, name)
	case len(enums) > 1:
		v.diags.Errorf(e.Name.Pos, "%q is a value of several types; write %s.%s", name, enums[0].Name, name)
	case field >= 0 && slices.Contains(reserved, name):
		v.diags.Errorf(e.Name.Pos, "%q is built in; give these words to a function that reads the field", name)
	case field >= 0:
		v.diags.Errorf(e.Name.Pos,
			"the field %q is a %s, which can have no words; give them to a function that reads it",
			name, v.schema.Entity[field].Type)
	case v.types[name] != nil:
		v.diags.Errorf(e.Name.Pos,
			"the type %q can have no words; give them to its values, or to a function or field that has one", name)
	default:
		known := append(v.globalNames(), fieldNames(v.schema.Entity)...)
		v.diags.Errorf(e.Name.Pos, "unknown name %q%s", name, toolchain.Suggest(name, known))
	}
	return false
}

func (v *vocabulary) resolveValue(e *entry, enum, value string) bool {
	t := v.types[enum]
	if t == nil || t.Kind != logic.KindEnum {
		var enums []string
		for _, declared := range v.Types {
			enums = append(enums, declared.Name)
		}
		v.diags.Errorf(e.Name.Pos, "%q is not an enum%s", enum, toolchain.Suggest(enum, enums))
		return false
	}
	if !slices.Contains(t.Values, value) {
		v.diags.Errorf(e.Name.Pos, "%s has no value %q%s", t, value, toolchain.Suggest(value, t.Values))
		return false
	}
	v.usedTypes[enum] = true
	e.enum = t
	e.name = enum + "." + value
	return true
}

func (v *vocabulary) resolveMember(e *entry, family, word string) bool {
	e.name = family
	e.member = importer.Key(word)
	e.global = v.lookUpFunction(load.Text{Value: family, Pos: e.Name.Pos})
	switch {
	case e.global == nil:
	case !e.global.family:
		v.diags.Errorf(e.Name.Pos, "%q is not a family of predicates, so it takes no word in brackets", family)
	case e.member == "":
		v.diags.Errorf(e.Name.Pos, "a member of a family needs a word, as in %s['word']", family)
	default:
		return true
	}
	return false
}
