package program

import (
	"fmt"
	"slices"
	"sync"

	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// Compile checks a form and translates it. If eager, its connectives and quantifiers evaluate every
// operand that can make a choice. An execution fails unless all of the evidence holds in it.
func Compile(theory *vm.Theory, form *logic.Term, eager bool, evidence ...*logic.Term) (*Program, error) {
	p, err := compile(compiler{theory: theory, eager: eager}, form, evidence)
	if err != nil {
		return nil, err
	}
	p.InParts = sync.OnceValue(func() *Program {
		parted, _ := compile(compiler{theory: theory, eager: eager, inParts: true}, form, evidence) // as checked above
		return parted
	})
	return p, nil
}

func compile(c compiler, form *logic.Term, evidence []*logic.Term) (*Program, error) {
	root, err := c.theory.Signature.Check(form)
	if err != nil {
		return nil, err
	}
	c.Program = &Program{Form: form, Type: root.Type, Evidence: evidence}
	for _, test := range evidence {
		if err := c.observe(test); err != nil {
			return nil, fmt.Errorf("the evidence %s: %w", test, err)
		}
	}
	if marksFilter(root) { // a set is far cheaper to gather than to return
		root = root.Args[0]
	}
	switch {
	case root.Op == logic.OpFilter:
		c.Gather = Collected
		c.loop(root.Args[0], opReport, 0)
	case root.Op == logic.OpTerm && root.Term.Const == logic.Count && root.Args[0].Op == logic.OpFilter:
		c.Gather = Tallied
		c.loop(root.Args[0].Args[0], opReport, 0)
	default:
		c.value(root)
	}
	c.emit(opReturn, 0, 0, -1)
	return c.Program, nil
}

func marksFilter(n *logic.Typed) bool {
	isMark := n.Op == logic.OpTerm && n.Term.Const != nil && n.Term.Const.Identity
	return isMark && len(n.Args) == 1 && n.Args[0].Op == logic.OpFilter
}

// compiler follows the depth of the stack, so that a variable is a fixed distance from its top.
type compiler struct {
	*Program
	theory *vm.Theory
	eager  bool
	depth  int   // words on the stack
	scope  []int // each variable's place on it, outermost first
	loops  int   // loops around the present term
	memos  int   // terms that are remembered
	// observing is set within evidence, where a missing value is not the form's answer.
	observing bool

	inParts bool
	around  []vm.Loop // the loops around the present term, within its function, with their counters' depths
	count   int       // as resume.count
}

// observe fails the executions in which a test does not hold.
func (c *compiler) observe(test *logic.Term) error {
	typed, err := c.theory.Signature.Check(test)
	if err != nil {
		return err
	}
	mayBeBool := typed.Type.Is(logic.KindOptional) && typed.Type.Elem.Is(logic.KindBool)
	if !typed.Type.Is(logic.KindBool) && !mayBeBool {
		return fmt.Errorf("it must be true or false, but its type is %s", typed.Type)
	}
	c.observing = true
	c.value(typed)
	c.observing = false
	c.emit(opObserve, 0, 0, -1)
	return nil
}

// emit adds an instruction that changes the stack's depth by growth, and returns its place.
func (c *compiler) emit(op opcode, n int, w Word, growth int) int {
	c.code = append(c.code, instruction{op: op, n: int32(n), w: w})
	c.depth += growth
	return len(c.code) - 1
}

func (c *compiler) push(w Word) { c.emit(opPush, 0, w, 1) }

// land makes a jump go to the next instruction.
func (c *compiler) land(jump int) { c.code[jump].n = int32(len(c.code)) }

// load pushes the variable with this de Bruijn index.
func (c *compiler) load(index int) {
	place := c.scope[len(c.scope)-1-index]
	c.emit(opLoad, c.depth-place, 0, 1)
}

func (c *compiler) text(s string) {
	c.literals = append(c.literals, s)
	c.emit(opText, len(c.literals)-1, 0, 1)
}

// suspend emits an instruction that takes n words and may stop the machine.
func (c *compiler) suspend(op opcode, n int, w Word) {
	c.emit(op, n, w, -n)
	c.noteLoops(len(c.code))
	c.emit(opResult, 0, 0, 1)
}

// operator applies one of the theory's operators to the top n words.
func (c *compiler) operator(name string, n int) {
	c.emit(opOperator, n, c.theory.Operators[name], 1-n)
}

func (c *compiler) values(nodes []*logic.Typed) {
	for _, n := range nodes {
		c.value(n)
	}
}

// value pushes the value of n.
func (c *compiler) value(n *logic.Typed) {
	switch {
	case c.worthRemembering(n):
		c.remembered(n)
	case c.inParts && c.worthParting(n):
		c.part(n)
	default:
		c.compute(n)
	}
}

// conversions names the operator behind each conversion.
var conversions = map[logic.Op]string{logic.OpToFloat: "to float", logic.OpToSet: "to set"}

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
		c.operator("contains", 2)
	case logic.OpPresent:
		c.values(n.Args)
		if c.outermost() {
			c.abandonIfMissing()
		} else {
			c.emit(opRequire, 0, 0, 0) // any parse may meet a missing value, so it is no fault of the theory's
		}
	default:
		c.values(n.Args)
		c.operator(conversions[n.Op], 1)
	}
}

