package program

import (
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/value"
)

type opcode uint8

const (
	opPush opcode = iota
	opText
	opLoad
	opEntities
	opRange
	opList
	opClosure
	opSlot
	opRecall
	opRemember
	opJump
	opSkip
	opMissing
	opEnter
	opReturn
	opResult
	// These may stop the machine. opResult follows each.
	opCall
	opApply
	opChoose
	opNamed
	// A loop is opNext, its test, one of the folds, and opFinish.
	opNext
	opFinish
	opReport
	opCollect
	opTally
	opDecide
	opDecideLate
	// These replace the top word.
	opNot
	opLen
	opNotEmpty
	opToFloat
	opToSet
	opPresent
	opUnchain
	// These replace the top two.
	opConnect
	opEqual
	opNotEqual
	opLess
	opLessEqual
	opMore
	opMoreEqual
	opContains
	opIn
	opPlus
	opMinus
	opTimes
	opDivide
)

type instruction struct {
	op opcode
	n  int32 // a count, an offset or a jump's target
	w  Word
}

// interpret runs the present program from pc until it calls, stops or returns.
func (m *Runner) interpret(pc int) {
	code := m.program.code
	for {
		in := &code[pc]
		pc++
		top := len(m.Stack) - 1
		switch in.op {
		case opPush:
			m.Save(in.w)
		case opText:
			m.Save(m.literals[in.n])
		case opLoad:
			m.Save(m.Stack[top+1-int(in.n)])
		case opEntities:
			m.Save(m.Env.Entities)
		case opRange:
			m.Save(m.Range(0, Word(in.n), 0))
		case opList:
			m.Save(m.Tuple(m.Restore(int(in.n))...))
		case opClosure:
			arity := m.Pop()
			m.Save(m.Closure(in.w, arity, m.Restore(int(in.n))...))
		case opSlot:
			m.Save(m.slot(m.Restore(int(in.n))))
		case opRecall:
			if slot := m.Stack[top]; slot >= 0 && m.memo[slot] != value.None {
				m.Stack[top], pc = m.memo[slot], int(in.n)
			}
		case opRemember:
			if slot := m.Stack[top-1]; slot >= 0 {
				m.memo[slot] = m.Stack[top]
			}
			m.Stack[top-1] = m.Pop()
		case opJump:
			pc = int(in.n)
		case opSkip:
			if m.Stack[top] == in.w {
				pc = int(in.n)
			} else {
				m.Pop()
			}
		case opMissing:
			if m.Stack[top] == value.None {
				m.Restore(int(in.w))
				m.Save(value.False)
				pc = int(in.n)
			}
		case opEnter:
			m.Tick(0)
			m.Save(m.Args...)
		case opReturn:
			m.Result = m.Pop()
			m.Restore(int(in.n))
			return
		case opResult:
			m.Save(m.Result)
		case opCall:
			m.Args = append(m.Args[:0], m.Restore(int(in.n))...)
			m.Save(vm.StateForm - Word(pc))
			depth := len(m.Stack)
			if m.Theory.Step(m.Machine, in.w); m.Status != vm.Running || len(m.Stack) != depth {
				return
			}
			m.Pop() // it has returned already, so go on without the trampoline
		case opApply:
			arg, closure := m.Pop(), m.Pop()
			m.Save(vm.StateForm - Word(pc))
			m.Apply(closure, arg)
			return
		case opChoose:
			list := m.Pop()
			m.Save(vm.StateForm - Word(pc))
			m.Choose(list, 0)
			return
		case opNamed:
			if i := m.Reference(m.Pop()); !m.Recall(i) {
				m.Save(vm.StateForm - Word(pc))
				m.Ask(i)
				return
			}
		case opNext:
			m.Tick(0)
			if items, i := m.Items(m.Stack[top-2]), m.Stack[top-1]; int(i) < len(items) {
				m.Stack[top-1]++
				m.Save(items[i])
			} else {
				pc = int(in.n)
			}
		case opFinish:
			m.Stack[top-2] = m.Stack[top]
			m.Restore(2)
		case opReport:
			if m.Status = vm.Rejected; m.Pop() == value.True {
				m.Status = vm.Accepted
			}
			m.Result = m.Pop()
			m.Save(vm.StateForm - Word(in.n))
			return
		case opCollect, opTally, opDecide, opDecideLate:
			if passed, item := m.Pop(), m.Pop(); m.fold(in, &m.Stack[top-2], item, passed) {
				pc = int(in.n)
			}
		case opNot, opLen, opNotEmpty, opToFloat, opToSet, opPresent, opUnchain:
			m.Stack[top] = m.unary(in.op, m.Stack[top])
		default:
			m.Stack[top-1] = m.binary(in, m.Stack[top-1], m.Pop())
		}
	}
}

const maxSlots = 1 << 18

// slot places a term, with its variables' values, in m.memo. It returns -1 if that is full.
func (m *Runner) slot(key []Word) Word {
	if len(m.memo) >= maxSlots {
		return Word(m.memoKeys.Find(key))
	}
	i, added := m.memoKeys.Intern(key)
	if added {
		m.memo = append(m.memo, value.None)
	}
	return Word(i)
}

// fold adds an item's test to a loop's result, and says whether to go on.
func (m *Runner) fold(in *instruction, result *Word, item, passed Word) bool {
	switch {
	case in.op == opTally:
		*result += passed
	case in.op == opCollect && passed == value.True:
		*result = m.Link(*result, item)
	case in.op != opCollect && passed != in.w:
		*result = passed
		return in.op == opDecideLate
	}
	return true
}

func (m *Runner) unary(op opcode, a Word) Word {
	switch op {
	case opNot:
		return a ^ value.True
	case opLen:
		return m.Len(a)
	case opNotEmpty:
		return value.Bool(a != value.Empty)
	case opToFloat:
		return value.Float(float64(a))
	case opToSet:
		return m.Set(a)
	case opPresent:
		return m.Present(a, 0)
	}
	return m.List(a)
}

func (m *Runner) binary(in *instruction, a, b Word) Word {
	float := in.w == value.True
	switch op := in.op; {
	case op == opConnect && a == in.w:
		return a
	case op == opConnect:
		return b
	case op == opEqual || op == opNotEqual:
		return value.Bool(a == b == (op == opEqual))
	case op == opLess || op == opMoreEqual:
		return value.Bool(a < b == (op == opLess))
	case op == opMore || op == opLessEqual:
		return value.Bool(a > b == (op == opMore))
	case op == opContains:
		return value.Bool(m.Contains(a, b))
	case op == opIn:
		return value.Bool(m.Contains(b, a))
	case op == opDivide:
		return m.Divide(a, b, 0)
	case op == opPlus && float:
		return m.Finite(a.Float()+b.Float(), 0)
	case op == opMinus && float:
		return m.Finite(a.Float()-b.Float(), 0)
	case op == opTimes && float:
		return m.Finite(a.Float()*b.Float(), 0)
	case op == opPlus:
		return m.Int(a+b, 0)
	case op == opMinus:
		return m.Int(a-b, 0)
	}
	return m.Multiply(a, b, 0)
}
