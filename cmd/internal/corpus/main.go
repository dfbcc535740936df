// Command corpus generates the data sets on which the embedded models are trained.
//
//	corpus OUT_DIR THEORY_DIR
//	corpus sketches OUT_DIR FIRST COUNT
//	corpus graphviz OUT_DIR COUNT
//	corpus redrawn OUT_DIR ANNOTATIONS_DIR
//
// All of it is invented. For each domain it makes up worlds, fills in templates that pair a question with its
// logical form, or synthesizes both, and runs each form on the true world to get the answer. The questions for
// clevr come with their answers from package tabletop. It writes a data set in OUT_DIR, and for some domains an example
// environment in THEORY_DIR.
//
// The other forms make pictures with the truth about each: sketches to train the reader of diagrams, and two kinds to
// measure it.
//
// A fixed seed makes the output the same each time. So a change to the order in which random numbers are drawn
// changes the data, and the models must then be trained again.
package main

import (
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"

	"github.com/p3-lang/p3/cmd/internal/launch"
	"github.com/p3-lang/p3/runtime/data"
)

func main() {
	number := func(arg string) int { return launch.Must(strconv.Atoi(arg)) }
	switch args := os.Args[1:]; {
	case len(args) == 2:
		dataSets(args[0], args[1])
	case len(args) == 4 && args[0] == "sketches":
		sketches(args[1], number(args[2]), number(args[3]))
	case len(args) == 3 && args[0] == "graphviz":
		byGraphviz(args[1], number(args[2]))
	case len(args) == 3 && args[0] == "redrawn":
		redrawn(args[1], args[2])
	default:
		log.Fatal("usage: see go doc ./cmd/internal/corpus")
	}
}

func dataSets(outDir, theoryDir string) {
	domains := map[string]func(*writer){
		"scene": desks, "geoquery": islands, "foodweb": webs, "clevr": tabletops, "nlvr": boxes,
	}
	for name, build := range domains {
		w := &writer{
			Rand:      rand.New(rand.NewPCG(1, 2)),
			Draft:     &data.Draft{},
			domainDir: filepath.Join(theoryDir, name),
		}
		build(w)
		launch.Check(w.Write(filepath.Join(outDir, name)))
	}
}
