package logic

import (
	"maps"
	"slices"
)

// Effect says what evaluating a constant can do besides returning a value.
type Effect uint8

// The effects.
const (
	// Reads is set if it can read an uncertain predicate or another remembered choice.
	Reads Effect = 1 << iota
	// Chooses is set if it can make a new choice each time it is evaluated.
	Chooses
	// Fails is set if it can end the execution with no value.
	Fails
)

// Const is a name that logical forms may use.
type Const struct {
	Name string
	Type *Type
	// Arity is the number of parameters that it declares. Its result may take more.
	Arity  int
	Effect Effect
	// Family marks a predicate that is indexed by a word, as in name['word'].
	Family bool
	// Entry is where the machine starts to evaluate it. An enum value has none,
	// and is Ordinal.
	Entry, Ordinal int
	// Helper keeps it out of the forms that lexicon learning proposes.
	Helper bool
	// Identity says that it only marks its one argument, and returns that.
	Identity bool
	// Builtin is set if it is the language's, and not a theory's.
	Builtin bool
}

// Signature is what a theory offers to logical forms.
type Signature struct {
	// Consts are the theory's own.
	Consts []*Const
	// Domains maps a type's spelling to the function that lists its values.
	Domains map[string]*Const
	byName  map[string]*Const
}

// builtin declares a constant by the types of its parameters and then of its result.
func builtin(name string, effect Effect, types ...*Type) *Const {
	return &Const{Name: name, Type: Func(types...), Arity: len(types) - 1, Effect: effect, Builtin: true}
}

// anyT is the type parameter of the generic built-ins.
var anyT = Param("T")

// The built-in constants.
var (
	Not       = builtin("not", 0, Bool, Bool)
	Equal     = builtin("==", 0, anyT, anyT, Bool)
	NotEqual  = builtin("!=", 0, anyT, anyT, Bool)
	Less      = builtin("<", 0, Float, Float, Bool)
	LessEqual = builtin("<=", 0, Float, Float, Bool)
	More      = builtin(">", 0, Float, Float, Bool)
	MoreEqual = builtin(">=", 0, Float, Float, Bool)
	Plus      = builtin("+", 0, Float, Float, Float)
	Minus     = builtin("-", 0, Float, Float, Float)
	Times     = builtin("*", 0, Float, Float, Float)
	Divide    = builtin("/", 0, Float, Float, Float)
	In        = builtin("in", 0, anyT, List(anyT), Bool)
	Exists    = builtin("exists", 0, Set(anyT), Bool)
	Forall    = builtin("forall", 0, Func(anyT, Bool), Bool)
	Count     = builtin("count", 0, List(anyT), Int)
	Choose    = builtin("choose", Chooses|Fails, List(anyT), anyT)
	Named     = builtin("entity", Reads|Fails, String, Entity)
	Entities  = builtin("entities", 0, Set(Entity))
)

// NewSignature adds the built-in constants to a theory's own.
func NewSignature(consts []*Const, domains map[string]*Const) *Signature {
	s := &Signature{Consts: consts, Domains: domains, byName: map[string]*Const{}}
	for _, c := range append([]*Const{Exists, Forall, Count, Choose, Named, Entities}, consts...) {
		s.byName[c.Name] = c
	}
	// An enum value also goes by its full name, TYPE.VALUE.
	for _, c := range consts {
		if c.Entry == 0 {
			s.byName[c.Type.Name+"."+c.Type.Values[c.Ordinal]] = c
		}
	}
	return s
}

// Lookup returns the constant with this name, or nil.
func (s *Signature) Lookup(name string) *Const { return s.byName[name] }

// Names lists every name that a form may use.
func (s *Signature) Names() []string { return slices.Sorted(maps.Keys(s.byName)) }

// Enumerable reports whether a form can range over t.
func (s *Signature) Enumerable(t *Type) bool {
	_, declared := s.Domains[t.String()]
	return declared || t.Is(KindEntity, KindBool, KindEnum)
}
