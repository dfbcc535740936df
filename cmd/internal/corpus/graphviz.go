package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/p3-lang/p3/cmd/internal/launch"
)

// graphvizStyle is a pattern for say.
const graphvizStyle = `
	graph [dpi={72|96|96|120}, rankdir={TB|BT|BT|LR}, bgcolor={white|white|white|ivory|aliceblue}, pad=0.2];
	node [shape={box|box|ellipse|ellipse|oval|plaintext|hexagon|octagon|note|Mrecord|cylinder|diamond},
		fontname="{Times-Roman|Helvetica|DejaVu Sans|Courier|Carlito}", fontsize={12|14|14|16|18},
		{|style=filled, fillcolor={lightblue|palegreen|gold|lightgrey|mistyrose}|style=rounded|penwidth=2}];
	edge [color={black|black|black|gray30|darkgreen|firebrick|navy}, penwidth={1|1|1.5|2},
		arrowhead={normal|normal|normal|vee|empty}, arrowsize={1|1|0.8|1.3}];`

// byGraphviz has that program draw webs in its own way, and types each. The reader is trained on none of these.
func byGraphviz(dir string, count int) {
	launch.Check(os.MkdirAll(dir, 0o750))
	allHabitats := rows(habitats)
	for number := range count {
		w := &writer{Rand: rand.New(rand.NewPCG(uint64(number), 5))}
		truth := w.web(pick(w, allHabitats))
		var links strings.Builder
		for _, link := range truth.links {
			fmt.Fprintf(&links, "%q -> %q\n", truth.names[link.food], truth.names[link.eater])
		}
		path := filepath.Join(dir, fmt.Sprintf("%05d", number))
		launch.Check(os.WriteFile(path+".txt", []byte(truth.typed()), 0o600))
		launch.Check(os.WriteFile(path+".dot", []byte("digraph {"+w.say(graphvizStyle)+links.String()+"}"), 0o600))
		launch.Must(launch.Try(io.Discard, "dot", "-Tpng", "-o"+path+".png", path+".dot"))
	}
}
