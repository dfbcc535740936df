package vm

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// Describe turns a word of type t into a value that outlives the machine.
func (m *Machine) Describe(w Word, t *logic.Type) value.Datum {
	if w == value.None {
		return value.Datum{}
	}
	switch t.Kind {
	case logic.KindOptional:
		return m.Describe(w, t.Elem)
	case logic.KindBool:
		return value.Datum{Sort: value.SortBool, Number: float64(w)}
	case logic.KindInt, logic.KindVector:
		return value.Datum{Sort: value.SortNumber, Number: float64(w)}
	case logic.KindFloat:
		return value.Datum{Sort: value.SortNumber, Number: w.Float()}
	case logic.KindString:
		return value.Datum{Sort: value.SortString, Text: m.Text(w)}
	case logic.KindEntity:
		return value.Datum{
			Sort: value.SortEntity, Number: float64(w),
			Text: m.Env.Name(int(w)), ID: m.Env.IDs[w], Namesake: m.Env.HasNamesake(int(w)),
		}
	case logic.KindEnum:
		return value.Datum{Sort: value.SortSymbol, Text: t.Values[w]}
	case logic.KindFunc:
		return value.Datum{Sort: value.SortSymbol, Text: m.functionName(m.Items(w))}
	}
	d := value.Datum{Sort: value.SortList, Items: make([]value.Datum, m.Len(w))}
	switch t.Kind {
	case logic.KindSet:
		d.Sort = value.SortSet
	case logic.KindRecord:
		d.Sort = value.SortRecord
	}
	for i, item := range m.Items(w) {
		if t.Kind == logic.KindRecord {
			d.Items[i], d.Fields = m.Describe(item, t.Fields[i].Type), append(d.Fields, t.Fields[i].Name)
		} else {
			d.Items[i] = m.Describe(item, t.Elem)
		}
	}
	return d
}

// Weigh counts the items in a value of type t, however deep. It stops once it is past most, because
// a value whose parts are shared can be far larger than the memory that holds it.
func (m *Machine) Weigh(w Word, t *logic.Type, most int) (items int) {
	if t.Kind == logic.KindOptional {
		t = t.Elem
	}
	if w == value.None || !t.Is(logic.KindList, logic.KindSet, logic.KindRecord) {
		return 1
	}
	for i, item := range m.Items(w) {
		part := t.Elem
		if t.Kind == logic.KindRecord {
			part = t.Fields[i].Type
		}
		if items += m.Weigh(item, part, most-items); items > most {
			break
		}
	}
	return items + 1
}

func (m *Machine) functionName(closure []Word) string {
	for _, c := range m.Theory.Signature.Consts {
		if Word(c.Entry) == closure[0] && c.Family && len(closure) == 3 {
			return m.Text(closure[2])
		} else if Word(c.Entry) == closure[0] {
			return c.Name
		}
	}
	return "lambda"
}

// Fact is a predicate instance with a value, as users name it. An entity is
// given by its id, or by its name if no other has it.
type Fact struct {
	Predicate string   `json:"predicate"`
	Word      string   `json:"word,omitempty"`
	Args      []string `json:"args"`
	Value     string   `json:"value"`
}

// Call spells the instance without its value.
func (f Fact) Call() string {
	name := f.Predicate
	if f.Word != "" {
		name += "[" + logic.Quote(f.Word) + "]"
	}
	return name + "(" + strings.Join(f.Args, ", ") + ")"
}

// Fact names value v of an instance.
func (m *Machine) Fact(instance, v int) Fact { return m.fact(m.table.At(instance), v) }

func (m *Machine) fact(key []Word, v int) Fact {
	if key[0] == nameInstance {
		name := m.Text(key[1])
		return Fact{Predicate: logic.Named.Name, Args: []string{name}, Value: m.Env.IDs[m.Env.Called(name)[v]]}
	}
	relation := m.Theory.Schema.Predicates[key[0]]
	f := Fact{Predicate: relation.Name, Value: relation.Result.ValueNames()[v]}
	if key = key[1:]; relation.Family {
		f.Word, key = m.Text(key[0]), key[1:]
	}
	f.Args = m.Spell(relation.Args, key)
	return f
}

// Spell writes arguments as a Fact has them.
func (m *Machine) Spell(params []logic.Field, args []Word) []string {
	spelled := make([]string, len(params))
	for i, param := range params {
		if param.Type.Kind == logic.KindEntity {
			spelled[i] = m.Env.IDs[args[i]]
		} else {
			spelled[i] = m.Describe(args[i], param.Type).Plain()
		}
	}
	return spelled
}

// Resolve checks a fact that a user wrote, and spells it as Machine.Fact would.
func (f Fact) Resolve(env *world.Env) (Fact, error) {
	var names []string
	for _, relation := range env.Schema.Predicates {
		names = append(names, relation.Name)
	}
	i := slices.Index(names, f.Predicate)
	if i < 0 {
		return f, fmt.Errorf("%q is not an uncertain predicate%s", f.Predicate, text.Suggest(f.Predicate, names))
	}
	relation := env.Schema.Predicates[i]
	if len(f.Args) != len(relation.Args) {
		return f, fmt.Errorf("%s takes %d arguments, not %d", f.Predicate, len(relation.Args), len(f.Args))
	}
	if relation.Family != (f.Word != "") {
		return f, fmt.Errorf("%s: a family of predicates needs a word, as in name['word'], and no other takes one", f.Call())
	}
	f.Word, f.Args = text.Key(f.Word), slices.Clone(f.Args)
	for j, arg := range relation.Args {
		if arg.Type.Kind != logic.KindEntity || slices.Contains(env.IDs, f.Args[j]) {
			continue
		}
		called := env.Called(f.Args[j])
		if len(called) != 1 {
			return f, fmt.Errorf("%s: %d entities are called %q%s", f.Call(), len(called), f.Args[j], text.Suggest(f.Args[j], env.IDs))
		}
		f.Args[j] = env.IDs[called[0]]
	}
	values := relation.Result.ValueNames()
	v := jsonin.Choose(f.Value, values)
	if v < 0 {
		return f, fmt.Errorf("%s cannot be %q; its values are %v", f.Call(), f.Value, values)
	}
	f.Value = values[v]
	return f, nil
}

func (m *Machine) forced(key []Word) int32 {
	if !m.isForced(key[0]) {
		return Open
	}
	own := m.fact(key, 0)
	for _, f := range slices.Backward(m.Policy.Forced) {
		if f.Predicate == own.Predicate && f.Word == own.Word && slices.Equal(f.Args, own.Args) {
			return int32(slices.Index(m.Theory.Schema.Predicates[key[0]].Result.ValueNames(), f.Value))
		}
	}
	return Open
}

// Choice names the value at an index of Scores. A negative index is a plain choose's branch, counted down from -1.
func (m *Machine) Choice(index int) Fact {
	if index < 0 {
		return Fact{Predicate: logic.Choose.Name, Args: []string{}, Value: fmt.Sprint("item ", -index)}
	}
	instance := sort.Search(len(m.Instances), func(i int) bool { return int(m.Instances[i].First+m.Instances[i].Values) > index })
	return m.Fact(instance, index-int(m.Instances[instance].First))
}
