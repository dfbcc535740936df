package webfile

import (
	"fmt"
	"html"
	"strings"

	"github.com/p3-lang/p3/runtime/importer"
	"github.com/p3-lang/p3/runtime/limit"
)

// drawing is what DOT and Mermaid have in common. A node may get its label after its arrows, so names come last.
type drawing struct {
	*builder
	nodes  []*node
	byID   map[string]*node
	arrows []arrow
	// reversed is a line whose caption says that arrows point to the food.
	reversed int
	// example shows how this format labels an arrow.
	example string
}

type node struct {
	id, label string
	line      int
	// hidden nodes are there for the layout, and those of a legend to explain the others.
	hidden, legend bool
	// fault says why the node cannot be an organism.
	fault    string
	organism int
}

// heads says which ends of a line have an arrowhead.
type heads int

const (
	forward heads = iota
	backward
	undirected // both or neither
)

type arrow struct {
	from, to *node
	heads    heads
	label    string
	line     int
}

func newDrawing(b *builder, example string) *drawing {
	return &drawing{builder: b, byID: map[string]*node{}, example: example}
}

func (d *drawing) node(id string, line int) (*node, error) {
	known := d.byID[id]
	if known != nil {
		return known, nil
	}
	if err := limit.Entities.Check(len(d.nodes) + 1); err != nil {
		return nil, d.at(line, err)
	}
	n := &node{id: id, line: line}
	d.byID[id] = n
	d.nodes = append(d.nodes, n)
	return n, nil
}

// join draws an arrow like the given one from each of some nodes to each of some others.
func (d *drawing) join(from, to []*node, like arrow) error {
	if err := limit.Links.Check(len(d.arrows) + len(from)*len(to)); err != nil {
		return d.at(like.line, err)
	}
	for _, like.from = range from {
		for _, like.to = range to {
			d.arrows = append(d.arrows, like)
		}
	}
	return d.ctx.Err()
}

// caption takes note of a title or comment.
func (d *drawing) caption(line int, caption string) {
	if d.reversed == 0 && d.reversesArrows(caption) {
		d.reversed = line
	}
}

func (n *node) name() string {
	if n.label != "" {
		return n.label
	}
	return n.id
}

var legendNames = wordSet("legend key title caption note")

func isLegend(name string) bool {
	words := strings.Join(wordsOf(name), " ")
	words = strings.TrimPrefix(words, "cluster ")
	return legendNames[words]
}

func (d *drawing) addOrganisms() error {
	seen := map[int]bool{}
	for _, n := range d.nodes {
		if n.legend || n.hidden {
			d.remark("Left out as a legend or as invisible", quote(n.name()))
			continue
		}
		if n.fault != "" {
			return d.errorf(n.line, "%s %s", quote(n.name()), n.fault)
		}
		id, err := d.organism(n.name(), importer.Key)
		if err != nil {
			return d.at(n.line, err)
		}
		if seen[id] {
			d.remark("Repeated names, each read as one organism", quote(n.name()))
		}
		seen[id] = true
		n.organism = id
	}
	return nil
}

// senseOf says whether an arrow's first node eats its second or is eaten by it.
func (d *drawing) senseOf(a arrow, labelled sense) (sense, error) {
	switch {
	case labelled == unclear:
		return unclear, fmt.Errorf(`cannot tell who eats whom from the label %s; use "eats" or "eaten by", as in %s`,
			quote(a.label), d.example)
	case labelled != unstated && a.heads == backward:
		return unclear, fmt.Errorf("the label %s on a reversed arrow can be read either way; "+
			"write it forwards, as in %s",
			quote(a.label), d.example)
	case labelled != unstated:
		return labelled, nil
	case a.heads == undirected:
		return unclear, fmt.Errorf("the line between %s and %s has no one direction; "+
			"draw an arrow from the food to its eater, or label it, as in %s",
			quote(a.from.name()), quote(a.to.name()), d.example)
	case a.heads == backward:
		return eats, nil
	default:
		return eatenBy, nil
	}
}

