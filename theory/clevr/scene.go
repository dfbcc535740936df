package clevr

import (
	"fmt"
	"path"
	"strings"

	"gonum.org/v1/gonum/floats"

	generated "github.com/p3-lang/p3/generated/clevr"
	"github.com/p3-lang/p3/runtime/importer"
)

// A scene is the objects of one image: the true ones, or those that a detector found.
type scene struct {
	index   int
	id      string
	objects []generated.Entity
}

func newScene(node importer.Node) scene {
	fields := node.Pick("image_index", "image_filename", "objects")
	fields[2].Expect(fields[2].Present(), "a list of objects") // or the scene would pass for an empty one
	s := scene{index: fields[0].Whole()}
	s.id = fmt.Sprint("image ", s.index)
	if fields[1].Present() {
		file := fields[1].Text()
		s.id = strings.TrimSuffix(file, path.Ext(file)) // the index alone is not unique across CLEVR's splits
	}
	return s
}

// readScene places each object as the camera sees it, from which CLEVR's relationships follow.
func readScene(node importer.Node) scene {
	s := newScene(node)
	fields := node.Pick("objects", "directions")
	fields[1].Expect(fields[1].Present(), "the directions right and front")
	directions := fields[1].Pick("right", "front")
	right, front := readPoint(directions[0]), readPoint(directions[1])
	for i, object := range fields[0].Each() {
		entity := readObject(i, object)
		place := readPoint(object.Pick("3d_coords")[0])
		entity.Rightward, entity.Forward = floats.Dot(place, right), floats.Dot(place, front)
		s.objects = append(s.objects, entity)
	}
	return s
}

func readDetected(node importer.Node) scene {
	s := newScene(node)
	for i, object := range node.Pick("objects")[0].Each() {
		entity := readObject(i, object)
		fields := object.Pick("position", "confidence")
		place, confidence := readPoint(fields[0]), fields[1].Number()
		fields[1].Expect(confidence >= 0 && confidence <= 1, "a number from 0 to 1")
		entity.Rightward, entity.Forward, entity.Confidence = place[0], place[1], &confidence
		s.objects = append(s.objects, entity)
	}
	return s
}

// readPoint returns where a point lies on the table, without its height.
func readPoint(node importer.Node) []float64 {
	numbers := node.Items()
	if !node.Expect(len(numbers) == 2 || len(numbers) == 3, "a list of two or three numbers") {
		return make([]float64, 2)
	}
	return []float64{numbers[0].Number(), numbers[1].Number()}
}

func readObject(i int, object importer.Node) generated.Entity {
	fields := object.Pick("size", "color", "material", "shape")
	size := readWord(fields[0], "small", "large")
	color := readWord(fields[1], "gray", "red", "blue", "green", "brown", "purple", "cyan", "yellow")
	material := readWord(fields[2], "rubber", "metal")
	shape := readWord(fields[3], "cube", "sphere", "cylinder")
	return generated.Entity{
		ID:       fmt.Sprint("object ", i+1),
		Name:     strings.Join([]string{size, color, material, shape}, " "),
		SeenSize: generated.Bulk(size), SeenColor: generated.Hue(color),
		SeenMaterial: generated.Stuff(material), SeenShape: generated.Solid(shape),
	}
}

func readWord(node importer.Node, words ...string) string {
	i := importer.Choose(node.Text(), words)
	if !node.Expect(i >= 0, "one of "+strings.Join(words, ", ")) {
		return ""
	}
	return words[i]
}
