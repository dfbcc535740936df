package vm

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/world"
)

// Fact is a predicate instance with a value, as users name it. An entity is
// given by its id, or by its name if no other has it.
type Fact struct {
	Predicate string `json:"predicate"`
	// Word is set for a family of predicates.
	Word  string   `json:"word,omitempty"`
	Args  []string `json:"args"`
	Value string   `json:"value"`
}

// Call spells the instance without its value.
func (f Fact) Call() string {
	name := f.Predicate
	if f.Word != "" {
		name += "[" + logic.Quote(f.Word) + "]"
	}
	return name + "(" + strings.Join(f.Args, ", ") + ")"
}

// Resolve checks a fact that a user wrote, and spells it as Machine.Fact would.
func (f Fact) Resolve(env *world.Env) (Fact, error) {
	relation, err := f.relation(env.Schema)
	if err != nil {
		return f, err
	}
	f.Word = text.Key(f.Word)
	f.Args = slices.Clone(f.Args)
	for i, arg := range f.Args {
		if relation.Args[i].Type.Kind != logic.KindEntity || slices.Contains(env.IDs, arg) {
			continue
		}
		called := env.Called(arg)
		if len(called) != 1 {
			hint := text.Suggest(arg, env.IDs)
			return f, fmt.Errorf("%s: %d entities are called %q%s", f.Call(), len(called), arg, hint)
		}
		f.Args[i] = env.IDs[called[0]]
	}
	if relation.OneOf != nil {
		return f.resolveClass(env)
	}
	values := relation.Result.ValueNames()
	v := jsonin.Choose(f.Value, values)
	if v < 0 {
		return f, fmt.Errorf("%s cannot be %q; its values are %v", f.Call(), f.Value, values)
	}
	f.Value = values[v]
	return f, nil
}

// resolveClass checks the value of a pick-one predicate.
func (f Fact) resolveClass(env *world.Env) (Fact, error) {
	classes := append(env.Classes(env.Schema.Predicate(f.Predicate)), world.NoClass)
	f.Value = world.Class(f.Value)
	if !slices.Contains(classes, f.Value) {
		hint := text.Suggest(f.Value, classes)
		return f, fmt.Errorf("%s cannot be %q, which is no class in this environment%s", f.Call(), f.Value, hint)
	}
	return f, nil
}

// relation finds the fact's predicate, and checks that the fact has its shape.
func (f Fact) relation(schema *world.Schema) (*world.Relation, error) {
	var names []string
	for _, relation := range schema.Predicates {
		names = append(names, relation.Name)
	}
	i := slices.Index(names, f.Predicate)
	if i < 0 {
		return nil, fmt.Errorf("%q is not an uncertain predicate%s", f.Predicate, text.Suggest(f.Predicate, names))
	}
	relation := &schema.Predicates[i]
	if len(f.Args) != len(relation.Args) {
		return nil, fmt.Errorf("%s takes %d arguments, not %d", f.Predicate, len(relation.Args), len(f.Args))
	}
	if relation.Family != (f.Word != "") {
		const rule = "a family of predicates needs a word, as in name['word'], and no other takes one"
		return nil, fmt.Errorf("%s: %s", f.Call(), rule)
	}
	return relation, nil
}

// Fact names value v of an instance.
func (m *Machine) Fact(instance, v int) Fact {
	f := m.fact(m.keys.At(instance), v)
	if in := &m.Instances[instance]; in.Group != nil && in.Group.isOpen {
		f.Value = m.className(m.Meaning(in, v))
	}
	return f
}

func (m *Machine) fact(key []Word, v int) Fact {
	predicate, args := key[0], key[1:]
	if predicate == nameInstance {
		name := m.Text(args[0])
		return Fact{Predicate: logic.Named.Name, Args: []string{name}, Value: m.Env.IDs[m.Env.Called(name)[v]]}
	}
	relation := m.Theory.Schema.Predicates[predicate]
	f := Fact{Predicate: relation.Name}
	if relation.OneOf == nil {
		f.Value = relation.Result.ValueNames()[v]
	}
	if relation.Family {
		f.Word = m.Text(args[0])
		args = args[1:]
	}
	f.Args = m.Spell(relation.Args, args)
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

// Choice names the value at an index of Scores. A negative index is a plain choose's branch, counted down from -1.
func (m *Machine) Choice(index int) Fact {
	if index < 0 {
		return Fact{Predicate: logic.Choose.Name, Args: []string{}, Value: fmt.Sprint("item ", -index)}
	}
	instance := sort.Search(len(m.Instances), func(i int) bool {
		return int(m.Instances[i].First+m.Instances[i].Values) > index
	})
	return m.Fact(instance, index-int(m.Instances[instance].First))
}

// forcedValue spells the value that the policy forces on the instance with this key. The last such fact wins.
func (m *Machine) forcedValue(key []Word) (name string, ok bool) {
	if !m.isForced(key[0]) {
		return "", false
	}
	own := m.fact(key, 0)
	for _, f := range slices.Backward(m.Policy.Forced) {
		if f.Predicate == own.Predicate && f.Word == own.Word && slices.Equal(f.Args, own.Args) {
			return f.Value, true
		}
	}
	return "", false
}

// forced is the number of that value for a bool or an enum, or Open.
func (m *Machine) forced(key []Word) int32 {
	name, ok := m.forcedValue(key)
	if !ok {
		return Open
	}
	return int32(slices.Index(m.Theory.Schema.Predicates[key[0]].Result.ValueNames(), name))
}

// forcedOn is forced for an instance of any predicate.
func (m *Machine) forcedOn(in *Instance, key []Word) int32 {
	if name, ok := m.forcedValue(key); ok && in.Group.isOpen {
		return m.valueFor(in, m.class(name))
	}
	return m.forced(key)
}
