package webfile

import (
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestBracketsInHeadingsGiveTheDirection(t *testing.T) {
	expectWeb(t, meadow,
		"source (predator),target (prey)\n"+eaterFirst,
		"From (consumer name),To (resource name)\n"+eaterFirst,
		"species (prey),species (predator)\n"+foodFirst,
		"source (id),target (id)\n"+foodFirst,
		"prey,predator,mass (prey)\nclover,vole,1\nvole,owl,20\nvole,weasel,20",
	)
	expectRefusal(t, "web:1:",
		"source (hunter),target (hunted)\n"+eaterFirst,
		"source (eats),target (is eaten)\n"+eaterFirst,
		"source (predator),target\n"+eaterFirst,
		"source(predator),target(prey)\n"+eaterFirst,
		"source [predator],target [prey]\n"+eaterFirst,
		"prey (predator),consumer\n"+eaterFirst,
	)
}

func TestVerbsGiveTheDirectionUnderAnyHeading(t *testing.T) {
	for _, heading := range []string{"Value", "description", "edge", "action", "note", "x"} {
		header := "Source,Target," + heading + "\n"
		expectWeb(t, meadow,
			header+strings.ReplaceAll(eaterFirst, "\n", ",eats\n"),
			header+"clover,vole,is eaten by\nowl,vole,preysOn\nweasel,vole,mostly hunts",
			header+"clover,vole,vole eats clover\nvole,owl,seen in June\nvole,weasel,",
		)
		expectRefusal(t, "web:2:",
			header+"owl,vole,owl eats vole",
			header+"owl,vole,hunting",
			header+"clover,vole,\nowl,vole,eats",
			header+"bee,clover,pollinates\nclover,vole,eaten by",
		)
	}
	expectRefusal(t, "web:2:", "from,to,note\n"+strings.Repeat("clover,vole,\n", 2*headRows)+"owl,vole,eats")
}

func TestLegendsCountWhereverTheyStand(t *testing.T) {
	expectWeb(t, meadow,
		eaterRows+"# Rows are predators\n",
		strings.Replace(eaterRows, "owl", "// each row eats the column\nowl", 1),
		strings.Repeat("# a remark\n", headRows)+"# prey in columns\n"+eaterRows,
		",clover,vole,Notes\nvole,1,0,rows are consumers\nowl,0,1,\nweasel,0,1,",
		workbookOf(t, sheet{"README", "June\nRows are predators,columns are prey"}, sheet{"Diet", eaterRows}),
		workbookOf(t, sheet{"web", eaterRows}, sheet{"Key", "Rows,consumers\nColumns,resources"}),
		workbookOf(t, sheet{"Predators in rows", eaterRows}),
		workbookOf(t, sheet{"Diet", strings.Replace(eaterRows, "\n", ",,Rows are predators\n", 1)}),
		workbookOf(t, sheet{"Diet", strings.Replace(eaterRows, "\n", ",Rows are predators\n", 1)}),
	)
	expectRefusal(t, "web:4: this contradicts", "prey"+foodRows+"# Rows are predators")
	expectRefusal(t, "web:4: cannot tell", foodRows+"# columns with no prey were dropped")
	expectRefusal(t, "web[About]:1: this contradicts",
		workbookOf(t, sheet{"About", "Rows are predators"}, sheet{"Diet", "prey" + foodRows}))
	expectRefusal(t, "web[About]:1:",
		workbookOf(t, sheet{"About", "Links go from predator to prey"}, sheet{"Links", "from,to\n" + eaterFirst}))
	expectRefusal(t, "web[Diet]:4:", workbookOf(t, sheet{"Diet", foodRows + "Predators are in rows"}))
	expectRefusal(t, "seems to be a remark",
		workbookOf(t, sheet{"Diet", strings.Replace(foodRows, "\n", ",,Kent 1927\n", 1)}))
	expectRefusal(t, "web:3:",
		"from,to\nowl,vole\n# predator -> prey",
		"source,target\nowl,vole\n# source eats target",
		"source,target\nowl,vole\n# source = predator, target = prey",
		"owl -> vole\n\n# arrows point to the prey",
	)
}

func TestAnUnknownCornerGivesNoDirection(t *testing.T) {
	const latin = ",Microtus,Apodemus\nTyto,1,1\nStrix,0,1"
	for _, corner := range []string{"herbivore", "animal", "Pond fish", `bird\mammal`} {
		expectRefusal(t, "corner cell", corner+latin, corner+",grass,clover\nvole,1,1\nhare,0,1")
	}
	expectRefusal(t, `"grass" would eat`, "species,grass,clover\nvole,1,0\nhare,1,0")
	expectWeb(t, meadow, "hunter"+eaterRows, `parasite\host`+eaterRows, `host\parasite`+foodRows, "Wytham"+foodRows)
	expectWeb(t, "strix>apodemus; tyto>apodemus; tyto>microtus", "Taxon name"+latin, "Unnamed: 0"+latin, "WEB3"+latin,
		"Kettle Tarn"+latin, "Ardmore"+latin)
	expectRefusal(t, "corner cell", "Jäger,vole,detritus\nowl,1,0\nworm,0,1")
}

func TestListsSideBySideAreRefused(t *testing.T) {
	for _, header := range []string{
		"predator,prey,,predator,prey", "predator 1,prey 1,site,predator 2,prey 2", "predator,prey,,from,to",
		"species,eats,mass,species,eats",
	} {
		expectRefusal(t, "web:1: this header seems to hold two lists", header+"\nowl,vole,,pike,perch")
	}
}

func TestMissingWeights(t *testing.T) {
	for _, weight := range []string{"NA", "", "-", "NaN", "?"} {
		expectRefusal(t, "web:2: this row has no weight", "prey,predator,value\nowl,vole,"+weight+"\nvole,owl,1")
	}
	expectWeb(t, meadow,
		"prey,predator,weight\nclover,vole,NA\nvole,owl,\nvole,weasel,NA",
		"prey,predator,count\nvole,owl,NA\nclover,vole,1\nvole,owl,3\nvole,weasel,2",
		"prey,predator,count,share\nclover,vole,1,\nvole,owl,NA,0.5\nvole,weasel,2,1",
	)
}

func TestAnUnsureLinkIsNotTakenAsCertain(t *testing.T) {
	for heading, cell := range map[string]string{
		"probability": "0.5", "Confidence (%)": "1", "link_prob": "40%", "likelihood of interaction": "1e-3",
	} {
		expectRefusal(t, "says that this link is unsure", "prey,predator,"+heading+"\nvole,owl,"+cell)
	}
	expectWeb(t, meadow,
		"prey,predator,probability\nclover,vole,1\nvole,owl,1.0\nvole,weasel,100%\nowl,weasel,0",
		"prey,predator,confidence\nclover,vole,high\nvole,owl,high\nvole,weasel,medium",
	)
}

func TestSummariesAreNotOrganisms(t *testing.T) {
	for _, name := range []string{
		"Mean", "Average", "n", "N", "SD", "No. of prey", "Empty stomachs", "Stomachs examined", "Sample size",
		"Mean length (mm)", "Number of guts", "Diet breadth", "% empty",
	} {
		expectWeb(t, meadow,
			foodRows+name+",30,0,12",
			",vole,owl,weasel,"+name+"\nclover,1,0,0,.3\nvole,0,1,1,.7",
		)
	}
	expectRefusal(t, "web:4: the values of",
		foodRows+"Mägen,30,12,7",
		foodRows+"Mägen,30,12,7\nLeer,3,2,1",
		",owl,fox\nvole,4,2\nshrew,3,0\nGesamt,7,2",
		",owl,fox\nvole,4,2\nshrew,3,0\nMittel,3.5,1",
	)
	expectRefusal(t, "web:1: the values of", ",vole,owl,weasel,Summe\nclover,1,0,0,1\nvole,0,1,1,2")
	expectWeb(t, "m>a; n>b", ",A,B\nM,1,0\nN,0,1")
	expectWeb(t, "shrew>fox; shrew>hawk; vole>fox; vole>owl", ",owl,hawk,fox\nvole,1,0,.5\nshrew,0,1,.5")
	for _, last := range []string{"Total,1", "Total,", "3,Count", "Links,3", "owl,Total"} {
		expectRefusal(t, "web:3:", "prey,predator\nvole,owl\n"+last)
	}
}

// withMerges returns a workbook with blocks such as "B2:B3" merged.
func withMerges(t *testing.T, cells string, blocks ...string) string {
	t.Helper()
	book, err := excelize.OpenReader(strings.NewReader(workbookOf(t, sheet{"Diet", cells})))
	check(t, err)
	for _, block := range blocks {
		first, last, _ := strings.Cut(block, ":")
		check(t, book.MergeCell("Diet", first, last))
	}
	saved, err := book.WriteToBuffer()
	check(t, err)
	return saved.String()
}

func TestMergedCells(t *testing.T) {
	expectWeb(t, meadow,
		withMerges(t, "predator,prey\nowl,vole\nweasel\nvole,clover", "B2:B3"),
		withMerges(t, "Meadow\nprey,predator\nclover,vole\nvole,owl\n,weasel", "A1:B1", "A4:A5"),
		withMerges(t, ",Predators\n,vole,owl,weasel\nclover,1\nvole,,1", "B1:D1", "C4:D4"),
	)
	expectRefusal(t, "unmerge", withMerges(t, "prey,,predator\nvole,shrew,owl", "A1:B1"))
	whole := `<worksheet><sheetData><row><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row><row><c><v>1</v></c></row>` +
		`</sheetData><mergeCells>` + strings.Repeat(`<mergeCell ref="A2:XFD1048576"/>`, 50000) +
		`</mergeCells></worksheet>`
	expectRefusal(t, "too large", withPart(t, "xl/worksheets/sheet1.xml", whole))
}

func TestGenusAndSpeciesMakeOneName(t *testing.T) {
	expectWeb(t, "fly>motacilla alba; vole>tyto alba",
		"predator genus,predator species,prey\nTyto,alba,vole\nMotacilla,alba,fly",
		"prey,consumer_sp,consumer_genus\nvole,Tyto alba,Tyto\nfly,alba,Motacilla",
		"Genus,Species,Eats\nTyto,alba,vole\nMotacilla,alba,fly",
	)
	expectWeb(t, "microtus>tyto alba; sorex sp.>tyto alba",
		"prey genus,prey species,predator genus,predator species\nMicrotus,,Tyto,alba\nSorex,sp.,Tyto,alba")
	expectRefusal(t, "web:3:",
		"predator genus,predator species,prey\nTyto,alba alba,vole\nMotacilla,alba alba,fly",
		"prey,predator genus,predator species\nvole,Tyto,alba\nrat,,capensis",
	)
}

func TestATitleNeedsEvidence(t *testing.T) {
	for _, line := range []string{
		"Bees sip nectar", "Fungi decompose leaves", "Whales filter krill", "fox eating hare", "Bees Sip Nectar",
		"Bees visit garden flowers", "Cows graze meadow", "Bees sip nectar in the meadow", "Meadow: bees sip nectar",
		"Bees pollinate plants", "Fox Hare", "Ducks dabble pond weed", "Bees sip nectar (2020)",
	} {
		expectRefusal(t, "put # before a title", line+"\n"+meadowLines)
	}
	expectRefusal(t, "web:1:", "Bees sip nectar\nfood,eater\n"+foodFirst, "pond snail,duck\nfood,eater\n"+foodFirst)
	for _, title := range []string{
		"Yellowstone National Park", "Temperate deciduous forest", "Wolves of Yellowstone", "My back garden",
		"Figure 2. A simple food web", "Serengeti", "Wytham 1966", "Our school trip\n=====", "Food chains we found",
		"Dartmoor ponies", "Unit 3",
	} {
		expectWeb(t, meadow, title+"\n"+meadowLines)
	}
}

func TestAsidesAndLabelsAreNotNames(t *testing.T) {
	for _, line := range []string{
		"owl eats vole, presumably", "owl eats apparently voles", "owl eats vole, though", "owl eats vole, unconfirmed",
		"Food chain 1 grass -> vole", "Chain A grass -> vole", "Example 2, grass -> vole", "owl eats 3 voles",
		"Kette 1 grass -> vole",
	} {
		expectRefusal(t, "is not just a name", meadowLines+line)
	}
	expectWeb(t, "age 0 cod>chain pickerel; seaweed>fly; woolly aphid>7 spot ladybird",
		"age 0 cod -> chain pickerel\nwoolly aphid -> 7 spot ladybird\nseaweed -> fly")
}
