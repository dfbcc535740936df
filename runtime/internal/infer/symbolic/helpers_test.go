package symbolic_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/p3-lang/p3/runtime/internal/infer/guard"
	"github.com/p3-lang/p3/runtime/internal/infer/symbolic"
	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/settings"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/testbed"
)

// worlds is an algebra with a bit for each of some worlds.
type worlds struct {
	count int
	// valueIn gives an instance its value in a world.
	valueIn func(world, instance int) int
	sets    []*big.Int
	known   map[[2]int]guard.Guard
	joins   int
}

func newWorlds(count int, valueIn func(world, instance int) int) *worlds {
	all := new(big.Int).Lsh(big.NewInt(1), uint(count))
	all.Sub(all, big.NewInt(1))
	return &worlds{count: count, valueIn: valueIn, sets: []*big.Int{{}, all}, known: map[[2]int]guard.Guard{}}
}

// drawn gives each instance a value by its chances, in each of some worlds.
func drawn(m *vm.Machine, count int, seed uint64) *worlds {
	return newWorlds(count, func(world, instance int) int {
		left := rand.New(rand.NewPCG(value.Mix(seed, uint64(world)), value.Mix(1, uint64(instance)))).Float64()
		chances := m.Chances(&m.Instances[instance])
		for v, chance := range chances {
			if left -= chance; left < 0 {
				return v
			}
		}
		return len(chances) - 1
	})
}

func (w *worlds) add(set *big.Int) guard.Guard {
	w.joins++
	if set.Sign() == 0 {
		return guard.Never
	}
	w.sets = append(w.sets, set)
	return guard.Guard(len(w.sets) - 1)
}

func (w *worlds) Is(instance, v int) guard.Guard {
	g, known := w.known[[2]int{instance, v}]
	if !known {
		set := new(big.Int)
		for world := range w.count {
			if w.valueIn(world, instance) == v {
				set.SetBit(set, world, 1)
			}
		}
		g = w.add(set)
		w.known[[2]int{instance, v}] = g
	}
	return g
}

func (w *worlds) And(a, b guard.Guard) guard.Guard {
	return w.add(new(big.Int).And(w.sets[a], w.sets[b]))
}
func (w *worlds) Or(a, b guard.Guard) guard.Guard {
	return w.add(new(big.Int).Or(w.sets[a], w.sets[b]))
}
func (w *worlds) Without(a, b guard.Guard) guard.Guard {
	return w.add(new(big.Int).AndNot(w.sets[a], w.sets[b]))
}
func (w *worlds) Split(a, by guard.Guard) (within, without guard.Guard) {
	return w.And(a, by), w.Without(a, by)
}
func (w *worlds) Equal(a, b guard.Guard) bool       { return w.sets[a].Cmp(w.sets[b]) == 0 }
func (w *worlds) Err() error                        { return nil }
func (w *worlds) has(g guard.Guard, world int) bool { return w.sets[g].Bit(world) == 1 }

// listed lets the evaluator take worlds one at a time.
type listed struct {
	*worlds
	words map[guard.Guard][]uint64
	kept  map[guard.Guard]bool
}

func (w *worlds) listed() listed {
	return listed{w, map[guard.Guard][]uint64{}, map[guard.Guard]bool{}}
}

func (l listed) Is(instance, v int) guard.Guard {
	g := l.worlds.Is(instance, v)
	l.Keep(g)
	return g
}

func (l listed) Mark() int          { return len(l.sets) }
func (l listed) Keep(g guard.Guard) { l.kept[g] = true }

// Release makes any later use of a guard panic.
func (l listed) Release(mark int) {
	for g := guard.Guard(mark); int(g) < len(l.sets); g++ {
		if !l.kept[g] {
			l.sets[g] = nil
			delete(l.words, g)
		}
	}
}

// Divide and Merge make any later use of what they used up panic.
func (l listed) Divide(a, by guard.Guard) (within, without guard.Guard) {
	defer l.useUp(a)
	return l.Split(a, by)
}

func (l listed) Merge(a, b guard.Guard) guard.Guard {
	defer l.useUp(a, b)
	return l.Or(a, b)
}

func (l listed) useUp(guards ...guard.Guard) {
	for _, g := range guards {
		if g > guard.Always && !l.kept[g] {
			l.sets[g] = nil
			delete(l.words, g)
		}
	}
}

func (l listed) Bits(g guard.Guard) []uint64 {
	if l.words[g] == nil {
		l.words[g] = make([]uint64, (l.count+63)/64)
		for world := range l.count {
			l.words[g][world/64] |= uint64(l.sets[g].Bit(world)) << (world % 64)
		}
	}
	return l.words[g]
}

