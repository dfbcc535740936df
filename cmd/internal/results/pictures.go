package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/p3-lang/p3/cmd/internal/launch"
	"github.com/p3-lang/p3/cmd/internal/links"
	"github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/theory/foodweb"
)

// pictures scores the links that are read in each directory of pictures, and then the exam questions.
func pictures() {
	textbook := filepath.Join(os.Getenv("P3_DATA"), "pictures")
	launch.Head("Pictures", "Number", "Too doubtful", "F1 of each arrow's best link", "F1 of the model's links")
	linksRow("Textbook", textbook)
	linksRow("Drawn by Graphviz", rendered("graphviz", "100"))
	linksRow("Our renders, unseen", rendered("sketches", "90000", "200"))
	linksRow("AI2D's layouts, redrawn", rendered("redrawn", filepath.Join(os.Getenv("P3_DATA"), "ai2d", "annotations")))

	const imported = "build/data/pictures"
	launch.Check(os.RemoveAll(imported))
	launch.Must(launch.Try(io.Discard, "bin/foodweb", "import", textbook, "--out", imported))
	fmt.Println("\nExam questions, from pixels:", cell(evaluate("bin/foodweb eval --data "+imported)))
}

// rendered has the corpus command make pictures of a kind, and returns their directory.
func rendered(kind string, args ...string) string {
	dir := filepath.Join("build", "data", kind)
	launch.Check(os.RemoveAll(dir))
	launch.Must(launch.Try(io.Discard, append([]string{"go", "run", "./cmd/internal/corpus", kind, dir}, args...)...))
	return dir
}

// linksRow counts a picture that cannot be read as one in which nothing was found.
func linksRow(name, dir string) {
	domain := foodweb.Domain()
	m := launch.Must(model.Decode(domain.Theory, domain.Model))
	var byArrow, byModel links.Score
	files, doubtful := launch.Must(filepath.Glob(filepath.Join(dir, "*.png"))), 0
	for _, file := range files {
		truth := string(launch.Must(os.ReadFile(strings.TrimSuffix(file, "png") + "txt")))
		view := &model.View{}
		env, err := domain.ParseEnvironment(context.Background(), file, launch.Must(os.ReadFile(file)))
		if err == nil {
			view, err = launch.Must(m.View(context.Background(), env)), env.CheckDoubt()
		}
		if err != nil {
			doubtful++
		}
		byArrow.Add(links.Best(view), truth)
		byModel.Add(links.Likely(view), truth)
	}
	f1 := func(s links.Score) string { return fmt.Sprintf("%.3f", s.F1()) }
	launch.Row(name, fmt.Sprint(len(files)), fmt.Sprint(doubtful), f1(byArrow), f1(byModel))
}
