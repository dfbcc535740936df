package webfile

import "testing"

const meadowLines = "clover -> vole\nvole -> owl, weasel\n"

func TestTypedLines(t *testing.T) {
	expectWeb(t, meadow,
		meadowLines,
		"clover->vole-->owl\nvole => weasel",
		"owl <- vole ← clover\nvole ➡️ weasel",
		"owl <- vole -> weasel\nclover —> vole",
		"clover -> vole -> owl and weasel",
		"1. The Vole eats clover.\n2) Owl & weasel feed on voles # at night\n",
		"* **vole** eats: clover\n* vole is eaten by an owl, and a weasel",
		"vole,eats,clover\n\"vole\",\"is eaten by\",\"owl\"\nweasel\teats\tvole",
		"\"vole eats clover\",,\n\"vole is eaten by owl, weasel\",,",
		"clover eats nothing\nvole gets energy from clover\nvole -> owl; weasel\nowl -> n/a\nnobody eats weasel",
		"prey -> predator\n"+meadowLines,
		"```\n"+meadowLines+"```\n",
	)
	expectWeb(t, "daphnia sp. 1>grizzly bear; daphnia sp. 2>grizzly bear; may fly>species a; species a>a",
		"grizzly bear eats Daphnia sp. 1, Daphnia sp. 2\nmay fly -> Species A -> A")
	expectWeb(t, "cod (young)>cod (adult); mosses and lichens>vole",
		`"cod (young)" -> "cod (adult)"`+"\n"+`vole eats "mosses and lichens".`)
	expectWeb(t, "prey>predator; species b>species a", "species A eats species B\npredator eats prey")
	expectWeb(t, "1>2; 1>3", "1 -> 2, 3")
}

func TestTitlesAreSkippedAndNoted(t *testing.T) {
	for _, title := range []string{
		"A field", "Graph", "Who eats whom in the meadow?", "Clover field", "Life in the clover", "Meadow, June 2020",
		"Food web - Kent", "The owl and vole food web", "Food web (prey -> predator)", "Meadow\n======",
		"Predator prey", "From producer to consumer", "Name: Sam", "Arctic animals and plants",
	} {
		expectWeb(t, meadow, title+"\n"+meadowLines)
	}
	expectNote(t, `Skipped as a title: "A field".`, "A field\n"+meadowLines)
}

func TestFaultyLinesAreRefusedWhereverTheyStand(t *testing.T) {
	for _, line := range []string{
		"vole > owl", "fox > hare", "owl <-> vole", "vole - fox", "hare - fox", "hare,fox", "fox: vole", "vole owl",
		"hare to fox", "fox likes hare", "Hare - Fox",
		"fox etas vole", "owl cannot eat fox", "owl can't eat fox", "owl does not eat fox", "owl also eats shrew",
		"owls mostly eat shrews", "owls greedily eat shrews", "owl may eat shrew", "owl eats shrew in winter",
		"owl eats shrew (rarely)", "owl eats shrew, etc.", "owl eats shrew or rat", "owl eats shrew but not fox",
		"owl eats shrew?", "owl eats shrew/rat", "it eats shrew", "fox eats owl eats shrew", "owl eats",
		"-> owl", "rat -> owl, 0.5", "rat -> owl, 3", "rat -> owl; hare -> fox", "rat -> owl, hare -> fox",
		"Food chain: grass -> hare", "A[rat] --> B[owl]", "owl eats \"shrew", "owl eats shrew - a favourite",
		"predator -> prey", "owl eats shrew. Very hungry",
	} {
		expectRefusal(t, "web:1:", line+"\n"+meadowLines)
		if line != "predator -> prey" {
			expectRefusal(t, "web:3:", meadowLines+line)
		}
	}
	expectRefusal(t, "web:1:", "Arrows point from predator to prey\nowl -> vole", "# predator -> prey\nowl -> vole")
	expectRefusal(t, `"eater,food"`, "owl,vole\nvole,clover\n", "owl vole\nvole clover\n", "owl,vole,1\nvole,clover,2")
}
