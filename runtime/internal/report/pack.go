package report

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/model"
)

// The page lists every entry, but has only so many bytes for their workings, and for their drawings.
const (
	workingsBytes = 6 << 20
	drawingsBytes = 6 << 20
)

// content is what the page's script reads.
type content struct {
	Entries  []entry                `json:"entries"`
	Drawings []json.RawMessage      `json:"drawings"`
	Hints    machine.Drawing        `json:"hints"`
	Meanings map[model.Cause]string `json:"meanings"`

	// encoded is all of that. It has no "<", so it cannot end the element that holds it.
	encoded []byte
	// withoutWorkings and withoutDrawing count the entries for which there was no room.
	withoutWorkings, withoutDrawing int
}

// pack gives the room to the worst errors first, and stores equal drawings once.
func pack(run Run) (*content, error) {
	c := &content{Entries: []entry{}, Hints: run.Theory.Drawing, Meanings: map[model.Cause]string{}}
	for _, found := range run.Findings {
		c.Entries = append(c.Entries, found.entries...)
	}
	slices.SortStableFunc(c.Entries, worstFirst)
	for _, e := range c.Entries {
		for _, cause := range causesIn(e.Cause) {
			c.Meanings[cause] = meanings[cause]
		}
	}
	if err := c.fitWorkings(workingsBytes); err != nil {
		return nil, err
	}
	if err := c.fitDrawings(drawingsBytes); err != nil {
		return nil, err
	}
	var err error
	c.encoded, err = json.Marshal(c)
	return c, err
}

func worstFirst(a, b entry) int {
	rank := func(e entry) int {
		if e.Correct {
			return len(kinds)
		}
		return slices.Index(kinds, e.Reply.Kind)
	}
	probability := func(e entry) float64 { return *cmp.Or(e.Reply.Probability, new(0.0)) }
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(probability(b), probability(a)))
}

func (c *content) fitWorkings(room int) error {
	for i := range c.Entries {
		encoded, err := json.Marshal(c.Entries[i].Workings)
		if err != nil {
			return err
		}
		if len(encoded) > room {
			c.Entries[i].Workings = nil
			c.withoutWorkings++
		} else {
			room -= len(encoded)
		}
	}
	return nil
}

func (c *content) fitDrawings(room int) error {
	// The models of several folds may see an environment alike.
	byContent := map[string]*int{}
	places := map[*views]*int{}
	for i := range c.Entries {
		e := &c.Entries[i]
		if _, isMet := places[e.views]; !isMet {
			encoded, err := json.Marshal(e.views)
			if err != nil {
				return err
			}
			if byContent[string(encoded)] == nil && len(encoded) <= room {
				room -= len(encoded)
				byContent[string(encoded)] = new(len(c.Drawings))
				c.Drawings = append(c.Drawings, encoded)
			}
			places[e.views] = byContent[string(encoded)]
		}
		if e.Drawing = places[e.views]; e.Drawing == nil {
			c.withoutDrawing++
		}
	}
	return nil
}
