package vm

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/p3-lang/p3/runtime/internal/weights"
	"github.com/p3-lang/p3/runtime/value"
	"github.com/p3-lang/p3/runtime/world"
)

// An instance of a pick-one predicate has values of its own: the classes that its vector scores, and None for what
// they leave. Their probabilities are given, and a few built-in weights calibrate them. At zero those change nothing.

// Calibration names the feature that every pick-one predicate has.
const Calibration = "calibration"

var (
	calibrationItem = weights.NewName(Calibration)
	// logScoreKey is an inverse temperature, less one. doubtKey gives back what trust took from the rivals.
	logScoreKey = weights.NewName("log score")
	doubtKey    = weights.NewName("doubt")
)

// A timid detector's scores make poor probabilities: three things at 0.6 would likeliest be two, and one at 0.4 would
// be nothing. So where a theory calls them confidences, a detection that is worth reporting keeps only part of its
// doubt.
const (
	// leastTrusted is the confidence from which a detection is taken to be real.
	leastTrusted = 0.25
	// keptDoubt is the doubt that is kept whole, and also the share that is kept of the rest.
	keptDoubt = 0.1
	// A rival class keeps at least this power of its odds against the top one, so that a tie stays a tie.
	rivalPower = 4
)

const (
	// rounding is the most that scores may leave, and yet be taken to sum to one.
	rounding = 1e-9
	// leastLogScore keeps a vanishing score from making a huge feature.
	leastLogScore = -15
)

// AddOneOf is Add for a pick-one predicate, given its vector and the score of its own features.
func (p *Pending) AddOneOf(vector Word, score func(*Weights) float64) int {
	m := p.machine
	p.giving = false
	m.CountApart(p.began)
	p.offer(vector)
	isCertain := len(p.classes) == 1
	p.offerSettled()
	first := len(m.offers)
	for _, chance := range p.given {
		m.offers = append(m.offers, offer{logScore: max(math.Log(chance), leastLogScore)})
	}
	offers := m.offers[first:]
	if m.Theory.Schema.Predicates[p.key[0]].OneOf.Scores == world.Confidences {
		p.trust(offers)
	}

	in := m.add(p.key, len(p.classes))
	in.meanings = m.Tuple(p.classes...)
	in.scored = !isCertain
	in.offered = first
	for v, class := range p.classes {
		if in.scored {
			m.Scores[int(in.First)+v] = p.score(class, offers[v], score)
		}
	}
	return p.settle(in)
}

// offer has what calibration knows of one value. doubt is the log of the factor by which trust lowered its odds.
type offer struct{ logScore, doubt float64 }

// score is what the weights add to the log probability of a class.
func (p *Pending) score(class Word, own offer, features func(*Weights) float64) (score float64) {
	m := p.machine
	m.eachCalibration(p.group, class, own, func(f weights.Feature, amount float64) {
		score += amount * m.Policy.Weights.Weight(f)
	})
	if len(m.Theory.Predicates[p.group.Predicate].Features) > 0 {
		score += features(m.classWeights(p.group, class))
	}
	return score
}

// offer lists the possible values with the detector's own probabilities.
func (p *Pending) offer(vector Word) {
	m := p.machine
	p.classes = p.classes[:0]
	if vector != value.None {
		p.offerScored(&m.Env.Vectors[vector], m.Theory.Schema.Predicates[p.key[0]].OneOf.Scores)
	}
	total := floats.Sum(p.given)
	if 1-total > rounding {
		p.offerClass(value.None, 1-total)
	} else {
		floats.Scale(1/total, p.given)
	}
}

// trust lowers the odds of every value against the top class, and notes by how much.
func (p *Pending) trust(offers []offer) {
	top, named := 0.0, 0.0
	for v, chance := range p.given {
		if p.classes[v] != value.None {
			top = max(top, chance)
			named += chance
		}
	}
	doubt := 1 - top
	if named < leastTrusted || doubt <= keptDoubt {
		return
	}
	kept := keptDoubt + (doubt-keptDoubt)*keptDoubt
	shrink := kept / (1 - kept) * top / doubt
	for v, chance := range p.given {
		factor := shrink
		if p.classes[v] != value.None {
			factor = max(shrink, math.Pow(chance/top, rivalPower-1))
		}
		p.given[v] *= factor
		offers[v].doubt = -math.Log(factor)
	}
	floats.Scale(1/floats.Sum(p.given), p.given)
}

