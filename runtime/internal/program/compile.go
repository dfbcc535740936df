package program

import (
	"slices"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// Gather says how a program's value is made.
type Gather uint8

// A form's outermost filter reports each value instead of keeping a list, so
// that executions with different partial results share their machine states.
const (
	// Returned is the machine's result.
	Returned Gather = iota
	// Collected is the set of the accepted values.
	Collected
	// Tallied is their number.
	Tallied
)

// Program is a compiled logical form. It suits any environment.
type Program struct {
	Form   *logic.Term
	Type   *logic.Type
	Gather Gather

	code     []instruction
	literals []string
}

// Compile checks a form and translates it for the stack machine. If eager, its
// connectives and quantifiers evaluate every operand that can make a choice.
func Compile(t *vm.Theory, form *logic.Term, eager bool) (*Program, error) {
	root, err := t.Signature.Check(form)
	if err != nil {
		return nil, err
	}
	c := compiler{Program: &Program{Form: form, Type: root.Type}, signature: t.Signature, eager: eager}
	switch {
	case root.Op == logic.OpFilter:
		c.Gather = Collected
		c.loop(root.Args[0], opReport, 0)
	case root.Op == logic.OpTerm && root.Term.Const == logic.Count && root.Args[0].Op == logic.OpFilter:
		c.Gather = Tallied
		c.loop(root.Args[0].Args[0], opReport, 0)
	case root.Op == logic.OpPresent:
		c.value(root.Args[0]) // a form may denote None, which is no answer
	default:
		c.value(root)
	}
	c.emit(opReturn, 0, 0, -1)
	return c.Program, nil
}

type compiler struct {
	*Program
	signature *logic.Signature
	eager     bool
	depth     int   // words on the stack
	scope     []int // each variable's place on it, outermost first
	loops     int
	memos     int
}

// emit adds an instruction that changes the stack's depth by effect.
func (c *compiler) emit(op opcode, n int, w Word, effect int) int {
	c.code = append(c.code, instruction{op, int32(n), w})
	c.depth += effect
	return len(c.code) - 1
}

func (c *compiler) push(w Word)   { c.emit(opPush, 0, w, 1) }
func (c *compiler) land(jump int) { c.code[jump].n = int32(len(c.code)) }
func (c *compiler) load(index int) {
	c.emit(opLoad, c.depth-c.scope[len(c.scope)-1-index], 0, 1)
}

func (c *compiler) text(s string) {
	c.literals = append(c.literals, s)
	c.emit(opText, len(c.literals)-1, 0, 1)
}

// suspend emits an instruction that takes n words and may stop the machine.
func (c *compiler) suspend(op opcode, n int, w Word) {
	c.emit(op, n, w, -n)
	c.emit(opResult, 0, 0, 1)
}

func (c *compiler) values(nodes []*logic.Typed) {
	for _, n := range nodes {
		c.value(n)
	}
}

// value remembers a certain term that a loop would otherwise run again for each item.
func (c *compiler) value(n *logic.Typed) {
	if c.loops == 0 || n.Op != logic.OpTerm || n.Term.Shape != logic.ShapeCall || len(n.Args) == 0 ||
		!c.repeats(n.Term) || c.effect(n)&(logic.Reads|logic.Chooses) != 0 {
		c.compute(n)
		return
	}
	free := n.Term.Free()
	c.push(Word(c.memos))
	c.memos++
	for _, index := range free {
		c.load(index)
	}
	c.emit(opSlot, 1+len(free), 0, -len(free))
	recall := c.emit(opRecall, 0, 0, 0)
	c.compute(n)
	c.emit(opRemember, 0, 0, -1)
	c.land(recall)
}

// repeats reports whether a term is closed, or has a search of its own and ignores some variable.
func (c *compiler) repeats(t *logic.Term) bool {
	return t.Closed() || slices.ContainsFunc(t.Args, func(arg *logic.Term) bool { return arg.Shape == logic.ShapeLambda }) && len(t.Free()) < len(c.scope)
}

// effect adds to a term's own effect what its variables can bring: the
// functions that they hold, and the domains that they range over.
func (c *compiler) effect(n *logic.Typed) logic.Effect {
	effect := n.Term.Effect
	if n.Term.Shape == logic.ShapeVar && n.Type.Has(func(t *logic.Type) bool { return t.Kind == logic.KindFunc }) {
		return logic.Reads | logic.Chooses | logic.Fails
	}
	if n.Type.Kind == logic.KindFunc && len(c.signature.Domains) > 0 {
		if domain := c.signature.Domains[n.Type.Arg.String()]; domain != nil {
			effect |= domain.Effect
		}
	}
	for _, arg := range n.Args {
		effect |= c.effect(arg)
	}
	return effect
}

var conversions = map[logic.Op]opcode{logic.OpToFloat: opToFloat, logic.OpToSet: opToSet, logic.OpPresent: opPresent}

func (c *compiler) compute(n *logic.Typed) {
	switch n.Op {
	case logic.OpTerm:
		c.term(n)
	case logic.OpFilter:
		c.loop(n.Args[0], opCollect, value.Empty)
		c.emit(opUnchain, 0, 0, 0)
	case logic.OpApply:
		c.values(n.Args)
		c.suspend(opApply, 2, 0)
	case logic.OpMember:
		c.values(n.Args)
		c.emit(opContains, 0, 0, -1)
	default:
		c.values(n.Args)
		c.emit(conversions[n.Op], 0, 0, 0)
	}
}

func (c *compiler) term(n *logic.Typed) {
	switch t := n.Term; t.Shape {
	case logic.ShapeVar:
		c.load(int(t.Index))
	case logic.ShapeLiteral:
		switch t.Literal {
		case logic.String:
			c.text(t.Text)
		case logic.Float:
			c.push(value.Float(t.Number))
		default:
			c.push(Word(t.Number))
		}
	case logic.ShapeList:
		c.values(n.Args)
		c.emit(opList, len(n.Args), 0, 1-len(n.Args))
	case logic.ShapeAnd, logic.ShapeOr:
		c.connective(n, value.Bool(t.Shape == logic.ShapeOr))
	case logic.ShapeLambda:
		c.lambda(n)
	default:
		c.call(n)
	}
}

// connective stops at the first operand equal to decisive, unless it must go on.
func (c *compiler) connective(n *logic.Typed, decisive Word) {
	c.value(n.Args[0])
	for _, operand := range n.Args[1:] {
		if c.eager && c.effect(operand) != 0 {
			c.value(operand)
			c.emit(opConnect, 0, decisive, -1)
		} else {
			skip := c.emit(opSkip, 0, decisive, -1)
			c.value(operand)
			c.land(skip)
		}
	}
}

func (c *compiler) lambda(n *logic.Typed) {
	if named := n.Term.Bare(); named != nil && unconverted(n) {
		first := c.word(named)
		c.push(Word(named.Const.Arity + first))
		c.emit(opClosure, first, Word(named.Const.Entry), -first)
		return
	}
	free := n.Term.Free()
	inner := slices.Repeat([]int{-1}, len(c.scope))
	for place, index := range free {
		c.load(index)
		inner[len(inner)-1-index] = place
	}
	skip := c.emit(opJump, 0, 0, 0)
	depth, scope := c.depth, c.scope
	c.depth, c.scope = 0, append(inner, len(free))
	entry := c.emit(opEnter, 0, 0, len(free)+1)
	c.value(n.Args[0])
	c.emit(opReturn, len(free)+1, 0, 0)
	c.depth, c.scope = depth, scope
	c.land(skip)
	c.push(Word(len(free) + 1))
	c.emit(opClosure, len(free), vm.StateForm-Word(entry), -len(free))
}

func unconverted(n *logic.Typed) bool {
	return n.Op == logic.OpTerm && !slices.ContainsFunc(n.Args, func(arg *logic.Typed) bool { return !unconverted(arg) })
}

// word pushes a family's word, and returns how many words it pushed.
func (c *compiler) word(t *logic.Term) int {
	if !t.Const.Family {
		return 0
	}
	c.text(t.Text)
	return 1
}

var operators = map[*logic.Const]opcode{
	logic.Not: opNot, logic.Equal: opEqual, logic.NotEqual: opNotEqual, logic.Less: opLess, logic.LessEqual: opLessEqual,
	logic.More: opMore, logic.MoreEqual: opMoreEqual, logic.Plus: opPlus, logic.Minus: opMinus, logic.Times: opTimes,
	logic.Divide: opDivide, logic.In: opIn, logic.Count: opLen, logic.Exists: opNotEmpty, logic.Entities: opEntities,
}

func (c *compiler) call(n *logic.Typed) {
	constant := n.Term.Const
	filtered := len(n.Args) == 1 && n.Args[0].Op == logic.OpFilter
	switch {
	case constant == logic.Forall:
		c.loop(n.Args[0], opDecide, value.True)
	case constant == logic.Exists && filtered:
		c.loop(n.Args[0].Args[0], opDecide, value.False)
	case constant == logic.Count && filtered:
		c.loop(n.Args[0].Args[0], opTally, 0)
	case constant == logic.Choose:
		c.values(n.Args)
		c.suspend(opChoose, 1, 0)
	case constant == logic.Named:
		c.values(n.Args)
		c.suspend(opNamed, 1, 0)
	case constant.Builtin:
		defer c.arguments(n, 0)()
		c.emit(operators[constant], 0, value.Bool(n.Type.Is(logic.KindFloat)), 1-len(n.Args))
	case constant.Entry == 0:
		c.push(Word(constant.Ordinal))
	default:
		first := c.word(n.Term)
		defer c.arguments(n, first)()
		c.suspend(opCall, first+len(n.Args), Word(constant.Entry))
	}
}

// arguments pushes a call's arguments, above some words that it has pushed already. A test of a missing
// value is false, so such an argument jumps past the call. The caller ends by calling land.
func (c *compiler) arguments(call *logic.Typed, pushed int) (land func()) {
	var jumps []int
	for i, arg := range call.Args {
		optional := arg.Unwrapped()
		if optional == nil || !call.Type.Is(logic.KindBool) {
			c.value(arg)
			continue
		}
		c.value(optional)
		jumps = append(jumps, c.emit(opMissing, 0, Word(pushed+i+1), 0))
		if arg.Op != logic.OpPresent {
			c.emit(conversions[arg.Op], 0, 0, 0)
		}
	}
	return func() {
		for _, jump := range jumps {
			c.land(jump)
		}
	}
}

// loop runs test over its argument's domain, folding the results into start.
// Within it the stack holds the domain, the next index, the result so far and the item.
func (c *compiler) loop(test *logic.Typed, fold opcode, start Word) {
	if domain := c.signature.Domains[test.Type.Arg.String()]; domain != nil {
		c.suspend(opCall, 0, Word(domain.Entry))
	} else if test.Type.Arg.Kind == logic.KindEntity {
		c.emit(opEntities, 0, 0, 1)
	} else {
		c.emit(opRange, len(test.Type.Arg.ValueNames()), 0, 1)
	}
	c.push(0)
	c.push(start)
	next := c.emit(opNext, 0, 0, 1)
	c.loops++
	if test.Op == logic.OpTerm && test.Term.Shape == logic.ShapeLambda {
		c.scope = append(c.scope, c.depth-1)
		c.value(test.Args[0])
		c.scope = c.scope[:len(c.scope)-1]
	} else {
		c.value(test)
		c.emit(opLoad, 2, 0, 1)
		c.suspend(opApply, 2, 0)
	}
	c.loops--
	if fold == opDecide && c.eager && c.effect(test) != 0 {
		fold = opDecideLate
	}
	c.emit(fold, next, start, -2)
	c.land(next)
	c.emit(opFinish, 0, 0, -2)
}
