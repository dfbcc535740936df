package sample

import (
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/value"
)

// plain draws by running one execution at a time. While one runs, each instance that it has decided is Fixed, so the
// machine answers later reads without stopping.
type plain struct {
	*job
	runner *program.Runner
	random stream
	// first is the machine at the form's first stop, from which every execution goes on.
	first stop
	// greedy takes the likeliest value of each instance, and draws nothing.
	greedy bool
	// mostChoices, if set, ends an execution that makes more.
	mostChoices int

	execution
	decision vm.Decision
	tilter   tilter
}

type stop struct {
	stack  []value.Word
	status vm.Status
	result value.Word
	err    error
}

// execution is the one that is running.
type execution struct {
	// at is its place among the dead ends, or nil once it has left them.
	at    *junction
	turns []turn
	// choices are numbered as Machine.Choice takes them.
	choices []int32
	decided []int32
	// truths are the true instances that global features relate.
	truths   []int32
	accepted []value.Word
	firings  []firing
	// logWeight is that of its importance: its score, less the log of the chance of drawing it.
	score, logWeight float64
}

func (p *plain) begin() {
	m := p.m
	p.random = fork(p.seed, uint64(p.deadEnds.size))
	p.tilter.instances = p.tilter.instances[:0]
	p.allow(p.budget - p.steps)
	p.runner.Start(p.form)
	p.steps += m.Steps()
	p.first = stop{stack: append(p.first.stack[:0], m.Stack...), status: m.Status, result: m.Result, err: m.Err}
}

// plainRound is enough draws to settle a form that is all but certain.
const plainRound = 1024

func (p *plain) firstRound(full int) int { return min(full, plainRound/4) }

func (p *plain) setUpSteps() int { return 0 }

func (p *plain) draw(n int) error {
	steps, draws := p.steps, p.tally.draws
	for range min(n, plainRound) {
		result, ok, err := p.execute(p.stepsForOne())
		if err != nil {
			return err
		}
		outcome := int32(failed)
		if ok {
			outcome = p.tally.outcome(result)
		}
		p.tally.add(outcome, p.logWeight)
		if ok && p.isTraced() {
			p.trace.addExecution(&p.execution, outcome)
		}
		p.drew = p.drew || len(p.turns) > 0 && !p.deadEnds.closed()
		if !p.drew || p.steps >= p.budget {
			break
		}
	}
	p.stepsPerDraw = float64(p.steps-steps) / float64(p.tally.draws-draws)
	return nil
}

// fewestDraws are about the fewest that tell anything.
const fewestDraws = 16

// stepsForOne refuses at once a first execution of which too few would fit in the budget.
func (p *plain) stepsForOne() int {
	if p.tally.draws == 0 {
		return (p.budget - p.steps) / fewestDraws
	}
	return p.budget - p.steps
}

// execute runs one execution, in about so many steps at most. It is not ok if it fails.
func (p *plain) execute(steps int) (result value.Word, ok bool, err error) {
	m := p.m
	p.execution = execution{
		turns: p.turns[:0], choices: p.choices[:0], decided: p.decided[:0],
		truths: p.truths[:0], accepted: p.accepted[:0], firings: p.firings[:0],
	}
	if !p.deadEnds.isGuide {
		p.at = p.deadEnds.start()
	}
	m.Stack = append(m.Stack[:0], p.first.stack...)
	m.Status, m.Result, m.Err = p.first.status, p.first.result, p.first.err
	before := m.Steps()
	p.allow(before + steps)
	err = m.Guard(func() { ok = p.run() })
	for _, instance := range p.decided {
		m.Instances[instance].Fixed = vm.Open
	}
	p.logWeight += p.tilter.end()
	p.steps += m.Steps() - before + len(p.choices) + 1
	switch {
	case err != nil:
		return 0, false, err
	case m.Status == vm.Faulted:
		return 0, false, m.Err
	case ok && p.form.Gather == program.Tallied:
		return value.Int(len(p.accepted)), true, nil
	case ok && p.form.Gather == program.Collected:
		return m.Set(m.Tuple(p.accepted...)), true, nil
	}
	return m.Result, ok, nil
}

// run answers the machine's stops until the execution ends, and reports whether it has a value.
func (p *plain) run() bool {
	m := p.m
	for !p.isCut() {
		var chosen value.Word
		switch {
		case m.Status == vm.Asking && m.Instances[m.Result].Values > 0:
			instance := m.Result.Int()
			v, tried := p.decide(instance)
			if !tried {
				return false
			}
			chosen = m.Meaning(&m.Instances[instance], v)
		case m.Status == vm.Choosing:
			chosen = p.choose(m.Items(m.Result))
		case m.Status == vm.Accepted, m.Status == vm.Rejected:
			if !p.gather(m.Result, m.Status == vm.Accepted) {
				return false
			}
		case m.Status == vm.Done, m.Status == vm.Faulted:
			return m.Status == vm.Done
		default:
			if p.trace.failure == "" {
				p.trace.failure = m.WhyFailed(m.Status, m.Result)
			}
			return false
		}
		p.runner.Resume(m.Stack, chosen)
	}
	return false
}

// gather notes the verdict of the outermost filter on an item, and says whether the request allows it.
func (p *plain) gather(item value.Word, accepted bool) bool {
	if accepted {
		p.accepted = append(p.accepted, item)
	}
	return p.request.Allows == nil || p.request.Allows(item, accepted)
}
