package inflect

import (
	"strings"
	"sync"

	"github.com/p3-lang/p3/runtime/internal/text"
	"github.com/p3-lang/p3/runtime/internal/vm"
)

// irregularVerbList gives each verb's past, and then its participle. A form that repeats the last is left out.
// "Lie" is the verb of place.
const irregularVerbList = `arise/arose/arisen awake/awoke/awoken be/was/been bear/bore/borne beat/beat/beaten
	become/became/become begin/began/begun bend/bent bet bid bind/bound bite/bit/bitten bleed/bled blow/blew/blown
	break/broke/broken breed/bred bring/brought broadcast build/built burst buy/bought cast catch/caught
	choose/chose/chosen cling/clung come/came/come cost creep/crept cut deal/dealt dig/dug do/did/done
	draw/drew/drawn drink/drank/drunk drive/drove/driven dwell/dwelt eat/ate/eaten fall/fell/fallen feed/fed
	feel/felt fight/fought find/found fit flee/fled fling/flung fly/flew/flown forbid/forbade/forbidden
	forget/forgot/forgotten forsake/forsook/forsaken freeze/froze/frozen get/got/gotten give/gave/given go/went/gone
	grind/ground grow/grew/grown hang/hung have/had hear/heard hide/hid/hidden hit hold/held hurt keep/kept
	kneel/knelt know/knew/known lay/laid lead/led leave/left lend/lent let lie/lay/lain light/lit lose/lost
	make/made mean/meant meet/met mow/mowed/mown pay/paid put quit read rid ride/rode/ridden ring/rang/rung
	rise/rose/risen run/ran/run say/said see/saw/seen seek/sought sell/sold send/sent set sew/sewed/sewn
	shake/shook/shaken shed shine/shone shoot/shot show/showed/shown shrink/shrank/shrunk shut sing/sang/sung
	sink/sank/sunk sit/sat slay/slew/slain sleep/slept slide/slid sling/slung slit sow/sowed/sown speak/spoke/spoken
	speed/sped spend/spent spin/spun spit/spat split spread spring/sprang/sprung stand/stood steal/stole/stolen
	stick/stuck sting/stung stink/stank/stunk stride/strode/stridden strike/struck string/strung
	strive/strove/striven swear/swore/sworn sweep/swept swell/swelled/swollen swim/swam/swum swing/swung
	take/took/taken teach/taught tear/tore/torn tell/told think/thought throw/threw/thrown thrust tread/trod/trodden
	wake/woke/woken wear/wore/worn weave/wove/woven weep/wept win/won wind/wound wring/wrung write/wrote/written`

var irregularVerbs = sync.OnceValue(func() map[string]vm.Inflection {
	verbs := map[string]vm.Inflection{}
	for verb := range strings.FieldsSeq(irregularVerbList) {
		forms := strings.Split(verb, "/")
		last := len(forms) - 1
		verbs[forms[0]] = vm.Inflection{Past: forms[min(1, last)], Participle: forms[last]}
	}
	return verbs
})

var (
	verbPrefixes = strings.Fields("be co for fore in inter mis off out over pre re un under up with")
	// falseCompounds only look like a prefix and an irregular verb.
	falseCompounds = text.WordSet("behave belie belay relay")
)

// irregularVerb finds a verb in the table, by itself or behind a prefix.
func irregularVerb(verb string) (vm.Inflection, bool) {
	if forms, ok := irregularVerbs()[verb]; ok || falseCompounds[verb] {
		return forms, ok
	}
	for _, prefix := range verbPrefixes {
		root, hasPrefix := strings.CutPrefix(verb, prefix)
		root = strings.TrimPrefix(root, "-")
		if forms, ok := irregularVerbs()[root]; ok && hasPrefix {
			front := strings.TrimSuffix(verb, root)
			return vm.Inflection{Past: front + forms.Past, Participle: front + forms.Participle}, true
		}
	}
	return vm.Inflection{}, false
}
