package emit

import (
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// repr is how generated code holds a value.
type repr uint8

const (
	asWord repr = iota
	asBool
	asInt
	asFloat
)

func reprOf(t *logic.Type) repr {
	switch t.Known().Kind {
	case logic.KindBool:
		return asBool
	case logic.KindInt:
		return asInt
	case logic.KindFloat:
		return asFloat
	}
	return asWord
}

// Go's precedences, from the loosest.
const (
	precedenceOr = iota + 1
	precedenceAnd
	precedenceCompare
	precedenceAdd
	precedenceMultiply
	precedenceUnary
	precedencePrimary
)

var precedences = map[string]int{
	"||": precedenceOr, "&&": precedenceAnd, "+": precedenceAdd, "-": precedenceAdd, "*": precedenceMultiply,
	"==": precedenceCompare, "!=": precedenceCompare, "<": precedenceCompare, "<=": precedenceCompare,
	">": precedenceCompare, ">=": precedenceCompare,
}

// code is a Go expression.
type code struct {
	*jen.Statement
	repr       repr
	precedence int
	// constant is set if Go evaluates it while compiling, which it does by rules of its own.
	constant bool
}

// primary is an expression that never needs parentheses.
func primary(r repr, s *jen.Statement) code {
	return code{Statement: s, repr: r, precedence: precedencePrimary}
}

func constant(r repr, s *jen.Statement) code {
	c := primary(r, s)
	c.constant = true
	return c
}

// atLeast is c, in parentheses if it binds more loosely than precedence.
func (c code) atLeast(precedence int) *jen.Statement {
	if c.precedence < precedence {
		return jen.Parens(c.Statement)
	}
	return c.Clone()
}

func binary(r repr, left code, operator string, right code) code {
	precedence := precedences[operator]
	leftmost := precedence
	if precedence == precedenceCompare {
		leftmost++ // a == b == c is legal, and unreadable
	}
	return code{
		Statement:  left.atLeast(leftmost).Op(operator).Add(right.atLeast(precedence + 1)),
		repr:       r,
		precedence: precedence,
		constant:   left.constant && right.constant,
	}
}

// The functions of package value that make a word, and the methods that read one.
var converters = [...]string{asBool: "Bool", asInt: "Int", asFloat: "Float"}

// as converts c. The value stays the same, but a bool may become the number 1 or 0.
func (c code) as(r repr) code {
	switch {
	case c.repr == r:
		return c
	case r == asWord:
		return primary(r, rt("value."+converters[c.repr]).Call(c.Statement))
	case c.repr == asWord && !c.constant:
		return primary(r, c.atLeast(precedencePrimary).Dot(converters[r]).Call())
	case c.repr == asWord:
		return primary(r, word().Call(c.Statement).Dot(converters[r]).Call())
	case c.repr == asBool && r == asInt:
		return primary(r, rt("value.Bit").Call(c.Statement))
	case c.repr == asBool && r == asFloat:
		return primary(r, rt("value.Indicator").Call(c.Statement))
	}
	return c.as(asWord).as(r)
}

// unpack reads a word as a value of type t.
func unpack(w *jen.Statement, t *logic.Type) *jen.Statement {
	return primary(asWord, w).as(reprOf(t)).Statement
}

// pack makes a word of a value of type t.
func pack(v *jen.Statement, t *logic.Type) *jen.Statement {
	return primary(reprOf(t), v).as(asWord).Statement
}

// unpackAll reads the words of a slice, in order, as values of these types.
func unpackAll(slice *jen.Statement, types []*logic.Type) []jen.Code {
	values := make([]jen.Code, len(types))
	for i, t := range types {
		values[i] = unpack(item(slice, i), t)
	}
	return values
}

func typesOf(vars []*ir.Var) (types []*logic.Type) {
	for _, v := range vars {
		types = append(types, v.Type)
	}
	return types
}

// typeNames are the Go names for one of the theory's enums or records.
type typeNames struct {
	// public is the type that programs use, and description the variable that holds the logic.Type.
	public, description string
	// own is the type within the executor: an alias of word for an enum, or the struct of a record's fields.
	own string
	// values names an enum's constants.
	values []string
	// unpack is the method that gives a record's fields. It is named, and written, only if some code reads one.
	unpack string
}

func (e *Emitter) nameTypes() {
	e.types[logic.Box] = &typeNames{public: "Box"}
	for _, t := range e.Types {
		names := &typeNames{description: e.globals.private("type_" + t.Name), public: e.globals.public(t.Name)}
		if t.Kind == logic.KindEnum {
			names.own = e.globals.private(t.Name + "_value")
		}
		for _, v := range t.Values {
			names.values = append(names.values, e.globals.private(t.Name+"_"+v))
		}
		e.types[t] = names
	}
}

// ownType is the Go type in which the executor holds a value of type t.
func (e *Emitter) ownType(t *logic.Type) *jen.Statement {
	switch t = t.Known(); t.Kind {
	case logic.KindBool:
		return jen.Bool()
	case logic.KindInt:
		return jen.Int()
	case logic.KindFloat:
		return jen.Float64()
	case logic.KindEntity:
		return jen.Id("entity")
	case logic.KindEnum:
		return jen.Id(e.types[t].own)
	}
	return word()
}

// recordFields is the struct of a record's fields.
func (e *Emitter) recordFields(record *jen.Statement, t *logic.Type) *jen.Statement {
	names := e.types[t]
	if names.unpack == "" {
		names.own = e.globals.private(t.Name + "_fields")
		names.unpack = e.members.private("as_" + t.Name)
	}
	return m(names.unpack, record)
}

// ownFields declares a struct's fields in the executor's types, under these names.
func (e *Emitter) ownFields(fields []logic.Field, names []string) (declared []jen.Code) {
	for i, field := range fields {
		own := jen.Id(names[i]).Add(e.ownType(field.Type))
		if !field.Type.Is(logic.KindBool, logic.KindInt, logic.KindFloat, logic.KindEntity, logic.KindEnum) {
			own.Add(comment("%s", field.Type))
		}
		declared = append(declared, own)
	}
	return declared
}

// literal writes a word that the checker has worked out.
func (e *Emitter) literal(w value.Word, t *logic.Type) code {
	switch t = t.Known(); {
	case w == value.None:
		return constant(asWord, rt("value.None"))
	case w == value.Empty:
		return constant(asWord, rt("value.Empty"))
	case t.Kind == logic.KindBool:
		return constant(asBool, jen.Lit(w.Bool()))
	case t.Kind == logic.KindFloat:
		return constant(asFloat, jen.Lit(w.Float()))
	case t.Kind == logic.KindEnum:
		return constant(asWord, jen.Id(e.types[t].values[w]))
	}
	return constant(reprOf(t), jen.Id(strconv.FormatInt(int64(w), 10)))
}
