package server

import (
	"container/list"
	"errors"
	"io"
	"sync"
)

var errNoRoom = errors.New("the server has no room for the request")

// memory bounds the bodies that a server holds. When it is full it cuts off the clients that have been
// sending or receiving for longest, so that those who stall cannot keep others out.
type memory struct {
	most int64

	lock sync.Mutex
	used int64
	// moving has the bodies that wait on their clients, oldest first.
	moving list.List
}

// holding is one body's share of a memory.
type holding struct {
	memory *memory
	bytes  int64
	cutOff func()
	place  *list.Element
	lost   bool
}

func (m *memory) inUse() int64 {
	m.lock.Lock()
	defer m.lock.Unlock()
	return m.used
}

// hold starts to account for a body on its way from or to a client. Calling cutOff must end that transfer.
func (m *memory) hold(cutOff func()) *holding {
	m.lock.Lock()
	defer m.lock.Unlock()
	h := &holding{memory: m, cutOff: cutOff}
	h.place = m.moving.PushBack(h)
	return h
}

// grow makes room for n more bytes, or fails if only cutting off newer transfers would.
func (h *holding) grow(n int) error {
	m := h.memory
	m.lock.Lock()
	defer m.lock.Unlock()
	for !h.lost && m.used+int64(n) > m.most {
		oldest := m.moving.Front().Value.(*holding)
		oldest.lost = true
		oldest.drop()
		if oldest != h {
			oldest.cutOff()
		}
	}
	if h.lost {
		return errNoRoom
	}
	h.bytes += int64(n)
	m.used += int64(n)
	return nil
}

// arrive ends a transfer, whose bytes stay held and can no longer be cut off. It fails if they already were.
func (h *holding) arrive() error {
	h.memory.lock.Lock()
	defer h.memory.lock.Unlock()
	h.memory.moving.Remove(h.place)
	if h.lost {
		return errNoRoom
	}
	return nil
}

func (h *holding) release() {
	h.memory.lock.Lock()
	defer h.memory.lock.Unlock()
	h.drop()
}

func (h *holding) drop() {
	h.memory.moving.Remove(h.place)
	h.memory.used -= h.bytes
	h.bytes = 0
}

// heldReader adds to a holding as bytes arrive, so that a length that is only announced costs nothing.
type heldReader struct {
	from io.Reader
	held *holding
}

func (r heldReader) Read(p []byte) (int, error) {
	n, err := r.from.Read(p)
	full := r.held.grow(n)
	if full != nil {
		return 0, full
	}
	return n, err
}
