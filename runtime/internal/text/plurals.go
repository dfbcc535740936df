package text

import "strings"

// irregularNouns lists each noun whose plural no rule gives or undoes: the singular, and then its plurals, usual first.
const irregularNouns = `mouse/mice louse/lice goose/geese man/men woman/women child/children foot/feet tooth/teeth
	ox/oxen person/people fisherman/fishermen dormouse/dormice titmouse/titmice woodlouse/woodlice
	knife/knives leaf/leaves life/lives wife/wives loaf/loaves thief/thieves hoof/hooves scarf/scarves
	calf/calves half/halves wolf/wolves shelf/shelves elf/elves self/selves
	fungus/fungi cactus/cacti/cactuses octopus/octopuses/octopi walrus/walruses platypus/platypuses bus/buses
	virus/viruses hippopotamus/hippopotamuses/hippopotami nucleus/nuclei radius/radii stimulus/stimuli
	larva/larvae alga/algae pupa/pupae vertebra/vertebrae bacterium/bacteria protozoan/protozoans/protozoa
	datum/data medium/media stratum/strata criterion/criteria phenomenon/phenomena genus/genera phylum/phyla
	vertex/vertices matrix/matrices axis/axes basis/bases analysis/analyses crisis/crises oasis/oases
	hypothesis/hypotheses quiz/quizzes gas/gases lens/lenses ibis/ibises mantis/mantises iris/irises
	rhinoceros/rhinoceroses potato/potatoes tomato/tomatoes mosquito/mosquitoes hero/heroes echo/echoes
	volcano/volcanoes dingo/dingoes mango/mangoes torpedo/torpedoes`

// unfolded has the plurals that Singular leaves to its rules: they are other words' forms too, or are used as
// they stand.
var unfolded = WordSet("lives axes bases people algae bacteria protozoa data media")

// plurals has the usual plural of each irregular noun, and allSingulars the way back from any of its plurals.
var plurals, allSingulars = readIrregularNouns()

func readIrregularNouns() (plurals, singulars map[string]string) {
	plurals = map[string]string{}
	singulars = map[string]string{}
	for noun := range strings.FieldsSeq(irregularNouns) {
		forms := strings.Split(noun, "/")
		plurals[forms[0]] = forms[1]
		for _, plural := range forms[1:] {
			singulars[plural] = forms[0]
		}
	}
	return plurals, singulars
}

// singulars has the words that pluralEndings would get wrong.
var singulars = makeSingulars()

func makeSingulars() map[string]string {
	words := map[string]string{"does": "do", "goes": "go", "has": "has", "was": "was", "species": "species"}
	for plural, singular := range allSingulars {
		if !unfolded[plural] {
			words[plural] = singular
		}
	}
	return words
}

// IrregularPlural returns the plural of a noun, if it is one that rules get wrong.
func IrregularPlural(noun string) (string, bool) {
	plural, ok := plurals[noun]
	return plural, ok
}

// IsIrregularPlural reports whether a token is a plural of such a noun.
func IsIrregularPlural(token string) bool { return allSingulars[token] != "" }
