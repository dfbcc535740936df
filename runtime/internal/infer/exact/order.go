package exact

import (
	"cmp"
	"slices"

	"github.com/p3-lang/p3/runtime/internal/reuse"
	"github.com/p3-lang/p3/runtime/internal/vm"
	"github.com/p3-lang/p3/runtime/logic"
)

// An ordering is a way to put instances in the order in which diagrams test them. A diagram must remember what the
// instances above a level say about those below, so those that are used together belong together.
type ordering uint8

const (
	// lastReadFirst puts each new instance on top of the guards that it joins, where it is cheapest to add.
	lastReadFirst ordering = iota
	// firstReadFirst suits a form whose first choices affect all the rest.
	firstReadFirst
	// byFrontier suits a network. Entities are ranked breadth first, along the instances that join them, and an
	// instance goes with the later of its ends. Few entities then have instances on both sides of any level.
	byFrontier
	// byLastEntity suits a relation that is read along with a property of its object.
	byLastEntity
	orderings
)

// orderer is the working space for orderings.
type orderer struct {
	entries []entry
	// neighbours has a list for each entity.
	neighbours [][]int32
	// ranks has each entity's place in queue, plus one.
	ranks  []int32
	queue  []int32
	result []int
}

// entry is an instance with its first and last entities, which are negative if it has none.
type entry struct {
	instance    int
	first, last int32
}

// order takes the instances in the order that they are first read.
func (o *orderer) order(m *vm.Machine, instances []int, how ordering) []int {
	o.result = append(o.result[:0], instances...)
	if how == lastReadFirst {
		slices.Reverse(o.result)
	}
	if how == lastReadFirst || how == firstReadFirst {
		return o.result
	}
	o.connect(m, instances)
	o.ranks = reuse.Zeroed(o.ranks, len(o.neighbours))
	o.queue = o.queue[:0]
	for i := range o.entries {
		e := &o.entries[i]
		if e.first < 0 {
			continue
		}
		o.rankFrom(e.first)
		e.first, e.last = o.ranks[e.first], o.ranks[e.last]
		if how == byFrontier && e.first > e.last {
			e.first, e.last = e.last, e.first
		}
	}
	slices.SortStableFunc(o.entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.last, b.last), cmp.Compare(a.first, b.first))
	})
	for i, e := range o.entries {
		o.result[i] = e.instance
	}
	return o.result
}

// connect makes the entries, and the graph of their entities.
func (o *orderer) connect(m *vm.Machine, instances []int) {
	o.neighbours = reuse.Resized(o.neighbours, len(m.Env.IDs))
	for i := range o.neighbours {
		o.neighbours[i] = o.neighbours[i][:0]
	}
	o.entries = o.entries[:0]
	for _, instance := range instances {
		e := entryFor(m, instance)
		o.entries = append(o.entries, e)
		if e.first != e.last {
			o.neighbours[e.first] = append(o.neighbours[e.first], e.last)
			o.neighbours[e.last] = append(o.neighbours[e.last], e.first)
		}
	}
	// Taking those on the rim first makes each layer sweep across the network, whatever the order of the entities.
	for _, list := range o.neighbours {
		slices.SortStableFunc(list, func(a, b int32) int { return len(o.neighbours[a]) - len(o.neighbours[b]) })
	}
}

func entryFor(m *vm.Machine, instance int) entry {
	e := entry{instance, -1, -1}
	group := m.Instances[instance].Group
	if group == nil {
		return e
	}
	for i, arg := range m.ArgsOf(instance) {
		if m.Theory.Schema.Predicates[group.Predicate].Args[i].Type.Kind == logic.KindEntity {
			e.last = int32(arg)
			if e.first < 0 {
				e.first = e.last
			}
		}
	}
	return e
}

// rankFrom ranks all that is connected to an entity, unless it has a rank. Frontiers are narrowest from the rim of a
// network, so as in Cuthill and McKee's order it starts again from the furthest entity, there and back.
func (o *orderer) rankFrom(start int32) {
	if o.ranks[start] != 0 {
		return
	}
	const searches = 3
	first := len(o.queue)
	for range searches {
		for _, entity := range o.queue[first:] {
			o.ranks[entity] = 0
		}
		o.queue = o.queue[:first]
		o.enqueue(start)
		for next := first; next < len(o.queue); next++ {
			for _, neighbour := range o.neighbours[o.queue[next]] {
				o.enqueue(neighbour)
			}
		}
		start = o.queue[len(o.queue)-1]
	}
}

func (o *orderer) enqueue(entity int32) {
	if o.ranks[entity] == 0 {
		o.queue = append(o.queue, entity)
		o.ranks[entity] = int32(len(o.queue))
	}
}
