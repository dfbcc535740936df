package main

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/p3-lang/p3/cmd/internal/launch"
	"github.com/p3-lang/p3/cmd/internal/sketch"
	"github.com/p3-lang/p3/runtime/diagram"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/foodweb"
	"github.com/p3-lang/p3/theory/foodweb/webfile"
)

// graph is a web with its arrows from food to eater.
func (w *writer) graph(b web) (g sketch.Graph) {
	for _, name := range b.names {
		if w.chance(0.15) { // real labels are longer than ours
			name = w.say("{other|young|red-tailed|common|great northern} " + name + " {|||and eggs|(adult)}")
		}
		g.Names = append(g.Names, name)
	}
	for _, link := range b.links {
		g.Links = append(g.Links, [2]int{link.food, link.eater})
	}
	return g
}

// eachSketch renders pictures of webs on all processors. A picture's number is its seed.
func eachSketch(first, count int, use func(number int, drawn *sketch.Sketch)) {
	kit := launch.Must(sketch.OpenKit())
	allHabitats := rows(habitats)
	numbers := make(chan int)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for number := range numbers {
				w := &writer{Rand: rand.New(rand.NewPCG(uint64(number), 3))}
				use(number, launch.Must(kit.Draw(w.Rand, w.graph(w.web(pick(w, allHabitats))))))
			}
		})
	}
	for i := range count {
		numbers <- first + i
	}
	close(numbers)
	workers.Wait()
}

// sketches saves some in a directory, each with its typed web too.
func sketches(dir string, first, count int) {
	launch.Check(os.MkdirAll(dir, 0o750))
	eachSketch(first, count, func(number int, drawn *sketch.Sketch) {
		path := filepath.Join(dir, fmt.Sprintf("%05d", number))
		launch.Check(drawn.Save(path))
		launch.Check(os.WriteFile(path+".txt", []byte(typedWeb(webOf(drawn))), 0o600))
	})
}

// webOf has the links that were drawn between labels.
func webOf(drawn *sketch.Sketch) *webfile.Web {
	web := &webfile.Web{}
	number := func(label int) int {
		name := drawn.Labels[label].Text
		if !slices.Contains(web.Names, name) {
			web.Names = append(web.Names, name)
		}
		return slices.Index(web.Names, name)
	}
	for _, a := range drawn.Arrows {
		if a.From >= 0 && a.To >= 0 {
			web.Links = append(web.Links, webfile.Link{Food: number(a.From), Eater: number(a.To)})
		}
	}
	return web
}

func typedWeb(web *webfile.Web) string {
	var typed strings.Builder
	for _, link := range web.Links {
		fmt.Fprintf(&typed, "%q -> %q\n", web.Names[link.Food], web.Names[link.Eater])
	}
	return typed.String()
}

// The food web's model learns how far to trust the reader from these sketches, which the reader was not trained on.
const firstReadSketch, readSketches = 50_000, 300

// addPictures adds what is read in some sketches, with their true webs as labels.
func (w *writer) addPictures() {
	envs := make([]*world.Env, readSketches)
	launch.Must(exec.LookPath("tesseract"))
	eachSketch(firstReadSketch, readSketches, func(number int, drawn *sketch.Sketch) {
		var file bytes.Buffer
		launch.Check(png.Encode(&file, drawn.Picture))
		id := fmt.Sprint("picture ", number)
		r, err := diagram.Read(context.Background(), id, file.Bytes())
		if err != nil {
			log.Print("left out ", err)
			return
		}
		env := foodweb.FromReading(r).Environment(id)
		foodweb.LabelByName(&env, webOf(drawn))
		envs[number-firstReadSketch] = launch.Must(env.Build())
	})
	for _, env := range envs {
		if env != nil {
			launch.Check(w.AddEnvironment(env))
		}
	}
}
