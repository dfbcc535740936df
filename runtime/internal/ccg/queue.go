package ccg

// candidate is a parse that has yet to be built: a step over its children's items of the given ranks.
// With no more than four fields and no array, the compiler keeps one in registers.
type candidate struct {
	step     int32
	ranks    pair
	own      float64 // a guess at the score of the edge's own features
	priority float64 // own, plus the children's scores
}

// queue is a binary heap with the highest priority on top. It is written out because
// container/heap would box each candidate.
type queue []candidate

func (q *queue) push(c candidate) {
	*q = append(*q, c)
	heap := *q
	i := len(heap) - 1
	for i > 0 && heap[(i-1)/2].priority < c.priority {
		parent := (i - 1) / 2
		heap[i] = heap[parent]
		i = parent
	}
	heap[i] = c
}

func (q *queue) pop() candidate {
	heap := *q
	n := len(heap) - 1
	top := heap[0]
	last := heap[n]
	// The gap at the top sinks until last fits in it.
	gap := 0
	for child := 1; child < n; child = 2*gap + 1 {
		if child+1 < n && heap[child+1].priority > heap[child].priority {
			child++
		}
		if heap[child].priority < last.priority {
			break
		}
		heap[gap] = heap[child]
		gap = child
	}
	heap[gap] = last
	*q = heap[:n]
	return top
}
