package sketch

import (
	"cmp"
	"fmt"
	"os/exec"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"
)

// pointsPerInch turns Graphviz's lengths into pixels.
const pointsPerInch = 72

var shapeNames = map[shape]string{ellipse: "ellipse", hexagon: "hexagon", diamond: "diamond"}

// layOutByGraphviz has that program place the nodes and route the arrows, which are then painted as any others are.
func (s *sketcher) layOutByGraphviz(g Graph) error {
	for _, name := range g.Names {
		s.nodes = append(s.nodes, s.newNode(name))
	}
	layout, err := s.runGraphviz(g)
	for try := 0; err != nil && try < 3; try++ { // it gives up on a few graphs, with some settings
		layout, err = s.runGraphviz(g)
	}
	if err != nil {
		return fmt.Errorf("running Graphviz: %w", err)
	}
	for line := range strings.Lines(string(layout)) {
		s.readLayout(strings.Fields(line))
	}
	s.fit(s.between(4, 30))
	if s.style.text.plate != diamond && s.chance(0.3) { // other tools curve more, and may pass behind a node
		s.routes, s.style.linked = nil, 1
		s.routeAll(g.Links)
	}
	return nil
}

func (s *sketcher) runGraphviz(g Graph) ([]byte, error) {
	engine := pick(s, "dot", "dot", "dot", "dot", "dot", "neato", "fdp", "circo")
	command := exec.Command("dot", "-K"+engine, "-Tplain")
	command.Stdin = strings.NewReader(s.dot(g, engine))
	return command.Output()
}

// dot describes the graph by numbers and sizes alone.
func (s *sketcher) dot(g Graph, engine string) string {
	splines := pick(s, "true", "true", "true", "true", "polyline")
	if engine == "dot" && s.chance(0.15) {
		splines = "ortho"
	}
	var dot strings.Builder
	fmt.Fprint(&dot, `digraph { overlap=false; sep="+16";`)
	fmt.Fprintf(&dot, `rankdir=%s; splines=%s; nodesep=%.2f; ranksep=%.2f; start=%d;`,
		pick(s, "TB", "BT", "BT", "LR"), splines, s.between(0.2, 0.6), s.between(0.45, 1), s.IntN(1000))
	fmt.Fprintf(&dot, "edge [arrowsize=%.2f];", s.style.arrow.headLength/10)
	for i, n := range s.nodes {
		outline := cmp.Or(shapeNames[n.outline], "box")
		size := r2.Scale(1.0/pointsPerInch, n.plate.Size())
		fmt.Fprintf(&dot, `%d [label="", fixedsize=true, shape=%s, width=%f, height=%f];`, i, outline, size.X, size.Y)
	}
	for _, link := range g.Links {
		fmt.Fprintf(&dot, "%d -> %d;", link[0], link[1])
	}
	return dot.String() + "}"
}

// readLayout takes one line of Graphviz's plain output.
func (s *sketcher) readLayout(fields []string) {
	number := func(i int) float64 {
		x, _ := strconv.ParseFloat(fields[i], 64) // the format has a number there
		return x
	}
	point := func(i int) r2.Vec { return vec(pointsPerInch*number(i), -pointsPerInch*number(i+1)) }
	switch fields[0] {
	case "node":
		s.nodes[int(number(1))].move(point(2))
	case "edge":
		var corners []r2.Vec
		for i := 4; i+8 <= 4+2*int(number(3)); i += 6 {
			corners = append(corners, bezier(point(i), point(i+2), point(i+4), point(i+6))...)
		}
		if path := paced(corners); len(path) > 1 {
			// The curve stops where the head starts.
			last := path[len(path)-1]
			tip := step(last, direction(path[len(path)-2], last), s.style.arrow.headLength+pace)
			r := route{from: s.nodes[int(number(1))], to: s.nodes[int(number(2))], path: paced(append(path, tip))}
			s.routes = append(s.routes, r)
		}
	}
}
