package logic

import "strings"

// Kind tells types apart.
type Kind uint8

// The kinds of type.
const (
	KindBool Kind = iota
	KindInt
	KindFloat
	KindString
	KindEntity
	KindVector
	KindEnum
	KindRecord
	KindList
	KindSet
	KindOptional
	KindFunc
	// KindParam is a generic function's type parameter.
	KindParam
	// KindUnknown is a type that inference has yet to find.
	KindUnknown
)

// Type is a type of the theory language. Enums and records are the same type if they have the same name.
// A type that has been through inference may be a solved unknown, so read its fields through [Type.Known].
type Type struct {
	Kind Kind
	// Name is empty for a list, set, optional, function or unknown.
	Name string
	// Functions are curried: Arg is the first argument, and Elem is the rest.
	// Elem is also the element of a list, set or optional.
	Arg, Elem *Type
	// Values are an enum's.
	Values []string
	// Fields are a record's.
	Fields []Field

	solution *Type // what Unify found for an unknown
}

// Field is a named part of a record or an environment.
type Field struct {
	Name string
	Type *Type
}

// The built-in types.
var (
	Bool   = &Type{Kind: KindBool, Name: "bool"}
	Int    = &Type{Kind: KindInt, Name: "int"}
	Float  = &Type{Kind: KindFloat, Name: "float"}
	String = &Type{Kind: KindString, Name: "string"}
	Entity = &Type{Kind: KindEntity, Name: "entity"}
	Vector = &Type{Kind: KindVector, Name: "vector"}
	Box    = Record("box",
		Field{Name: "left", Type: Float},
		Field{Name: "top", Type: Float},
		Field{Name: "right", Type: Float},
		Field{Name: "bottom", Type: Float},
	)
)

// Enum declares a type with the given values.
func Enum(name string, values ...string) *Type {
	return &Type{Kind: KindEnum, Name: name, Values: values}
}

// Record declares a type with the given fields.
func Record(name string, fields ...Field) *Type {
	return &Type{Kind: KindRecord, Name: name, Fields: fields}
}

// List is the type of sequences of elem.
func List(elem *Type) *Type { return &Type{Kind: KindList, Elem: elem} }

// Set is the type of sets of elem.
func Set(elem *Type) *Type { return &Type{Kind: KindSet, Elem: elem} }

// Optional is the type of an elem or None.
func Optional(elem *Type) *Type { return &Type{Kind: KindOptional, Elem: elem} }

// Param is a type parameter.
func Param(name string) *Type { return &Type{Kind: KindParam, Name: name} }

// Func is the type of a function from all but the last of types to the last.
func Func(types ...*Type) *Type {
	if len(types) == 1 {
		return types[0]
	}
	return &Type{Kind: KindFunc, Arg: types[0], Elem: Func(types[1:]...)}
}

// Is reports whether t has one of the kinds.
func (t *Type) Is(kinds ...Kind) bool {
	for _, kind := range kinds {
		if t.Known().Kind == kind {
			return true
		}
	}
	return false
}

// IsCollection reports whether t is a list or a set.
func (t *Type) IsCollection() bool { return t.Is(KindList, KindSet) }

// IsNumber reports whether t is int or float.
func (t *Type) IsNumber() bool { return t.Is(KindInt, KindFloat) }

// ValueNames spells the values of a bool or an enum, in their order. Any other type has an empty list.
func (t *Type) ValueNames() []string {
	if t.Kind != KindBool && t.Kind != KindEnum {
		return []string{}
	}
	if t.Kind == KindBool {
		return []string{"false", "true"}
	}
	return t.Values
}

// Split returns a function type's first n arguments and what is left.
func (t *Type) Split(n int) (args []*Type, result *Type) {
	t = t.Known()
	for len(args) < n && t.Kind == KindFunc {
		args = append(args, t.Arg)
		t = t.Elem.Known()
	}
	return args, t
}

// Param returns the type of a function's argument i, counted from 0, or nil if it takes no more than i.
func (t *Type) Param(i int) *Type {
	t = t.Known()
	for ; i > 0 && t.Kind == KindFunc; i-- {
		t = t.Elem.Known()
	}
	if t.Kind != KindFunc {
		return nil
	}
	return t.Arg
}

// Has reports whether t or a type within it satisfies test.
func (t *Type) Has(test func(*Type) bool) bool {
	t = t.Known()
	for _, field := range t.Fields {
		if field.Type.Has(test) {
			return true
		}
	}
	return test(t) || t.Arg != nil && t.Arg.Has(test) || t.Elem != nil && t.Elem.Has(test)
}

// Map rebuilds t from the leaves up through change. A record is a leaf.
func (t *Type) Map(change func(*Type) *Type) *Type {
	t = t.Known()
	if t.Elem != nil {
		arg, elem := t.Arg, t.Elem.Map(change)
		if arg != nil {
			arg = arg.Map(change)
		}
		if arg != t.Arg || elem != t.Elem {
			t = &Type{Kind: t.Kind, Arg: arg, Elem: elem}
		}
	}
	return change(t)
}

// Loose forgets the differences that conversions bridge: a collection becomes
// its membership test, and an int a float.
func (t *Type) Loose() *Type {
	return t.Map(func(t *Type) *Type {
		switch t.Kind {
		case KindList, KindSet:
			return Func(t.Elem, Bool)
		case KindOptional:
			return t.Elem
		case KindInt:
			return Float
		}
		return t
	})
}

// String spells t as a theory does.
func (t *Type) String() string {
	t = t.Known()
	switch t.Kind {
	case KindList:
		return "list[" + t.Elem.String() + "]"
	case KindSet:
		return "set[" + t.Elem.String() + "]"
	case KindOptional:
		return "optional[" + t.Elem.String() + "]"
	case KindFunc:
		var parts []string
		for ; t.Kind == KindFunc; t = t.Elem.Known() {
			parts = append(parts, t.Arg.String())
		}
		return "func[" + strings.Join(parts, ", ") + ", " + t.String() + "]"
	case KindUnknown:
		return "?"
	}
	return t.Name
}
