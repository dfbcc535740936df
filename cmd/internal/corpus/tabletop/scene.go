package tabletop

import (
	"math"
	"slices"
)

// The attributes, in the order in which English puts their words.
const (
	size = iota
	color
	material
	shape
	attributes
)

var (
	attributeNames = [attributes]string{"size", "color", "material", "shape"}
	values         = [attributes][]string{
		{"small", "large"},
		{"gray", "red", "blue", "green", "brown", "purple", "cyan", "yellow"},
		{"rubber", "metal"},
		{"cube", "sphere", "cylinder"},
	}
)

// looks has a value for each attribute. In a description, one that is not mentioned is empty.
type looks [attributes]string

// object is placed as the camera sees it: x grows to the right, and y toward the camera.
type object struct {
	looks
	x, y float64
}

const (
	fewestObjects, mostObjects = 3, 10
	halfTable                  = 3.5
	// Objects are leastDistance apart, and leastLead along each axis, so that which is left of which is plain.
	leastDistance, leastLead = 1.1, 0.2
)

func (d dice) scene() (objects []object) {
	for wanted := fewestObjects + d.IntN(mostObjects-fewestObjects+1); len(objects) < wanted; {
		o := object{looks: d.looks(), x: d.between(-halfTable, halfTable), y: d.between(-halfTable, halfTable)}
		if !slices.ContainsFunc(objects, o.crowds) {
			objects = append(objects, o)
		}
	}
	return objects
}

func (d dice) looks() (l looks) {
	for attribute := range l {
		l[attribute] = d.oneOf(values[attribute]...)
	}
	return l
}

func (o object) crowds(other object) bool {
	across, along := math.Abs(o.x-other.x), math.Abs(o.y-other.y)
	return math.Hypot(across, along) < leastDistance || min(across, along) < leastLead
}

// relation is a direction on the table.
type relation struct {
	name string
	x, y float64
	// phrases say that something lies in this direction from what follows them.
	phrases []string
}

var relations = []relation{
	{name: "right", x: 1, phrases: []string{"right of", "to the right of"}},
	{name: "left", x: -1, phrases: []string{"left of", "to the left of"}},
	{name: "front", y: 1, phrases: []string{"in front of"}},
	{name: "behind", y: -1, phrases: []string{"behind"}},
}

// from lists the objects that lie in the direction from one of them.
func (r relation) from(objects []object, anchor int) []int {
	found := []int{}
	for i, o := range objects {
		if r.x*(o.x-objects[anchor].x)+r.y*(o.y-objects[anchor].y) > 0 {
			found = append(found, i)
		}
	}
	return found
}

// written is an object's looks as the files have them.
type written struct {
	Size     string `json:"size"`
	Color    string `json:"color"`
	Material string `json:"material"`
	Shape    string `json:"shape"`
}

func (l looks) written() written { return written{l[size], l[color], l[material], l[shape]} }

// height is that of an object's centre.
func (l looks) height() float64 {
	if l[size] == "small" {
		return 0.35
	}
	return 0.7
}

type placed struct {
	written
	Place [3]float64 `json:"3d_coords"`
}

type annotatedScene struct {
	image
	Objects       []placed              `json:"objects"`
	Directions    map[string][3]float64 `json:"directions"`
	Relationships map[string][][]int    `json:"relationships"`
}

// onTable turns from the camera's axes to the table's, which the camera sees from a corner.
func onTable(x, y, z float64) [3]float64 {
	const cos, sin = 0.6, 0.8
	return [3]float64{rounded(cos*x + sin*y), rounded(sin*x - cos*y), z}
}

func rounded(x float64) float64 { return math.Round(1000*x) / 1000 }

func trueScene(name image, objects []object) annotatedScene {
	s := annotatedScene{image: name, Directions: map[string][3]float64{}, Relationships: map[string][][]int{}}
	for _, o := range objects {
		s.Objects = append(s.Objects, placed{written: o.written(), Place: onTable(o.x, o.y, o.height())})
	}
	for _, r := range relations {
		s.Directions[r.name] = onTable(r.x, r.y, 0)
		for i := range objects {
			s.Relationships[r.name] = append(s.Relationships[r.name], r.from(objects, i))
		}
	}
	return s
}
