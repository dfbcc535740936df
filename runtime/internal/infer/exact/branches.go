package exact

// branches is a heap with the largest share first. Package container/heap would allocate for each one.
type branches []branch

// stepsPerBranch is the cost of keeping a branch, in time and in memory.
const stepsPerBranch = 3

func (h *branches) push(b branch) {
	*h = append(*h, b)
	all := *h
	for i := len(all) - 1; i > 0 && all[i].share > all[(i-1)/2].share; i = (i - 1) / 2 {
		all[i], all[(i-1)/2] = all[(i-1)/2], all[i]
	}
}

func (h *branches) pop() branch {
	all := *h
	first, last := all[0], len(all)-1
	all[0] = all[last]
	*h = all[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && all[child+1].share > all[child].share {
			child++
		}
		if all[i].share >= all[child].share {
			break
		}
		all[i], all[child] = all[child], all[i]
	}
	return first
}
