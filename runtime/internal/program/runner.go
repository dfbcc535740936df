package program

import (
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/value"
)

// Runner runs one program's executions, from each stop to the next.
type Runner struct {
	*vm.Machine
	program *Program
	// entry is the state of the program's first instruction. The others count down from it.
	entry Word
	// literals holds the program's strings as words of the present heap.
	literals []Word
	memo     memo
	// ShowsCalls makes every call of the form end a Step, as those of generated code do.
	ShowsCalls bool
	// Only, if set, takes the place of the items that the outermost filter goes through.
	Only []Word
}

// NewRunner returns a runner on m.
func NewRunner(m *vm.Machine) *Runner { return &Runner{Machine: m} }

// stateAt is the machine's state for the instruction at pc, in a program that begins at vm.StateForm.
func stateAt(pc int) Word { return vm.StateForm - Word(pc) }

// placed moves such a state to where the program is loaded. Generated code stays where it is.
func (r *Runner) placed(state Word) Word {
	if state > vm.StateForm {
		return state
	}
	return state - vm.StateForm + r.entry
}

// saveState pushes the state that goes on at pc.
func (r *Runner) saveState(pc int) { r.Stack = append(r.Stack, r.entry-Word(pc)) }

// Start runs a program to its first stop.
func (r *Runner) Start(p *Program) {
	r.Load(p, vm.StateForm)
	r.Resume([]Word{vm.StateHalt, stateAt(0)}, 0)
}

// Load begins a search of a program, and runs nothing. Its entry is vm.StateForm, or a lower state if it
// must not be mistaken for another program.
func (r *Runner) Load(p *Program, entry Word) {
	r.program = p
	r.entry = entry
	r.literals = r.literals[:0]
	for _, s := range p.literals {
		r.literals = append(r.literals, r.String(s))
	}
	r.memo.reset()
	r.BeginSearch()
}

// Step runs the state on top of the stack until it calls, stops or returns. It must be under Machine.Guard.
func (r *Runner) Step() {
	if !r.Advance() {
		r.interpret(int(r.entry - r.Pop()))
	}
}

// Resume continues a suspended execution with the value of its choice.
func (r *Runner) Resume(stack []Word, chosen Word) {
	r.Stack = append(r.Stack[:0], stack...)
	r.Result = chosen
	r.Err = r.Guard(r.run)
	if r.Err != nil {
		r.Status = vm.Faulted
	}
}

// run takes turns between generated code and the form, until the machine stops.
func (r *Runner) run() {
	r.Run()
	for r.Status == vm.Running {
		pc := int(r.entry - r.Pop())
		r.interpret(pc)
		if r.Status == vm.Running {
			r.Run()
		}
	}
}

