package beam

import (
	"cmp"
	"math"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/program"
	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/runtime/value"
)

// A beam of executions in lockstep ends with the best assignments of values to the script's instances, so it can be
// found without the graph. Each execution is the set of instances at which it departs from the better value, and a
// choice costs nothing for those that do not. The order of the choices does not matter, and most departures are too
// dear for most executions. Size features interrupt this, since the beam that comes to them has not yet seen them.
// Only the survivors go through the graph: see perform.go.
//
// The survivors are those of searchByDepth, ties included, but for the rounding of their scores.

// lockstep searches scripts on one machine.
type lockstep struct {
	library
	performer
	m        *vm.Machine
	selector selector
	width    int

	trace *departures
	// scores are parallel to trace.taken. They leave out base, which all executions have.
	scores []float64
	base   float64
	// floor is the score below which the beam is known to have no room.
	floor float64

	options  []departure // those since the last size feature
	departed []float64
	tied     []readSet
	key      []value.Word
	groups   []countedGroup
	decision vm.Decision
}

// A departure is the choice of an instance's worse value.
type departure struct {
	cost float64
	read int
}

// A countedGroup is the instances so far of a group with a size feature.
type countedGroup struct {
	group   *vm.Group
	members readSet
}

// search runs a script with a beam of this width. It reports whether the script suits the instances' scores.
func (l *lockstep) search(sc *script, gather program.Gather, options *Options, r *Result, trace *departures) bool {
	m := l.m
	mostStates := 2 * options.Beam * len(sc.reads)
	if mostStates >= limit.States.Max-m.Policy.Spent.States || sc.steps > limit.Steps.Max-m.Policy.Spent.Steps {
		return false
	}
	r.reset(options)
	trace.reset()
	l.trace = trace
	l.width = options.Beam
	l.scores = append(l.scores[:0], 0)
	l.base = 0
	l.options = l.options[:0]
	l.groups = l.groups[:0]
	l.words = l.words[:0]
	for _, w := range sc.words {
		l.words = append(l.words, m.Import(w, l.heap))
	}
	for i, read := range sc.reads {
		if !l.decide(i, l.instance(sc, read), options.Oracle, r) {
			return false
		}
	}
	l.departAll(r)
	for _, score := range l.scores {
		r.leaves = append(r.leaves, leaf{score: l.base + score})
	}
	l.perform(m, sc, gather, trace, r)
	r.total(false, 0)
	return true
}

// instance finds one of a script's instances on the machine, and scores it if it is new.
func (l *lockstep) instance(sc *script, read scriptedRead) int {
	l.key = l.key[:0]
	for _, word := range sc.keys[read.firstKey:read.endKey] {
		l.key = append(l.key, l.words[word])
	}
	return l.m.Instance(value.Word(read.predicate), l.key...)
}

// decide gives every execution an instance's better value, and notes the other as an option.
// It fails if either value is impossible.
func (l *lockstep) decide(read, instance int, oracle bool, r *Result) bool {
	in := &l.m.Instances[instance]
	scores := l.m.Scores[in.First : in.First+2]
	cost := math.Abs(scores[1] - scores[0])
	if !(cost <= math.MaxFloat64) {
		return false
	}
	better := int32(value.Bool(scores[1] > scores[0]))
	if oracle && in.Label != vm.Open {
		better = in.Label
		cost = math.Inf(1)
	}
	l.base += scores[better]
	l.trace.usualChoices = append(l.trace.usualChoices, [2]int32{in.First + better, in.First + 1 - better})
	if better == 1 {
		l.trace.usual = l.trace.usual.or(only(read))
	}

	if members, isWhole := l.count(in.Group, read); isWhole {
		l.departAll(r)
		l.complete(instance, departure{cost, read}, members, r)
	} else if !math.IsInf(cost, 1) {
		l.options = append(l.options, departure{cost, read})
	}
	return true
}

// count adds a read to its group's members, and reports whether a size feature then has them all.
func (l *lockstep) count(group *vm.Group, read int) (members readSet, complete bool) {
	if !group.Sized {
		return members, false
	}
	i := slices.IndexFunc(l.groups, func(c countedGroup) bool { return c.group == group })
	if i < 0 {
		i = len(l.groups)
		l.groups = append(l.groups, countedGroup{group: group})
	}
	members = l.groups[i].members.or(only(read))
	l.groups[i].members = members
	return members, members.size() == group.Total
}

// departAll makes the beam the best that any combination of the options can make of it.
func (l *lockstep) departAll(r *Result) {
	options := l.options
	l.options = l.options[:0]
	slices.SortFunc(options, func(a, b departure) int { return cmp.Compare(a.cost, b.cost) })
	l.floor = math.Inf(-1)
	for ; len(options) > 0 && len(l.scores) < l.width; options = options[1:] {
		l.depart(options[0], l.scores, r)
	}
	if len(options) > 0 {
		l.departFromFull(options, r)
	}
	l.prune(r)
}

// departFromFull is departAll once the beam is full. The options are sorted.
func (l *lockstep) departFromFull(options []departure, r *Result) {
	r.pruned = true
	best := highest(l.scores)
	l.findFloor()
	l.raiseFloor(best, options)
	l.keepFromFloor()
	// The dearest go first, while there are few executions to try them on.
	for _, option := range slices.Backward(options) {
		if best-option.cost < l.floor {
			continue
		}
		l.depart(option, l.scores, r)
		if len(l.scores) >= 2*l.width {
			l.prune(r)
		}
	}
}

