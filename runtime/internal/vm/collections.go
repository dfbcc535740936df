package vm

import (
	"fmt"
	"slices"

	"github.com/p3-lang/p3/runtime/value"
)

// Index returns an item of a list. A negative index counts from the end.
func (m *Machine) Index(list Word, index, site int) Word {
	items := m.Items(list)
	n := len(items)
	if index < -n || index >= n {
		m.fault(site, fmt.Errorf("index %d is out of range for a list of %d", index, n))
	}
	return items[(index+n)%n]
}

// Concat joins two lists.
func (m *Machine) Concat(a, b Word, site int) Word {
	m.reserve(m.Count(a)+m.Count(b), site)
	m.scratch = append(m.scratch[:0], m.Items(a)...)
	m.scratch = append(m.scratch, m.Items(b)...)
	return m.Tuple(m.scratch...)
}

// Union is the set of what is in either set.
func (m *Machine) Union(a, b Word, site int) Word {
	if a == b {
		return a
	}
	return m.Set(m.Concat(a, b, site))
}

// Intersect is the set of what is in both sets.
func (m *Machine) Intersect(a, b Word) Word { return m.filter(a, b, true) }

// Difference is the set of what is in a and not in b.
func (m *Machine) Difference(a, b Word) Word { return m.filter(a, b, false) }

func (m *Machine) filter(a, b Word, keepShared bool) Word {
	m.scratch = m.scratch[:0]
	for _, item := range m.Items(a) {
		_, shared := slices.BinarySearchFunc(m.Items(b), item, m.Compare)
		if shared == keepShared {
			m.scratch = append(m.scratch, item)
		}
	}
	return m.Tuple(m.scratch...)
}

// Range lists the ints from first up to end.
func (m *Machine) Range(first, end, site int) Word {
	m.reserve(max(end-first, 0), site)
	m.scratch = m.scratch[:0]
	for i := first; i < end; i++ {
		m.scratch = append(m.scratch, value.Int(i))
	}
	return m.Tuple(m.scratch...)
}
