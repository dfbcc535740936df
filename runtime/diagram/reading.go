package diagram

// Reading is what was found in a picture. All places are in the picture's own pixels, as it is shown.
type Reading struct {
	Width, Height int
	// Labels are all the texts, titles too, from top to bottom.
	Labels []Label
	Arrows []Arrow
}

// Label is a text of one or more lines.
type Label struct {
	Text string
	Box  Box
	// Score is the confidence in the text, from 0 to 1.
	Score float64
}

// Arrow is a line with a head. One that forks, or has a head at each end, is several.
type Arrow struct {
	// Path runs from the tail to the head.
	Path []Point
	// Links are the rival ways to read it, likeliest first. What their scores leave of 1 is the chance that it is no
	// arrow, or that it ends at something with no label.
	Links []Link
}

// Link joins two labels, by their positions in Labels.
type Link struct {
	From, To int
	// Score is the probability that the arrow means this.
	Score float64
}

// Point is a place. Y grows downward.
type Point struct{ X, Y float64 }

// Box is an upright rectangle.
type Box struct{ Left, Top, Right, Bottom float64 }
