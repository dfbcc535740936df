package plane

// Queue gives back the cheapest of the numbers in it, for searches of shortest paths. Costs are rounded down to
// buckets, and none may be less than the last that was taken.
type Queue struct {
	// PerUnit is the number of buckets for a cost of 1.
	PerUnit float64
	buckets [][]int32
	at      int
}

// Push adds a number.
func (q *Queue) Push(item int, cost float64) {
	bucket := max(int(cost*q.PerUnit), q.at)
	for len(q.buckets) <= bucket {
		q.buckets = append(q.buckets, nil)
	}
	q.buckets[bucket] = append(q.buckets[bucket], int32(item))
}

// Pop removes a cheapest number, if there is any.
func (q *Queue) Pop() (item int, ok bool) {
	for ; q.at < len(q.buckets); q.at++ {
		if last := len(q.buckets[q.at]) - 1; last >= 0 {
			item = int(q.buckets[q.at][last])
			q.buckets[q.at] = q.buckets[q.at][:last]
			return item, true
		}
	}
	return 0, false
}

// Clear empties the queue, and keeps its memory.
func (q *Queue) Clear() {
	for i := range q.buckets {
		q.buckets[i] = q.buckets[i][:0]
	}
	q.at = 0
}
