package english

import (
	"fmt"
	"slices"
	"strings"

	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/vm"
)

// relation gives words to a function of two entities. Each form takes its object first.
func (d *deriver) relation(word *vm.Lexeme) {
	holds := func(first, second string) string {
		if d.result(word).IsCollection() {
			return fmt.Sprintf("lambda y, x: %s in %s(%s)", second, symbol(word), first)
		}
		return fmt.Sprintf("lambda y, x: %s(%s, %s)", symbol(word), first, second)
	}
	forward, backward := holds("x", "y"), holds("y", "x")
	for _, verb := range word.Verb {
		d.verb(verb, forward, backward, word.Symmetric)
	}
	for _, verb := range word.ReverseVerb {
		d.verb(verb, backward, forward, word.Symmetric)
	}
	for _, phrase := range word.Preposition {
		d.preposition(phrase, forward, word.Symmetric)
	}
	for _, phrase := range word.ReversePreposition {
		d.preposition(phrase, backward, word.Symmetric)
	}
	d.where(word, forward)
	d.nouns(word.SubjectNoun, "RN", forward)
	d.nouns(word.ObjectNoun, "RN", backward)
	if word.Symmetric {
		d.nouns(slices.Concat(word.SubjectNoun, word.ObjectNoun), "PAP", forward)
		for _, noun := range slices.Concat(word.SubjectNoun, word.ObjectNoun) {
			d.add(d.Plural(noun)+" with", "TP", forward, 0)
		}
	}
}

// verb takes the form of its active voice, and the same with its arguments the other way round.
func (d *deriver) verb(verb, active, passive string, symmetric bool) {
	if rest, isCopular := strings.CutPrefix(verb, "be "); isCopular {
		d.preposition(rest, active, symmetric)
		return
	}
	if verb == "have" {
		d.addLines("having", "<has>", active)
	}
	d.each(d.finite(verb), "TV", active)
	d.add(d.Gerund(verb), "TP", active, 0)
	d.add(d.Participle(verb), "PART", passive, 0)

	stem, particle := cutParticle(verb)
	if symmetric && stem != "" {
		d.each(d.finite(stem), "PVP", active)
		d.add(d.Gerund(stem), "PAP", active, 0)
	}
	if particle == "" || stem == "" {
		return
	}
	d.note(particle)
	only := fmt.Sprintf(
		"lambda s, x: exists(lambda y: (%s)(y, x)) and not exists(lambda y: (%[1]s)(y, x) and not s(y))", active)
	for _, form := range d.finite(stem) {
		d.add(form, "GAP_"+particle+`\DP`, gapped(active), 0)
		for _, adverb := range []string{" only ", " solely ", " exclusively "} {
			d.add(form+adverb+particle, "VP/SET", only, 0)
		}
	}
}

func (d *deriver) preposition(phrase, form string, symmetric bool) {
	d.add(phrase, "TP", form, 0)
	if side, hasOf := strings.CutSuffix(phrase, " of"); hasOf && sides[side] {
		d.each([]string{"on the " + phrase, "on the " + side + " side of"}, "TP", form)
	}
	stem, particle := cutParticle(phrase)
	if symmetric {
		d.add(phrase, "PAP", form, -2)
	}
	if symmetric && particle != "" && stem != "" {
		d.add(stem, "PAP", form, 0)
	}
	if particle == "" {
		return
	}
	d.note(particle)
	if stem != "" {
		d.add(stem, "TP_"+particle, form, 0)
		if strings.HasSuffix(stem, "ed") { // a participle needs no object: "is married"
			d.add(stem, "ADJ", fmt.Sprintf("lambda x: exists(lambda y: (%s)(y, x))", form), -4)
		}
		return
	}
	d.onlyIs(particle, form)
}

// gapped is a relation's form for a clause that has its subject, and lacks its object.
func gapped(form string) string { return fmt.Sprintf("lambda q, y: q(lambda x: (%s)(y, x))", form) }

// onlyIs lets "is" carry a relation whose one word has gone to the front.
func (d *deriver) onlyIs(particle, form string) {
	d.lines = append(d.lines,
		fmt.Sprintf(`is | are := IGAP_%s/DP : %s`, particle, gapped(form)),
		fmt.Sprintf(`is | are := GAP_%s\DP : %s`, particle, gapped(form)),
	)
}

// where lets "where" ask for a relation's object, if that is a place: if things are in or on it, or come or go there.
func (d *deriver) where(word *vm.Lexeme, form string) {
	isPlace := slices.ContainsFunc(word.Preposition, func(p string) bool { return p == "in" || p == "on" || p == "at" })
	if isPlace {
		d.note("where")
		d.places = append(d.places, fmt.Sprintf("(%s)(y, x)", form))
	}
	for _, verb := range word.Verb {
		stem, particle := cutParticle(verb)
		isDirection := particle == "from" || particle == "to"
		if stem == "" || !isDirection && (!isPlace || particle == "") {
			continue
		}
		d.note("where")
		for _, inflected := range d.finite(stem) {
			d.each([]string{inflected, inflected + " " + particle}, `GAP_where\DP`, gapped(form))
		}
	}
}

var particles = text.WordSet(`about above across after against along around at before behind below beside between by
	for from in inside into near of off on onto over through to toward under upon with within`)

// cutParticle splits off a phrase's last word, if that is a preposition.
func cutParticle(phrase string) (stem, particle string) {
	at := strings.LastIndexByte(phrase, ' ')
	if last := phrase[at+1:]; particles[last] {
		return phrase[:max(at, 0)], last
	}
	return phrase, ""
}

func (d *deriver) note(particle string) {
	if !slices.Contains(d.particles, particle) {
		d.particles = append(d.particles, particle)
	}
}

// frontedLines lets a preposition go to the front with its question word. Its categories carry its name, so that it
// finds the word that it belongs to.
func (d *deriver) frontedLines(particle string) {
	d.addLines("fronted", "<p>", particle)
	if particle != "where" {
		return
	}
	d.lines = append(d.lines, readLines("where")...)
	if len(d.places) > 0 {
		d.onlyIs("where", "lambda y, x: "+strings.Join(d.places, " or "))
	}
}

// addLines adds a file of the grammar, with one more blank to fill in than the others have.
func (d *deriver) addLines(file, blank, filling string) {
	for _, line := range readLines(file) {
		d.lines = append(d.lines, d.blanks.fill(strings.ReplaceAll(line, blank, filling)))
	}
}
