package answer

import (
	"regexp"
	"slices"
	"strings"
)

var listed = regexp.MustCompile(`\(([A-Ha-h])\)`)

// Spell handles a question that lists its own choices, as "(A) this (B) that".
// It takes them out of the question, and puts each in place of an option that is only its letter.
func Spell(question string, options []string) (string, []string) {
	marks := listed.FindAllStringSubmatchIndex(question, -1)
	if len(marks) < 2 || len(options) == 0 {
		return question, options
	}
	options = slices.Clone(options)
	for i, mark := range marks {
		end := len(question)
		if i+1 < len(marks) {
			end = marks[i+1][0]
		}
		letter := question[mark[2]:mark[3]]
		choice := strings.TrimSpace(question[mark[1]:end])
		for j, written := range options {
			if strings.EqualFold(strings.Trim(written, " ()."), letter) {
				options[j] = choice
			}
		}
	}
	return question[:marks[0][0]], options
}