// isLink reports whether an arrow joins two organisms.
func (d *drawing) isLink(a arrow) (bool, error) {
	if a.from.legend && a.to.legend {
		d.caption(a.line, a.from.name()+" -> "+a.to.name())
		if labelSense(a.label) == eats && d.reversed == 0 {
			d.reversed = a.line
		}
		return false, nil
	}
	for _, n := range []*node{a.from, a.to} {
		if n.legend || n.hidden {
			return false, fmt.Errorf("%s is invisible or in the legend; draw the arrow between organisms",
				quote(n.name()))
		}
	}
	return true, nil
}

// addLinks turns the arrows into links, and refuses labels that leave the direction in doubt.
func (d *drawing) addLinks(format string) error {
	if err := d.addOrganisms(); err != nil {
		return err
	}
	labels := map[string]sense{}
	firstLines := map[sense]int{}
	drawn := map[[2]*node]sense{}
	for _, a := range d.arrows {
		isLink, err := d.isLink(a)
		if err != nil {
			return d.at(a.line, err)
		}
		if !isLink {
			continue
		}
		labelled, seen := labels[a.label]
		if !seen {
			labelled = labelSense(a.label)
			labels[a.label] = labelled
		}
		stated, err := d.senseOf(a, labelled)
		if err != nil {
			return d.at(a.line, err)
		}
		if firstLines[labelled] == 0 {
			firstLines[labelled] = a.line
		}
		if labelled != unstated {
			ends := [2]*node{a.from, a.to}
			if drawn[ends] != unstated && drawn[ends] != labelled {
				return d.errorf(a.line, `this arrow is labelled both "eats" and "eaten by"; `+
					`if each eats the other, draw one each way`)
			}
			drawn[ends] = labelled
		}
		link := Link{Food: a.from.organism, Eater: a.to.organism}
		if stated == eats {
			link = Link{Food: a.to.organism, Eater: a.from.organism}
		}
		if err := d.link(link); err != nil {
			return d.at(a.line, err)
		}
	}
	return d.describe(format, firstLines)
}

func (d *drawing) describe(format string, firstLines map[sense]int) error {
	plain := firstLines[unstated]
	d.byConvention = plain > 0
	switch {
	case plain > 0 && firstLines[eats] > 0:
		return d.errorf(plain, `an arrow on line %d is labelled "eats", so this one may point either way; `+
			`label every arrow "eats" or "eaten by", as in %s`, firstLines[eats], d.example)
	case plain > 0 && d.reversed > 0:
		return d.errorf(d.reversed, `this says that arrows point to the food; label them "eats", as in %s`, d.example)
	case firstLines[eats] > 0 && firstLines[eatenBy] > 0:
		d.note("Read as " + format + `: each arrow's label says whether it means "eats" or "is eaten by".`)
	case firstLines[eats] > 0:
		d.note("Read as " + format + ": each arrow points from an eater to its food, as the labels say.")
	default:
		d.note("Read as " + format + ": each arrow points from a food to its eater.")
	}
	return nil
}

var (
	breakTag = lazily(`(?i)</?(br|td|tr|p|div)\b[^<>]*>`)
	otherTag = lazily(`</?[a-zA-Z][^<>]*>`)
)

// withoutHTML returns the text that markup shows.
func withoutHTML(markup string) string {
	if strings.Contains(markup, "<") {
		markup = breakTag().ReplaceAllString(markup, " ")
		markup = otherTag().ReplaceAllString(markup, "")
	}
	return html.UnescapeString(markup)
}

// withoutEmoji removes the pictures that decorate a label, unless they are all of it.
func withoutEmoji(label string) string {
	bare := strings.TrimSpace(strings.Map(func(r rune) rune {
		isSymbol := r >= 0x2600 && r <= 0x27bf && r != '♀' && r != '♂'
		if isSymbol || r >= 0x1f000 && r <= 0x1faff || r == '\ufe0f' || r == '\u200d' {
			return -1
		}
		return r
	}, label))
	if bare == "" {
		return strings.TrimSpace(label)
	}
	return bare
}
