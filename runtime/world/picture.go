package world

import (
	"errors"
	"fmt"
)

// Picture is what was seen in the picture that an environment was read from, for drawing over it. Places are in its
// pixels, as it is shown. It is no part of the environment's JSON, so a data set does not keep it.
type Picture struct {
	// ID is set by a server, and stands for the picture in later requests to it.
	ID     string         `json:"id,omitempty"`
	Width  int            `json:"width"`
	Height int            `json:"height"`
	Labels []PictureLabel `json:"labels"`
	Arrows []PictureArrow `json:"arrows"`
	// Doubt, if set, says why no question may be answered from this reading, and what was found.
	Doubt string `json:"doubt,omitempty"`
}

// PictureLabel is a text in a picture.
type PictureLabel struct {
	// Entity is the id of the entity that it became.
	Entity string `json:"entity"`
	Text   string `json:"text"`
	// Box has its left, top, right and bottom.
	Box    [4]float64 `json:"box"`
	Score  float64    `json:"score"`
	Unsure bool       `json:"unsure"`
}

// PictureArrow is an arrow in a picture.
type PictureArrow struct {
	// Path has the x and y of points from the tail to the head.
	Path [][2]float64 `json:"path"`
	// Links are the rival ways to read it, likeliest first. There may be none.
	Links  []PictureLink `json:"links"`
	Unsure bool          `json:"unsure"`
	// Faint marks one that is probably no arrow.
	Faint bool `json:"faint"`
}

// PictureLink has the ids of the entities at an arrow's tail and head, and the probability that it joins them.
type PictureLink struct {
	From  string  `json:"from"`
	To    string  `json:"to"`
	Score float64 `json:"score"`
}

// ErrDoubtful marks the refusal to answer from a picture that was read too doubtfully.
var ErrDoubtful = errors.New("the reading of the picture is too doubtful to answer from")

// CheckDoubt returns an [ErrDoubtful] if e was read from a picture, and so doubtfully that it may only be viewed.
func (e *Env) CheckDoubt() error {
	if e == nil || e.Picture == nil || e.Picture.Doubt == "" {
		return nil
	}
	const advice = "Try a clearer picture, or correct the text that `view --typed` and the playground give"
	return fmt.Errorf("%w. %s %s", ErrDoubtful, e.Picture.Doubt, advice)
}
