package denote

import "math"

// Margin bounds the error in a probability. Its parts spread differently, so they are kept apart.
type Margin struct {
	// Bias is the probability that may lie anywhere: what was pruned, set aside, or in forms that were left out.
	Bias float64
	// SetAside is the part of Bias that comes of treating near-certain choices as certain, and LeftOut that of the
	// forms that could not run.
	SetAside, LeftOut float64
	// Noise bounds the error from sampling in any probability, 99 times in 100.
	Noise float64

	// Denotation features make samples unequal. These are the squares of the error in a probability of one half,
	// as the samples are, and as it would be if all weighed as much as the heaviest.
	variance, heaviest float64
}

const (
	// Shown is how many denotations a reply lists.
	Shown = 20
	// risk is how often a margin may fail. A normal error's square then passes zSquared variances.
	risk     = 0.01
	zSquared = 6.635
)

// Lost is the rest of Bias, which more effort can find.
func (m Margin) Lost() float64 { return max(m.Bias-m.SetAside-m.LeftOut, 0) }

// After is the margin to expect from so many times the samples.
func (m Margin) After(times float64) Margin {
	m.Bias -= m.Lost() * (1 - 1/math.Sqrt(times))
	m.Noise /= math.Sqrt(times)
	m.variance /= times
	m.heaviest /= times
	return m
}

// Reducible is the part of the margin that samples can take away.
func (m Margin) Reducible() Margin {
	m.Bias = m.Lost()
	m.SetAside, m.LeftOut = 0, 0
	return m
}

// TryingAll is the margin to expect if nothing is set aside.
func (m Margin) TryingAll() Margin {
	m.Bias -= m.SetAside
	m.SetAside = 0
	return m
}

// Bound is the error in the probability of any denotation.
func (d *Distribution) Bound() float64 { return d.BoundWith(d.Margin) }

// BoundWith is Bound, if the distribution had another margin.
func (d *Distribution) BoundWith(m Margin) float64 {
	if m.Noise == 0 {
		return m.Bias
	}
	var noises []float64
	widest := 0.0
	for _, denotation := range d.ranked {
		below, above := m.NoiseAround(d.probabilities[denotation])
		noises = append(noises, max(below, above))
		widest = max(widest, below, above)
	}
	// Where several are about as unsure, one of them is the more likely to be far off. So they share the risk.
	rivals := 0.0
	for _, noise := range noises {
		rivals += math.Pow(risk, widest*widest/(noise*noise)-1)
	}
	if rivals > 1 {
		widest *= math.Sqrt(1 + 2*math.Log(rivals)/zSquared)
	}
	return min(m.Bias+min(widest, m.Noise), 1)
}

// NoiseAround returns how far below and above a sampled probability the true one may be. It is Wilson's interval,
// which is narrower toward 0 and 1.
func (m Margin) NoiseAround(p float64) (below, above float64) {
	p = min(max(p, 0), 1)
	// At worst, the rarer side has the heaviest samples.
	rarer := min(p, 1-p)
	inRarer := min(m.variance, m.heaviest*rarer)
	variance := inRarer*(1-rarer)*(1-rarer) + (m.variance-inRarer)*rarer*rarer

	k := 4 * m.heaviest // z squared, over the number of samples
	shift := k * (0.5 - p) / (1 + k)
	spread := math.Sqrt(4*variance+k*k/4) / (1 + k)
	return min(max(spread-shift, 0), m.Noise), min(max(spread+shift, 0), m.Noise)
}

// marginOf joins the margins of weighed forms, whose log weights sum to total. LeftOut is the other forms' share.
// Executions that were not seen may have any value, and the most that denotation features can give.
func marginOf(forms []Candidate, total, leftOut float64) Margin {
	m := Margin{LeftOut: leftOut}
	lost, ownMargins := 0.0, 0.0
	areTotalsKnown := true
	for i := range forms {
		c := &forms[i]
		if c.Exact {
			continue
		}
		if c.Margin >= 1 && c.Noise == 0 && len(c.Outcomes) > 0 {
			return Margin{Bias: 1}
		}
		scale := c.Form.Parse.Score + c.mostBonus - total
		lost += math.Exp(scale + c.LogLost)
		// Global features can take the weights past 1, and those that were set aside with them.
		m.SetAside += math.Exp(scale + math.Log(c.SetAside) + max(c.LogMass, 0))
		if c.Noise > 0 && len(c.Outcomes) > 0 {
			mean, most := c.sampleWeights()
			c.variance, c.heaviest = c.Noise*c.Noise*mean, c.Noise*c.Noise*most
			m.variance += c.variance
			m.heaviest = max(m.heaviest, c.heaviest)
			ownMargins += c.Margin * most
			areTotalsKnown = areTotalsKnown && math.Abs(c.LogTotal()) < 1e-9+c.SetAside
		}
	}
	m.SetAside = min(m.SetAside, 1)
	m.Bias = min(leftOut+lost+m.SetAside, 1)
	m.Noise = min(math.Sqrt(m.heaviest), 1)
	// A form's own margin leaves out the error in its total weight, which counts against other forms.
	if areTotalsKnown || len(forms) == 1 {
		m.Noise = min(m.Noise, ownMargins)
	}
	return m
}

// sampleWeights says what the form's probability would be if all its samples were like one of them. It returns the
// sum of that over the outcomes, by their probabilities, and the most that it is.
func (c *Candidate) sampleWeights() (mean, most float64) {
	for i, outcome := range c.Outcomes {
		probability := c.Masses.Outcomes[i]
		weight := probability * math.Exp(c.LogMass-outcome.Score)
		mean += probability * weight
		most = max(most, weight)
	}
	return mean, most
}
