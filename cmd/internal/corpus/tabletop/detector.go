package tabletop

import "math"

type detection struct {
	written
	Position   [3]float64 `json:"position"`
	Confidence float64    `json:"confidence"`
}

type detectedScene struct {
	image
	Objects []detection `json:"objects"`
}

// The detector's chance of each mistake, for one object.
const (
	missChance    = 0.003
	doubleChance  = 0.004
	misreadChance = 0.008
	// hardChance is that of an object which is seen rightly, but with little confidence.
	hardChance = 0.03
)

// The standard deviations of a position, for a detection that is sure and for one that is not.
const sureNoise, unsureNoise = 0.06, 0.15

// detect lists what a detector finds, in an order of its own.
func (d dice) detect(objects []object) []detection {
	found := []detection{}
	for _, i := range d.Perm(len(objects)) {
		o := objects[i]
		switch {
		case d.chance(missChance):
			continue
		case d.chance(misreadChance):
			found = append(found, d.sighting(d.misread(o), d.between(0.6, 0.98), unsureNoise))
		case d.chance(hardChance):
			found = append(found, d.sighting(o, d.between(0.8, 0.98), unsureNoise))
		default:
			found = append(found, d.sighting(o, d.between(0.975, 1), sureNoise))
		}
		if d.chance(doubleChance) {
			if d.chance(0.5) {
				o = d.misread(o)
			}
			found = append(found, d.sighting(o, d.between(0.5, 0.9), unsureNoise))
		}
	}
	return found
}

// misread changes one attribute.
func (d dice) misread(o object) object {
	attribute := d.IntN(attributes)
	for truth := o.looks[attribute]; o.looks[attribute] == truth; {
		o.looks[attribute] = d.oneOf(values[attribute]...)
	}
	return o
}

func (d dice) sighting(o object, confidence, noise float64) detection {
	x, y := o.x+noise*d.NormFloat64(), o.y+noise*d.NormFloat64()
	return detection{
		written:    o.written(),
		Position:   [3]float64{rounded(x), rounded(y), o.height()},
		Confidence: math.Round(100*confidence) / 100,
	}
}
