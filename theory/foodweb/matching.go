package foodweb

import (
	"container/heap"
	"slices"
)

// match pairs each From with at most one To, and the reverse, so that the scores add up
// to the most. It returns the chosen relations, or nothing if the work runs out.
//
// It is the Hungarian method on a sparse graph: each From is a row, each To a column, and
// rows are placed one by one along a cheapest path, which seldom strays far.
func match(candidates []Relation, work *budget) []Relation {
	m := newMatching(candidates)
	for row := range m.edges {
		m.place(row, work)
		if work.spent() {
			return nil
		}
	}
	var chosen []Relation
	for _, c := range m.columns {
		if c.holder.candidate != absent {
			chosen = append(chosen, candidates[c.holder.candidate])
		}
	}
	return chosen
}

// absent stands for no row, column or candidate.
const absent = -1

// edge offers a column to a row.
type edge struct {
	row, column, candidate int
	gain                   float64
}

type column struct {
	holder edge
	price  float64
	// The rest belongs to the search for the row searchedFor.
	searchedFor int
	via         edge
	distance    float64
	settled     bool
}

type matching struct {
	// edges and held are by row.
	edges   [][]edge
	held    []int
	columns []column
}

func newMatching(candidates []Relation) *matching {
	m := &matching{}
	rows := map[int]int{}
	columns := map[int]int{}
	for i, r := range candidates {
		if r.Score <= 0 {
			continue
		}
		if _, known := rows[r.From]; !known {
			rows[r.From] = len(m.edges)
			m.edges = append(m.edges, nil)
		}
		if _, known := columns[r.To]; !known {
			columns[r.To] = m.addColumn()
		}
		row := rows[r.From]
		m.edges[row] = append(m.edges[row], edge{row: row, column: columns[r.To], candidate: i, gain: r.Score})
	}
	// A row stays unmatched by taking a column of its own, which gains nothing.
	for row := range m.edges {
		m.edges[row] = append(m.edges[row], edge{row: row, column: m.addColumn(), candidate: absent})
	}
	m.held = slices.Repeat([]int{absent}, len(m.edges))
	return m
}

func (m *matching) addColumn() int {
	m.columns = append(m.columns, column{holder: edge{row: absent, candidate: absent}, searchedFor: absent})
	return len(m.columns) - 1
}

// place gives a row a column, and moves the rows that are in its way.
func (m *matching) place(row int, work *budget) {
	var queue frontier
	var passed []int
	m.reach(&queue, row, row, 0, work)
	for {
		at := heap.Pop(&queue).(reached).column
		c := &m.columns[at]
		if c.settled {
			continue
		}
		c.settled = true
		if c.holder.row == absent {
			// At these prices every row still likes its own column best.
			for _, i := range passed {
				m.columns[i].price += c.distance - m.columns[i].distance
			}
			m.shift(at)
			return
		}
		passed = append(passed, at)
		m.reach(&queue, row, c.holder.row, c.distance+c.holder.gain-c.price, work)
	}
}

// reach queues the columns that mover could go to, in the search for a place for row.
func (m *matching) reach(queue *frontier, row, mover int, cost float64, work *budget) {
	work.spend(len(m.edges[mover]))
	for _, e := range m.edges[mover] {
		c := &m.columns[e.column]
		distance := cost + c.price - e.gain
		if c.searchedFor == row && (c.settled || c.distance <= distance) {
			continue
		}
		c.searchedFor = row
		c.via = e
		c.distance = distance
		c.settled = false
		work.spend(queueingCost)
		heap.Push(queue, reached{column: e.column, distance: distance, free: c.holder.row == absent})
	}
}

// queueingCost is about how many edges can be looked at in the time that one takes to queue.
const queueingCost = 8

// shift moves each row on the path that ends at a free column.
func (m *matching) shift(at int) {
	for at != absent {
		c := &m.columns[at]
		c.holder = c.via
		vacated := m.held[c.via.row]
		m.held[c.via.row] = at
		at = vacated
	}
}

type reached struct {
	column   int
	distance float64
	free     bool
}

// frontier is a heap with the nearest column first. In a tie a free one wins, since it ends the search.
type frontier []reached

func (f frontier) Len() int      { return len(f) }
func (f frontier) Swap(i, j int) { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(x any)   { *f = append(*f, x.(reached)) }

func (f frontier) Less(i, j int) bool {
	switch {
	case f[i].distance != f[j].distance:
		return f[i].distance < f[j].distance
	case f[i].free != f[j].free:
		return f[i].free
	}
	return f[i].column < f[j].column
}

func (f *frontier) Pop() any {
	last := len(*f) - 1
	top := (*f)[last]
	*f = (*f)[:last]
	return top
}