func (l listed) FromBits(bits []uint64) guard.Guard {
	set := new(big.Int)
	for world := range l.count {
		if bits[world/64]>>(world%64)&1 == 1 {
			set.SetBit(set, world, 1)
		}
	}
	return l.add(set)
}

// A problem is a form that is loaded in an evaluator.
type problem struct {
	*symbolic.Evaluator
	m       *vm.Machine
	program *program.Program
}

func open(tb testing.TB, theory *vm.Theory, env *world.Env, table *weights.Table) *vm.Machine {
	m := vm.New(theory)
	m.Open(tb.Context(), env, &vm.Policy{Weights: table, Normalise: true})
	return m
}

func kitchen(tb testing.TB) *vm.Machine {
	theory, env := testbed.Kitchen()
	return open(tb, theory, env, &weights.Table{})
}

// scored is n entities of the bench theory.
func scored(tb testing.TB, n int) *vm.Machine {
	model, input := testbed.Scored(settings.Default(), n, 1)
	return open(tb, model.Theory, testbed.Must(input.Build()), model.Weights)
}

func load(m *vm.Machine, form string) problem {
	term := testbed.Must(m.Theory.Signature.Parse(form))
	p := problem{symbolic.New(m), m, testbed.Must(program.Compile(m.Theory, term, false))}
	p.Load(p.program)
	return p
}

// failed stands for the value of an execution that has none.
const failed = value.Word(math.MinInt64 + 12345)

// gathered is the form's value, given what it returned and what it accepted.
func (p problem) gathered(returned value.Word, accepted []value.Word) value.Word {
	switch p.program.Gather {
	case program.Collected:
		return p.m.Set(p.m.Tuple(accepted...))
	case program.Tallied:
		return value.Int(len(accepted))
	}
	return returned
}

// execute runs the form plainly in one world.
func (p problem) execute(valueOf func(instance int) int) (value.Word, error) {
	m := p.m
	runner := program.NewRunner(m)
	var accepted []value.Word
	for runner.Start(p.program); ; {
		var chosen value.Word
		switch m.Status {
		case vm.Done:
			return p.gathered(m.Result, accepted), nil
		case vm.Failed:
			return failed, nil
		case vm.Faulted:
			return failed, m.Err
		case vm.Accepted:
			accepted = append(accepted, m.Result)
		case vm.Asking:
			in := &m.Instances[m.Result]
			if in.Values == 0 {
				return failed, nil
			}
			chosen = m.Meaning(in, valueOf(int(m.Result)))
		}
		runner.Resume(m.Stack, chosen)
	}
}

// valueIn reads one world's value from a result.
func (p problem) valueIn(t *testing.T, r *symbolic.Result, w *worlds, world int) value.Word {
	t.Helper()
	holding := func(cases []guard.Case) (values []value.Word) {
		for _, c := range cases {
			if w.has(c.Guard, world) {
				values = append(values, c.Value)
			}
		}
		return values
	}
	returned, accepted := holding(r.Cases), holding(r.Items)
	switch {
	case !w.has(r.Succeeds, world) && len(returned)+len(accepted) == 0 && r.Failure != "":
		return failed
	case p.program.Gather != program.Returned:
		return p.gathered(0, accepted)
	case len(returned) != 1:
		t.Fatalf("%s has %d values in world %d", p.program.Form, len(returned), world)
	}
	return returned[0]
}

// compare checks an evaluation against a plain execution in each world.
func (p problem) compare(t *testing.T, w *worlds) {
	t.Helper()
	p.compareBy(t, w, w)
}

func (p problem) compareBy(t *testing.T, algebra guard.Algebra, w *worlds) {
	t.Helper()
	mayRead, tooMany := p.Instances(t.Context())
	r, err := p.Evaluate(t.Context(), algebra)
	for world := range w.count {
		want, fault := p.execute(func(instance int) int {
			if tooMany == nil && !slices.Contains(mayRead, instance) {
				t.Fatalf("%s: reads the instance %d, which is not listed", p.program.Form, instance)
			}
			return w.valueIn(world, instance)
		})
		switch {
		case fault != nil && err != nil:
			return
		case fault != nil:
			t.Fatalf("%s: missed the fault %v", p.program.Form, fault)
		case err == nil && p.valueIn(t, r, w, world) != want:
			t.Fatalf("%s: got %d in world %d, want %d", p.program.Form, p.valueIn(t, r, w, world), world, want)
		}
	}
	if err != nil {
		t.Fatalf("%s: no world has the fault %v", p.program.Form, err)
	}
}
