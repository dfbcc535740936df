package server

import (
	"container/list"
	"crypto/sha256"
	"encoding/binary"
	"sync"
)

// A digest stands for some bytes. What is kept under it reaches only a client that has those same bytes.
type digest [sha256.Size]byte

// digestOf covers a content, and the name that it goes by.
func digestOf(name string, content []byte) (d digest) {
	h := sha256.New()
	h.Write(binary.AppendUvarint(nil, uint64(len(name))))
	h.Write([]byte(name))
	h.Write(content)
	h.Sum(d[:0])
	return d
}

// recent keeps the values that were used last, up to a total cost. It is safe for concurrent use.
type recent[K comparable, V any] struct {
	most int64

	lock sync.Mutex
	cost int64
	// order has the most recently used last.
	order  list.List
	places map[K]*list.Element
}

type kept[K comparable, V any] struct {
	key   K
	value V
	cost  int64
}

func newRecent[K comparable, V any](most int64) *recent[K, V] {
	return &recent[K, V]{most: most, places: map[K]*list.Element{}}
}

func (r *recent[K, V]) find(key K) (value V, found bool) {
	r.lock.Lock()
	defer r.lock.Unlock()
	place := r.places[key]
	if place == nil {
		return value, false
	}
	r.order.MoveToBack(place)
	return place.Value.(kept[K, V]).value, true
}

// keep makes room for a value, unless its key has one already or it could never fit.
func (r *recent[K, V]) keep(key K, value V, cost int64) {
	r.lock.Lock()
	defer r.lock.Unlock()
	if cost > r.most || r.places[key] != nil {
		return
	}
	r.places[key] = r.order.PushBack(kept[K, V]{key, value, cost})
	r.cost += cost
	for r.cost > r.most {
		oldest := r.order.Remove(r.order.Front()).(kept[K, V])
		delete(r.places, oldest.key)
		r.cost -= oldest.cost
	}
}

func (r *recent[K, V]) inUse() int64 {
	r.lock.Lock()
	defer r.lock.Unlock()
	return r.cost
}
