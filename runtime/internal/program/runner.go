// Package program compiles a logical form to a short list of instructions, and runs it on a machine.
package program

import (
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/value"
)

// Word is a value: see package value.
type Word = value.Word

// Runner runs one program's executions, from each stop to the next.
type Runner struct {
	*vm.Machine
	program  *Program
	literals []Word
	memo     []Word
	memoKeys value.Table
}

// NewRunner returns a runner on m.
func NewRunner(m *vm.Machine) *Runner { return &Runner{Machine: m} }

// Start runs a program to its first stop.
func (m *Runner) Start(p *Program) {
	m.program = p
	m.literals, m.memo = m.literals[:0], m.memo[:0]
	for _, s := range p.literals {
		m.literals = append(m.literals, m.String(s))
	}
	m.memoKeys.Reset()
	m.BeginSearch()
	m.Resume([]Word{vm.StateHalt, vm.StateForm}, 0)
}

// Resume continues a suspended execution with the value of its choice.
func (m *Runner) Resume(stack []Word, chosen Word) {
	m.Stack, m.Result = append(m.Stack[:0], stack...), chosen
	m.Err = m.Guard(m.run)
	if m.Err != nil {
		m.Status = vm.Faulted
	}
}

func (m *Runner) run() {
	for m.Run(); m.Status == vm.Running; {
		m.interpret(int(vm.StateForm - m.Pop()))
		if m.Status == vm.Running {
			m.Run()
		}
	}
}
