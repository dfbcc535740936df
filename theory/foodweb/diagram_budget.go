package foodweb

import (
	"fmt"
	"math"

	"github.com/p3-lang/p3/runtime/limit"
)

// budget counts the steps spent on overlaps and matchings, which a file of modest size can make quadratic.
type budget struct {
	left float64
}

// stepsPerLink makes the budget grow with the limit on links.
const stepsPerLink = 150

func limited() *budget   { return &budget{left: stepsPerLink * float64(limit.Links.Max)} }
func unlimited() *budget { return &budget{left: math.Inf(1)} }

func (b *budget) spend(steps int) { b.left -= float64(steps) }
func (b *budget) spent() bool     { return b.left < 0 }

func (b *budget) err() error {
	if b.spent() {
		return fmt.Errorf("so many elements overlap or share labels that they count as %w", limit.Links)
	}
	return nil
}

// checkSize refuses a diagram that would take too long to make an environment of.
func (d *Diagram) checkSize() error {
	work := limited()
	n := d.nodes(work)
	if work.spent() {
		return work.err()
	}
	// A link between two pictures stands for one between each two of their labels.
	pairs := 0
	for _, link := range d.directedLinks() {
		pairs += len(n.possible[link.From]) * len(n.possible[link.To])
	}
	return limit.Links.Check(pairs)
}
