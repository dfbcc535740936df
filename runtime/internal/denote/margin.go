package denote

import "math"

// Margin bounds the error in a probability. Its two parts spread differently, so they are kept apart.
type Margin struct {
	// Bias is the probability that may lie anywhere: what was pruned, set aside, or in forms that were left out.
	Bias float64
	// Noise is the error from sampling in a probability of one half, 99 times in 100.
	Noise float64
}

// Total is the bound for any probability.
func (m Margin) Total() float64 { return min(m.Bias+m.Noise, 1) }

// NoiseAround returns how far below and above a sampled probability the true one may be. It is Wilson's interval,
// which is narrower toward 0 and 1.
func (m Margin) NoiseAround(p float64) (below, above float64) {
	p = min(max(p, 0), 1)
	k := 4 * m.Noise * m.Noise // z squared, over the number of samples
	centre := (p + k/2) / (1 + k)
	spread := math.Sqrt(k*p*(1-p)+k*k/4) / (1 + k)
	return max(p-centre+spread, 0), max(centre+spread-p, 0)
}

// marginOf joins the margins of weighed forms, whose log weights sum to total. LeftOut is the other forms' share.
//
// Executions that were not seen may have any value, and the most that denotation features can give. Sampling errors
// add in squares by the forms' shares, even if the forms saw the same worlds; that is the Cauchy-Schwarz inequality.
func marginOf(forms []Candidate, total, leftOut float64) Margin {
	bias, variance := leftOut, 0.0
	for i := range forms {
		c := &forms[i]
		if c.Exact {
			continue
		}
		if c.Margin >= 1 && len(c.Outcomes) > 0 {
			return Margin{Bias: 1}
		}
		// Global features can take the weights past 1, and those that were set aside with them.
		setAside := math.Log(c.SetAside) + max(c.LogMass, 0)
		scale := c.Form.Parse.Score + c.mostBonus - total
		bias += math.Exp(scale+c.LogLost) + math.Exp(scale+setAside)
		if c.Noise > 0 && len(c.Outcomes) > 0 {
			variance += c.Noise * c.Noise * math.Exp(c.LogMass+c.mostSeen()-total)
		}
	}
	return Margin{Bias: min(bias, 1), Noise: min(math.Sqrt(variance), 1)}
}

// mostSeen is the most that the parse and the denotation features have added to the score of an outcome.
func (c *Candidate) mostSeen() float64 {
	most := math.Inf(-1)
	for i, outcome := range c.Outcomes {
		most = max(most, c.Scores[i]-outcome.Score)
	}
	return most
}
