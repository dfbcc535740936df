// Command corpus generates the data sets on which the embedded models are trained.
//
//	corpus OUT_DIR THEORY_DIR
//
// All of it is invented. For each domain it makes up worlds, fills in templates that pair a question with its
// logical form, or synthesizes both, and runs each form on the true world to get the answer. The questions for
// clevr come with their answers from package tabletop. It writes a data set in OUT_DIR, and for some domains an example
// environment in THEORY_DIR.
//
// A fixed seed makes the output the same each time. So a change to the order in which random numbers are drawn
// changes the data, and the models must then be trained again.
package main

import (
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/p3-lang/p3/cmd/internal/launch"
	"github.com/p3-lang/p3/runtime/data"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: corpus OUT_DIR THEORY_DIR")
	}
	outDir, theoryDir := os.Args[1], os.Args[2]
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