// forecastBins divide the scores between the best and the floor.
const forecastBins = 64

// raiseFloor raises the floor to a score that enough combinations of the options are sure to reach. It counts them
// in a histogram, with each cost rounded up to whole bins.
func (l *lockstep) raiseFloor(best float64, options []departure) {
	scale := (forecastBins - 2) / (best - l.floor)
	if !(scale <= math.MaxFloat64) {
		return
	}
	var counts [forecastBins]float64
	for _, score := range l.scores {
		counts[uint((best-score)*scale+1)%forecastBins]++
	}
	for _, option := range options {
		if option.cost*scale >= forecastBins {
			break
		}
		shift := int(option.cost*scale + 1)
		for bin := forecastBins - 1; bin >= shift; bin-- {
			counts[bin] += counts[uint(bin-shift)%forecastBins]
		}
	}
	total := 0.0
	for bin, count := range &counts {
		if total += count; total >= float64(l.width) {
			l.floor = max(l.floor, best-(float64(bin)+0.5)/scale) // the half allows for rounding
			return
		}
	}
}

// keepFromFloor drops the executions below the floor.
func (l *lockstep) keepFromFloor() {
	scores, floor := l.scores, l.floor
	taken := l.trace.taken[:len(scores)]
	kept := 0
	for i, score := range scores {
		scores[kept] = score
		taken[kept] = taken[i]
		kept += int(value.Bool(score >= floor))
	}
	l.scores = scores[:kept]
	l.trace.taken = taken[:kept]
}

// findFloor sets the floor to the lowest score, if the beam is full.
func (l *lockstep) findFloor() {
	if len(l.scores) < l.width {
		l.floor = math.Inf(-1)
		return
	}
	lowest := math.Inf(1)
	for _, score := range l.scores {
		if score < lowest {
			lowest = score
		}
	}
	l.floor = lowest
}

// depart adds a copy of each execution that takes an option, unless its score is then below the floor.
// The copies start from the scores in before.
func (l *lockstep) depart(option departure, before []float64, r *Result) {
	n := len(l.scores)
	scores := reuse.Resized(l.scores, 2*n)
	taken := reuse.Resized(l.trace.taken, 2*n)[:len(scores)]
	added := only(option.read)
	floor := l.floor
	end := n
	for i, score := range before {
		// The processor cannot predict which scores pass, so each copy is written, and only then counted.
		score -= option.cost
		scores[end] = score
		taken[end] = taken[i].or(added)
		end += int(value.Bool(score >= floor))
	}
	l.scores = scores[:end]
	l.trace.taken = taken[:end]
	r.states += end - n
	r.pruned = r.pruned || end < 2*n
}

// prune cuts the beam down to its width, and raises the floor.
func (l *lockstep) prune(r *Result) {
	if len(l.scores) <= l.width {
		return
	}
	c := l.selector.cutAt(l.scores, l.width)
	scores := l.scores
	taken := l.trace.taken[:len(scores)]
	l.tied = l.tied[:0]
	kept := 0
	for i, score := range scores {
		if score == c.threshold {
			l.tied = append(l.tied, taken[i])
		}
		scores[kept] = score
		taken[kept] = taken[i]
		kept += int(value.Bool(score > c.threshold))
	}
	if len(l.tied) > c.ties {
		slices.SortFunc(l.tied, l.trace.compare)
	}
	for i, tied := range l.tied[:c.ties] {
		scores[kept+i] = c.threshold
		taken[kept+i] = tied
	}
	l.scores = scores[:l.width]
	l.trace.taken = taken[:l.width]
	l.floor = c.threshold
	r.pruned = true
}

// complete decides the instance that completes a group, and adds the group's size features.
// An option that costs +Inf is not taken.
func (l *lockstep) complete(instance int, option departure, members readSet, r *Result) {
	t := l.trace
	first := len(t.sizes)
	t.counted = append(t.counted, countedSizes{members: members, firstSize: first})
	t.sizes = append(t.sizes, make([]sizeScore, members.size()+1)...)
	sizes := t.sizes[first:]
	change := 1
	if t.usual.has(option.read) {
		change = -1
	}
	l.departed = reuse.Resized(l.departed, len(l.scores))
	for i, taken := range t.taken {
		size := t.truthsAmong(taken, members)
		if !sizes[size].known || !sizes[size+change].known {
			l.scoreSize(instance, size, first, r)
			l.scoreSize(instance, size+change, first, r)
		}
		l.departed[i] = l.scores[i] + sizes[size+change].score
		l.scores[i] += sizes[size].score
	}
	if !math.IsInf(option.cost, 1) {
		l.findFloor()
		l.depart(option, l.departed, r)
		l.prune(r)
	}
}

// scoreSize has generated code fill in one size of the group whose sizes begin at first, unless it is known.
func (l *lockstep) scoreSize(instance, size, first int, r *Result) {
	entry := first + size
	if l.trace.sizes[entry].known {
		return
	}
	group := l.m.Instances[instance].Group
	d := &l.decision
	*d = vm.Decision{Group: group, Instance: instance, Complete: true, Size: size, Fired: d.Fired[:0]}
	l.m.Code.Decide(d)
	l.trace.sizes[entry] = sizeScore{score: d.Score, known: true}
	r.addFirings(d, int32(entry))
}
