package ccg

// edge is one step of a parse: a way to make a node from a match, or from one or two other nodes.
type edge struct {
	kind        edgeKind
	left, right int32
	parent      int32
}

// edgeKind says what an edge's left and right are. From forward on, both are nodes.
type edgeKind uint8

const (
	lexical          edgeKind = iota // left is a match, and right the token at which the span ends
	rooted                           // left is a whole parse, and right the token at which it starts
	unary                            // left is a node, and right a rule
	forward                          // A/B B => A
	backward                         // B A\B => A
	forwardComposed                  // A/B B/C => A/C
	backwardComposed                 // B\C A\B => A\C
)

func (k edgeKind) isBinary() bool   { return k >= forward }
func (k edgeKind) isComposed() bool { return k >= forwardComposed }
func (k edgeKind) isBackward() bool { return k == backward || k == backwardComposed }

// binaryEdge puts the nodes of a function and its argument in the order of the sentence.
func binaryEdge(kind edgeKind, function, argument int32) edge {
	if kind.isBackward() {
		return edge{kind: kind, left: argument, right: function}
	}
	return edge{kind: kind, left: function, right: argument}
}
