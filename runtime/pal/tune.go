package pal

import (
	"os"
	"strconv"
)

func F(name string, v *float64) {
	if s := os.Getenv(name); s != "" {
		*v, _ = strconv.ParseFloat(s, 64)
	}
}
func I(name string, v *int) {
	if s := os.Getenv(name); s != "" {
		*v, _ = strconv.Atoi(s)
	}
}
func init() {
	Relations = os.Getenv("REL") != ""
	F("SM", &Smoothing)
	F("RP", &RulePenalty)
	F("WP", &WordPenalty)
	F("UN", &Unseen)
	F("SG", &SeenGain)
	F("TG", &TemplateGain)
	I("R1", &ConcaveRounds)
	I("R2", &CoupledRounds)
	I("R3", &LogLinearRounds)
}
