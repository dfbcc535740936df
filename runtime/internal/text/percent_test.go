package text

import "testing"

func TestAPercentageClaimsNoFalseCertainty(t *testing.T) {
	for share, want := range map[float64]string{
		0: "0.0% 0%", 1e-9: "<0.1% <1%", 0.004: "0.4% <1%", 0.5: "50.0% 50%",
		0.996: "99.6% >99%", 0.99999: ">99.9% >99%", 1 - 1e-15: "100.0% 100%", 1: "100.0% 100%",
	} {
		if got := Percent(share, 1) + " " + Percent(share, 0); got != want {
			t.Errorf("%g is %s, not %s", share, got, want)
		}
	}
}
