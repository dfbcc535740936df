package denote

import "math"

// Margin bounds the error in a probability. Its two parts spread differently, so they are kept apart.
type Margin struct {
	// Bias is the probability that may lie anywhere: what was pruned, set aside, or in forms that were left out.
	Bias float64
	// Noise is the error from sampling in a probability of one half, 99 times in 100.
	Noise float64
	// MostNoise bounds that error in any probability. It is less than Noise if only a part of the weight was sampled.
	MostNoise float64
	// SetAside is the part of Bias that comes of treating near-certain choices as certain.
	SetAside float64
}

// Bound is the error in the probability of any denotation.
func (d *Distribution) Bound() float64 {
	m := d.Margin
	if m.Noise == 0 {
		return m.Bias
	}
	noise := func(probability float64) float64 {
		below, above := m.NoiseAround(probability)
		return max(below, above)
	}
	widest := 0.0
	for _, probability := range d.probabilities {
		widest = max(widest, noise(probability))
	}
	// Where several are about as unsure, one of them is the more likely to be far off. So they share the risk.
	rivals := 0.0
	for _, denotation := range d.ranked[:min(d.Len(), Shown)] {
		ratio := noise(d.probabilities[denotation]) / widest
		rivals += math.Pow(risk, 1/(ratio*ratio)-1)
	}
	widest *= math.Sqrt(1 + 2*math.Log(max(rivals, 1))/zSquared)
	return min(m.Bias+min(widest, m.MostNoise), 1)
}

const (
	// Shown is how many denotations a reply lists.
	Shown = 20
	// risk is how often a margin may fail. A normal error's square then passes zSquared variances.
	risk     = 0.01
	zSquared = 6.635
)

// NoiseAround returns how far below and above a sampled probability the true one may be. It is Wilson's interval,
// which is narrower toward 0 and 1.
func (m Margin) NoiseAround(p float64) (below, above float64) {
	p = min(max(p, 0), 1)
	k := 4 * m.Noise * m.Noise // z squared, over the number of samples
	centre := (p + k/2) / (1 + k)
	spread := math.Sqrt(k*p*(1-p)+k*k/4) / (1 + k)
	return min(max(p-centre+spread, 0), m.MostNoise), min(max(centre+spread-p, 0), m.MostNoise)
}

// marginOf joins the margins of weighed forms, whose log weights sum to total. LeftOut is the other forms' share.
//
// Executions that were not seen may have any value, and the most that denotation features can give. Sampling errors
// add in squares by the forms' shares, even if the forms saw the same worlds; that is the Cauchy-Schwarz inequality.
func marginOf(forms []Candidate, total, leftOut float64) Margin {
	var lost, setAside, variance, most float64
	isTotalKnown := true
	for i := range forms {
		c := &forms[i]
		if c.Exact {
			continue
		}
		if c.Margin >= 1 && len(c.Outcomes) > 0 {
			return Margin{Bias: 1}
		}
		scale := c.Form.Parse.Score + c.mostBonus - total
		lost += math.Exp(scale + c.LogLost)
		// Global features can take the weights past 1, and those that were set aside with them.
		setAside += math.Exp(scale + math.Log(c.SetAside) + max(c.LogMass, 0))
		if c.Noise > 0 && len(c.Outcomes) > 0 {
			share := math.Exp(c.LogMass + c.mostSeen() - total)
			variance += c.Noise * c.Noise * share
			most += c.Margin * share
			isTotalKnown = isTotalKnown && math.Abs(c.LogTotal()) < 1e-9+c.SetAside
		}
	}
	m := Margin{Bias: min(leftOut+lost+setAside, 1), Noise: min(math.Sqrt(variance), 1), SetAside: min(setAside, 1)}
	m.MostNoise = m.Noise
	// A form's own margin leaves out the error in its total weight, which counts against other forms.
	if isTotalKnown || len(forms) == 1 {
		m.MostNoise = min(m.Noise, most)
	}
	return m
}

// mostSeen is the most that the parse and the denotation features have added to the score of an outcome.
func (c *Candidate) mostSeen() float64 {
	most := math.Inf(-1)
	for i, outcome := range c.Outcomes {
		most = max(most, c.Scores[i]-outcome.Score)
	}
	return most
}