// interpret runs the program from pc until it calls, stops or returns.
func (r *Runner) interpret(pc int) {
	m, code := r.Machine, r.program.code
	for {
		in := &code[pc]
		pc++
		top := len(m.Stack) - 1
		switch in.op {
		case opPush:
			m.Save(in.w)
		case opText:
			m.Save(r.literals[in.n])
		case opLoad:
			m.Save(m.Stack[top+1-int(in.n)])
		case opDrop:
			m.Pop()
		case opEntities:
			m.Save(m.Env.Entities)
		case opRange:
			m.Save(m.Range(0, int(in.n), vm.SiteForm))
		case opList:
			m.Save(m.Tuple(m.Restore(int(in.n))...))
		case opClosure:
			arity := m.Pop().Int()
			m.Save(m.Closure(r.placed(in.w), arity, m.Restore(int(in.n))...))
		case opOperator:
			m.Args = append(m.Args[:0], m.Restore(int(in.n))...)
			m.Code.Step(in.w)
			m.Save(m.Result)
		case opUnchain:
			m.Stack[top] = m.List(m.Stack[top])

		case opSlot:
			m.Save(r.memo.slot(m.Restore(int(in.n))))
		case opRecall:
			slot := m.Stack[top]
			if slot >= 0 && r.memo.values[slot] != value.None {
				m.Stack[top] = r.memo.values[slot]
				pc = int(in.n)
			}
		case opRemember:
			result := m.Pop()
			if slot := m.Stack[top-1]; slot >= 0 {
				r.memo.values[slot] = result
			}
			m.Stack[top-1] = result

		case opJump:
			pc = int(in.n)
		case opSkip:
			if m.Stack[top] == in.w {
				pc = int(in.n)
			} else {
				m.Pop()
			}
		case opConnect:
			second := m.Pop()
			if m.Stack[top-1] != in.w {
				m.Stack[top-1] = second
			}
		case opMissing:
			if m.Stack[top] == value.None {
				m.Restore(int(in.w))
				m.Save(value.False)
				pc = int(in.n)
			}
		case opAbandon:
			if m.Stack[top] == value.None {
				m.Restore(int(in.n))
				m.Result = value.None
				return
			}
		case opRequire:
			if m.Stack[top] == value.None {
				m.Fail(vm.SiteForm)
				return
			}
		case opObserve:
			if m.Pop() != value.True {
				m.Fail(vm.SiteForm)
				return
			}

		case opEnter:
			m.Tick(vm.SiteForm)
			m.Save(m.Args...)
		case opReturn:
			m.Result = m.Pop()
			m.Restore(int(in.n))
			return

		case opCall:
			if !r.call(in, pc) {
				return
			}
		case opApply:
			arg := m.Pop()
			closure := m.Pop()
			r.saveState(pc)
			m.Apply(closure, arg)
			return
		case opChoose:
			list := m.Pop()
			r.saveState(pc)
			m.Choose(list, vm.SiteForm)
			return
		case opNamed:
			instance := m.Reference(m.Pop())
			if !m.Recall(instance) {
				r.saveState(pc)
				m.Ask(instance)
				return
			}
		case opResult:
			m.Save(m.Result)

		case opNext:
			m.Tick(vm.SiteForm)
			items, index := m.Items(m.Stack[top-2]), m.Stack[top-1]
			if r.Only != nil && code[in.n-2].op == opReport {
				items = r.Only
			}
			if int(index) < len(items) {
				m.Stack[top-1]++
				m.Save(items[index])
			} else {
				pc = int(in.n)
			}
		case opFinish:
			m.Stack[top-2] = m.Stack[top]
			m.Restore(2)
		case opReport:
			r.report(pc)
			return
		default:
			if r.fold(in) {
				pc = int(in.n)
			}
		}
	}
}

// call enters a function that is to return to pc, and reports whether it has done so already.
// Most do, and the form then goes on without a trip through Run.
func (r *Runner) call(in *instruction, pc int) (returned bool) {
	m := r.Machine
	m.Args = append(m.Args[:0], m.Restore(int(in.n))...)
	r.saveState(pc)
	if r.ShowsCalls {
		m.Save(r.placed(in.w))
		m.Called = true
		return false
	}
	depth := len(m.Stack)
	m.Code.Step(in.w)
	if m.Status != vm.Running || len(m.Stack) != depth {
		return false
	}
	m.Pop()
	return true
}

// report stops the machine with an item of the outermost filter, and whether it passed.
func (r *Runner) report(pc int) {
	r.Status = vm.Rejected
	if r.Pop().Bool() {
		r.Status = vm.Accepted
	}
	r.Result = r.Pop()
	r.saveState(pc)
}

// fold adds an item's test to a loop's result, and says whether to go on.
func (r *Runner) fold(in *instruction) (goOn bool) {
	passed := r.Pop()
	item := r.Pop()
	result := &r.Stack[len(r.Stack)-1]
	switch in.op {
	case opIgnore:
	case opTally:
		*result += passed
	case opCollect:
		if passed.Bool() {
			*result = r.Link(*result, item)
		}
	default:
		if passed != in.w {
			*result = passed
			return in.op == opDecideLate
		}
	}
	return true
}
