package webfile

import (
	"strings"
)

// sense is how a verb, an arrow or a label relates what comes before it to what comes after.
type sense int

const (
	unstated sense = iota
	eats
	eatenBy
	unclear
)

// role is what a heading calls the organisms under it.
type role int

const (
	noRole role = iota
	food
	eater
)

func (r role) opposite() role {
	switch r {
	case food:
		return eater
	case eater:
		return food
	default:
		return noRole
	}
}

// Words for the two ends of a link, in the singular.
var (
	foodNouns  = wordSet("food prey resource res whom")
	eaterNouns = wordSet("eater predator consumer con pred")
	tailNouns  = wordSet("from source origin src")
	headNouns  = wordSet("to target destination dst")
)

func roleOf(word string) role {
	switch {
	case foodNouns[word]:
		return food
	case eaterNouns[word]:
		return eater
	default:
		return noRole
	}
}

// Verbs, in the form that importer.Singular gives.
var (
	activeVerbs = wordSet(`eat ate consume hunt devour predate feed_on feed_upon prey_on prey_upon graze_on
		get_energy_from`)
	passiveVerbs = wordSet(`eaten_by consumed_by hunted_by devoured_by grazed_by predated_by preyed_on_by
		preyed_upon_by fed_on_by food_for`)
	auxiliaries = wordSet("is are get")

	// These are verbs on an arrow or in a heading, but may be part of a name in a sentence.
	activeLabels  = wordSet("graze browse decompose scavenge kill parasitize parasitise parasite_of predator_of")
	passiveLabels = wordSet(`feed food_of prey_of prey_for decomposed_by scavenged_by killed_by parasitized_by
		parasitised_by has_parasite has_predator give_energy_to provide_energy_to provide_energy_for`)
)

// verbAt returns the verb that the singular words start with, and its length.
func verbAt(words []string) (sense, int) {
	const longestVerb = 3
	start := 0
	if len(words) > 1 && auxiliaries[words[0]] && words[1] != "energy" {
		start = 1
	}
	if len(words) == 0 || !verbOpeners[words[start]] {
		return unstated, 0
	}
	for end := start + 1; end <= min(len(words), start+longestVerb); end++ {
		phrase := strings.Join(words[start:end], " ")
		if passiveVerbs[phrase] {
			return eatenBy, end
		}
		if activeVerbs[phrase] && start == 0 {
			return eats, end
		}
	}
	return unstated, 0
}

var verbOpeners = firstWords(activeVerbs, passiveVerbs)

func firstWords(sets ...vocabulary) vocabulary {
	first := vocabulary{}
	for _, set := range sets {
		for phrase := range set {
			word, _, _ := strings.Cut(phrase, " ")
			first[word] = true
		}
	}
	return first
}

// verbSense returns the sense of words that are a verb and nothing more.
func verbSense(words []string) sense {
	if len(words) > 1 && auxiliaries[words[0]] && words[1] != "energy" {
		words = words[1:]
	}
	phrase := strings.Join(words, " ")
	switch {
	case activeVerbs[phrase] || activeLabels[phrase]:
		return eats
	case passiveVerbs[phrase] || passiveLabels[phrase]:
		return eatenBy
	default:
		return unstated
	}
}

var (
	// amounts say how much or when, and nothing of direction.
	amounts = wordSet(`also mostly mainly often sometime rarely occasionally rare occasional strong weak major minor
		main primary secondary high medium low seasonal spring summer autumn winter in at night day
		g kg mg t j kj kcal cal m yr year per w weight percent directed`)
	// flows go along an arrow, from food to eater.
	flows = wordSet("energy flow flux transfer biomass carbon nutrient sunlight light photosynthesis food to of link")
	// feedings name a kind of link, but not who is at which end.
	feedings = wordSet("predation herbivory grazing carnivory detritivory decomposition feeding trophic consumption")
)

// labelSense says what the label of an arrow makes of it. Any label that might not mean feeding is unclear.
func labelSense(label string) sense {
	var words []string
	for _, word := range amounts.without(wordsOf(label)) {
		if hasLetter(word) {
			words = append(words, word)
		}
	}
	stated := verbSense(words)
	if stated != unstated {
		return stated
	}
	if feedings.hasAll(flows.without(words)) {
		return unstated
	}
	return unclear
}

const (
	eaterPattern = `(predator|consumer|eater)s?`
	foodPattern  = `(the |its |their )?(prey|food|resource)s?`
	arrowPattern = ` *(-+>|=+>|→) *`
	isPattern    = `["']?( column| nodes?)? *(=|:|is|are) *(the |a )?`
	endPattern   = ` *($|[,;.)]|and )`
)

var (
	usualLegend    = lazily(foodPattern + arrowPattern + eaterPattern)
	reversedLegend = lazily(eaterPattern + arrowPattern + foodPattern +
		`|(from|arrows?:?|edges?:?) (the |a |each )?` + eaterPattern + ` to ` + foodPattern +
		`|point(s|ing)? (to|at|towards?) ` + foodPattern + `\b` +
		`|(arrows?|>|→)( [a-z])? (means?|=) ["']?([a-z] )?eats` +
		`|\b(source|from)s?["']?( \w+)? (eats?|consumes?|(preys?|feeds?) on) (the |its )?["']?(target|to)\b` +
		`|\b(source|from)s?` + isPattern + eaterPattern + endPattern +
		`|\b(target|to)s?` + isPattern + foodPattern + endPattern)
)

// reversesArrows reports whether a title or comment says that arrows point to the food. Only the first
// thousands are searched, since a search is slow.
func (b *builder) reversesArrows(caption string) bool {
	const mostCaptions = 2000
	if b.captions == mostCaptions {
		return false
	}
	caption = strings.ToLower(caption[:min(len(caption), longestName)])
	for _, word := range []string{"prey", "food", "resource", "eat", "predator", "consume", "feed"} {
		if strings.Contains(caption, word) {
			b.captions++
			return reversedLegend().MatchString(caption)
		}
	}
	return false
}