func (p *Pending) offerScored(v *world.Vector, scale world.Scale) {
	if len(v.Classes) == 0 {
		return
	}
	most := floats.Max(v.Values)
	for i, class := range v.Classes {
		chance := v.Values[i] / max(most, 1) // so that their sum is finite
		if scale == world.Logits {
			chance = math.Exp(v.Values[i] - most)
		}
		if chance > 0 {
			p.offerClass(class, chance)
		}
	}
}

// offerClass adds to a class's probability, since two names may be one class.
func (p *Pending) offerClass(class Word, chance float64) {
	if at := slices.Index(p.classes, class); at >= 0 {
		p.given[at] += chance
		return
	}
	p.classes = append(p.classes, class)
	p.given = append(p.given, chance)
}

// offerSettled adds the class that the instance is sure to have, although it may have no score.
func (p *Pending) offerSettled() {
	m := p.machine
	if name, isForced := m.forcedValue(p.key); isForced {
		p.offerClass(m.class(name), 0)
	}
	if known, isKnown := m.Env.Known[p.key[0]].Value(p.key[1:]); isKnown {
		p.offerClass(known, 0)
	}
	if !m.Policy.Given {
		return
	}
	if label, isLabelled := m.Env.Labels[p.key[0]].Value(p.key[1:]); isLabelled {
		p.offerClass(label, 0)
	}
}

// valueFor returns the number of the value that a label stands for. A class that is not on offer is none of those
// that are. It returns Open if that cannot be either.
func (m *Machine) valueFor(in *Instance, label Word) int32 {
	if !in.Group.isOpen {
		return int32(label)
	}
	v := slices.Index(m.Items(in.meanings), label)
	if v < 0 {
		v = slices.Index(m.Items(in.meanings), value.None)
	}
	return int32(v)
}

func (m *Machine) class(name string) Word {
	if name == world.NoClass {
		return value.None
	}
	return m.String(name)
}

func (m *Machine) className(class Word) string {
	if class == value.None {
		return world.NoClass
	}
	return m.Text(class)
}

// classWeights returns those of the theory's own features for one class. They are loaded when first needed.
func (m *Machine) classWeights(g *Group, class Word) *Weights {
	if g.byClass[class] == nil {
		g.byClass[class] = &Weights{}
		owner := m.Theory.Schema.Predicates[g.Predicate].Name + " = " + m.className(class)
		g.byClass[class].load(m, g.Predicate, m.Name(owner))
	}
	return g.byClass[class]
}

// eachCalibration visits the built-in features of one value, unless the model goes without them.
func (m *Machine) eachCalibration(g *Group, class Word, own offer, visit func(weights.Feature, float64)) {
	if g.calibrated == nil {
		return
	}
	feature := weights.Feature{Group: g.calibrated, Item: calibrationItem, Key: logScoreKey}
	visit(feature, own.logScore)
	if own.doubt != 0 {
		feature.Key = doubtKey
		visit(feature, own.doubt)
	}
	feature.Key = m.Name("is " + m.className(class))
	visit(feature, 1)
}

// openGroup readies the group of a pick-one predicate.
func (m *Machine) openGroup(g *Group, name string) {
	g.isOpen = true
	g.byClass = map[Word]*Weights{}
	if !m.Policy.Off("instance", name, Calibration) {
		g.calibrated = m.Name(name)
	}
}

// addCalibration adds the slopes of the built-in weights for value v of a pick-one instance.
func (m *Machine) addCalibration(in *Instance, v int, scale float64, g *weights.Gradient) {
	m.eachCalibration(in.Group, m.Meaning(in, v), m.offers[in.offered+v], func(f weights.Feature, amount float64) {
		*g = append(*g, weights.Firing{Feature: f, Value: amount * scale})
	})
}

// Classes lists, in order, those of a pick-one predicate that the environment has or that training saw.
func (m *Machine) Classes(predicate int) []string {
	classes := m.Env.Classes(predicate)
	field := m.Theory.Schema.Predicates[predicate].OneOf.Field
	if m.Policy.Inputs != nil && m.Policy.Inputs.Columns[field] != nil {
		for _, name := range m.Policy.Inputs.Columns[field].Names {
			classes = append(classes, world.Class(name))
		}
	}
	slices.Sort(classes)
	return slices.DeleteFunc(slices.Compact(classes), func(name string) bool { return name == world.NoClass })
}

// IsReal names the test, which the compiler adds, that an entity has some class that is a noun.
const IsReal = "has_class"
