package ccg

import (
	"sync/atomic"
	"unsafe"

	"github.com/p3-lang/p3/runtime/logic"
)

// Memo keeps the work on one sentence that no weight changes, for one who will parse it again: its chart, and the
// forms that its parses have had. It changes no result. Only the weights and the beam may differ between its parses,
// and one parser may have it at a time.
type Memo struct {
	allowance *Allowance
	chart     *chart
	terms     cache[*logic.Term]
}

// Allowance bounds the memory of some memos together. It is safe for concurrent use.
type Allowance struct{ left atomic.Int64 }

// NewAllowance allows about this many bytes.
func NewAllowance(bytes int) *Allowance {
	a := &Allowance{}
	a.left.Store(int64(bytes))
	return a
}

// NewMemo returns an empty memo, which keeps things until the allowance is spent.
func (a *Allowance) NewMemo() *Memo { return &Memo{allowance: a} }

// spend reports whether any of the allowance was left.
func (a *Allowance) spend(bytes int) bool {
	if a.left.Load() <= 0 {
		return false
	}
	a.left.Add(-int64(bytes))
	return true
}

func (m *Memo) keepChart(ch *chart) {
	bytes := len(ch.edges)*int(unsafe.Sizeof(edge{})) + len(ch.nodes)*int(unsafe.Sizeof(node{}))
	if m != nil && !ch.unlisted && m.allowance.spend(bytes) {
		m.chart = ch.clone()
	}
}

// termBytes is about what a memo pays for a form, with its slots. Most of its nodes are those of smaller forms.
const termBytes = 400

// recall looks for a form that has been made before.
func (p *Parser) recall(key uint64) (term *logic.Term, known bool) {
	if p.Memo != nil {
		if term, known = p.Memo.terms.get(key); known {
			return term, true
		}
	}
	if term, known = p.terms.get(key); known {
		p.Memo.keepTerm(key, term, int(unsafe.Sizeof(cacheSlot[*logic.Term]{}))*3)
	}
	return term, known
}

// remember keeps a form that has just been made, or nil for one that could not be.
func (p *Parser) remember(key uint64, term *logic.Term) {
	p.terms.put(key, term)
	p.Memo.keepTerm(key, term, termBytes)
}

func (m *Memo) keepTerm(key uint64, term *logic.Term, bytes int) {
	if m != nil && m.allowance.spend(bytes) {
		m.terms.put(key, term)
	}
}
