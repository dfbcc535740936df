package main

import (
	"regexp"
	"strings"
)

func pick[T any](w *writer, choices []T) T { return choices[w.IntN(len(choices))] }

// some picks n of the choices, or all if there are fewer, in a random order.
func some[T any](w *writer, choices []T, n int) []T {
	var chosen []T
	for _, i := range w.Perm(len(choices))[:min(n, len(choices))] {
		chosen = append(chosen, choices[i])
	}
	return chosen
}

func (w *writer) chance(p float64) bool { return w.Float64() < p }

// between is a number with two decimals.
func (w *writer) between(low, high float64) float64 {
	return float64(int(100*(low+(high-low)*w.Float64()))) / 100
}

// alternatives matches a group that has no other inside it.
var alternatives = regexp.MustCompile(`\{[^{}]*\}`)

// say fills a pattern's slots, which are given as names and texts in turn. It then picks one of each {a|b},
// from the inside out.
func (w *writer) say(pattern string, slots ...string) string {
	said := strings.NewReplacer(slots...).Replace(pattern)
	for alternatives.MatchString(said) {
		said = alternatives.ReplaceAllStringFunc(said, func(group string) string {
			return pick(w, strings.Split(strings.Trim(group, "{}"), "|"))
		})
	}
	return strings.Join(strings.Fields(said), " ")
}
