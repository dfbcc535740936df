package model

import "slices"

// Words lists, in order, the words and phrases that a question may have besides names, with their inflections.
func (m *Model) Words() []string { return m.Lexicon.Typable() }

// Phrases has, for each predicate and fact of one or two entities, the English for a true instance. In it, {0} and
// {1} stand for the entities, {word} for a family's word, and {value} for an enum's value or a class.
func (m *Model) Phrases() map[string]string {
	phrases := map[string]string{}
	for _, relation := range slices.Concat(m.Theory.Schema.Predicates, m.Theory.Schema.Facts) {
		if template := m.voice().writer.Template(relation); template != "" {
			phrases[relation.Name] = template
		}
	}
	return phrases
}
