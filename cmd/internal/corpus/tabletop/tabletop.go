// Package tabletop invents data in CLEVR's layout, at any size: scenes of simple shapes, what a simulated detector
// makes of them, and questions with answers.
//
// A question is built from the inside out, with the objects that each phrase stands for beside its words. So every
// "the" picks out one object, and the answer comes from plain Go, which owes nothing to p3. The wording is our own.
// Each scene has a seed of its own, and is written as soon as it is made, so memory does not grow with the size.
package tabletop

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Size says which scenes to make. A scene and its questions depend only on its number.
type Size struct {
	// First is the number of the first scene.
	First, Scenes int
	// QuestionsEach is the number of questions about each scene.
	QuestionsEach int
}

// image names a scene, in each of the files.
type image struct {
	Index int    `json:"image_index"`
	File  string `json:"image_filename"`
}

// Write makes scenes.json, detections.json and questions.json in dir.
func Write(dir string, size Size) error {
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return err
	}
	scenes := newList(filepath.Join(dir, "scenes.json"), "scenes")
	detections := newList(filepath.Join(dir, "detections.json"), "scenes")
	questions := newList(filepath.Join(dir, "questions.json"), "questions")
	for number := size.First; number < size.First+size.Scenes; number++ {
		d := dice{rand.New(rand.NewPCG(uint64(number), 1))}
		name := image{Index: number, File: fmt.Sprintf("table_%06d.png", number)}
		objects := d.scene()
		scenes.add(trueScene(name, objects))
		detections.add(detectedScene{image: name, Objects: d.detect(objects)})
		a := asker{dice: d, objects: objects}
		for range size.QuestionsEach {
			q := a.ask()
			q.Image = number
			questions.add(q)
		}
	}
	return errors.Join(scenes.close(), detections.close(), questions.close())
}

// list writes a file whose JSON object has one list. It keeps its first error for close.
type list struct {
	file  *os.File
	out   *bufio.Writer
	items int
	err   error
}

func newList(path, key string) *list {
	file, err := os.Create(path)
	l := &list{file: file, out: bufio.NewWriter(file), err: err}
	fmt.Fprintf(l.out, "{%q:[\n", key)
	return l
}

func (l *list) add(item any) {
	if l.err != nil {
		return
	}
	if l.items++; l.items > 1 {
		fmt.Fprint(l.out, ",")
	}
	l.err = json.NewEncoder(l.out).Encode(item)
}

func (l *list) close() error {
	if l.file == nil {
		return l.err
	}
	fmt.Fprintln(l.out, "]}")
	return errors.Join(l.err, l.out.Flush(), l.file.Close())
}

// dice makes one scene's random choices.
type dice struct{ *rand.Rand }

func (d dice) chance(p float64) bool { return d.Float64() < p }

func (d dice) between(low, high float64) float64 { return low + (high-low)*d.Float64() }

func (d dice) oneOf(words ...string) string { return words[d.IntN(len(words))] }