// outermost reports whether the present term is in no lambda or loop. The whole answer then rests on its value.
func (c *compiler) outermost() bool { return len(c.scope) == 0 && c.loops == 0 && !c.observing }

// abandonIfMissing makes the form denote None, which is no answer, if the top word is None.
func (c *compiler) abandonIfMissing() { c.emit(opAbandon, c.depth, 0, 0) }

func (c *compiler) term(n *logic.Typed) {
	switch t := n.Term; t.Shape {
	case logic.ShapeVar:
		c.load(int(t.Index))
	case logic.ShapeLiteral:
		c.literal(t)
	case logic.ShapeList:
		c.values(n.Args)
		c.emit(opList, len(n.Args), 0, 1-len(n.Args))
	case logic.ShapeAnd:
		c.connective(n, value.False)
	case logic.ShapeOr:
		c.connective(n, value.True)
	case logic.ShapeLambda:
		c.lambda(n)
	default:
		c.call(n)
	}
}

func (c *compiler) literal(t *logic.Term) {
	switch t.Literal {
	case logic.String:
		c.text(t.Text)
	case logic.Float:
		c.push(value.Float(t.Number))
	default:
		c.push(Word(t.Number))
	}
}

// connective stops at the first operand equal to decisive, unless it must go on.
func (c *compiler) connective(n *logic.Typed, decisive Word) {
	c.value(n.Args[0])
	for _, operand := range n.Args[1:] {
		if c.eager && c.effect(operand) != 0 {
			c.value(operand)
			c.emit(opConnect, 0, decisive, -1)
			continue
		}
		skip := c.emit(opSkip, 0, decisive, -1)
		c.value(operand)
		c.land(skip)
	}
}

// lambda pushes a function value. Its code lies in place, and it holds copies of its free variables.
func (c *compiler) lambda(n *logic.Typed) {
	named := n.Term.Bare()
	if named != nil && unconverted(n) {
		held := c.familyWord(named)
		c.push(Word(named.Const.Arity + held))
		c.emit(opClosure, held, Word(named.Const.Entry), -held)
		return
	}
	free := n.Term.Free()
	entry := c.function(free, 1, func() { c.value(n.Args[0]) })
	c.push(Word(len(free) + 1))
	c.emit(opClosure, len(free), entry, -len(free))
}

// function pushes some variables, and returns the entry of code that takes them and then binds more of its own.
func (c *compiler) function(free []int, bound int, body func()) Word {
	const unreachable = -1
	inner := slices.Repeat([]int{unreachable}, len(c.scope))
	for place, index := range free {
		c.load(index)
		inner[len(inner)-1-index] = place
	}
	for i := range bound {
		inner = append(inner, len(free)+i)
	}
	arity := len(free) + bound
	skip := c.emit(opJump, 0, 0, 0)
	outer := *c
	c.depth, c.scope, c.around, c.count = 0, inner, nil, 0
	entry := c.emit(opEnter, 0, 0, arity)
	body()
	c.emit(opReturn, arity, 0, 0)
	c.depth, c.scope, c.around, c.count = outer.depth, outer.scope, outer.around, outer.count
	c.land(skip)
	return stateAt(entry)
}

// unconverted reports whether nothing within n needs a conversion.
func unconverted(n *logic.Typed) bool {
	for _, arg := range n.Args {
		if !unconverted(arg) {
			return false
		}
	}
	return n.Op == logic.OpTerm
}

// familyWord pushes a family's word, and returns how many words it pushed.
func (c *compiler) familyWord(t *logic.Term) int {
	if !t.Const.Family {
		return 0
	}
	c.text(t.Text)
	return 1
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
	case constant == logic.Entities:
		c.emit(opEntities, 0, 0, 1)
	case constant.Builtin:
		c.withArguments(n, n.Args, 0, func() { c.operator(operatorName(n), len(n.Args)) })
	case constant.Entry == 0:
		c.push(Word(constant.Ordinal)) // an enum's value
	case c.inParts && c.worthFusing(n):
		c.fused(n)
	default:
		held := c.familyWord(n.Term)
		c.withArguments(n, n.Args, held, func() { c.suspend(opCall, held+len(n.Args), Word(constant.Entry)) })
	}
}

// operatorName is that of a built-in call. An operator on numbers comes in one kind for ints and one for floats.
func operatorName(call *logic.Typed) string {
	constant := call.Term.Const
	if constant.Type.Arg == logic.Float {
		return call.Args[0].Type.String() + " " + constant.Name
	}
	return constant.Name
}

// withArguments pushes a call's arguments, above some words that it has pushed already, and then emits
// the call. Within a lambda, a test of a missing value is false, so such an argument jumps past the call.
func (c *compiler) withArguments(call *logic.Typed, args []*logic.Typed, pushed int, emitCall func()) {
	var jumps []int
	for i, arg := range args {
		optional := call.Tested(arg)
		if optional == nil || c.outermost() {
			c.value(arg)
			if optional == arg {
				c.abandonIfMissing()
			}
			continue
		}
		c.value(optional)
		jumps = append(jumps, c.emit(opMissing, 0, Word(pushed+i+1), 0))
		if optional != arg && arg.Op != logic.OpPresent {
			c.operator(conversions[arg.Op], 1)
		}
	}
	emitCall()
	for _, jump := range jumps {
		c.land(jump)
	}
}
