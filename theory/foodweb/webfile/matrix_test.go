package webfile

import "testing"

const (
	foodRows  = ",vole,owl,weasel\nclover,1,0,0\nvole,0,1,1\n"
	eaterRows = ",clover,vole\nvole,1,0\nowl,0,1\nweasel,0,1\n"
)

func TestTheCornerGivesTheDirection(t *testing.T) {
	for _, corner := range []string{
		"", "species", `prey \ predator`, "Resource/Consumer", "Prey", `from\to`, "eaten by", "columns eat rows",
		`"Predator-prey relations in a meadow (Elton, 1927)"`, "Predators (columns) / prey (rows)",
		"Predator → Prey ↓",
		"Prey of fish in the water column", "Food web 12", "WEB12", "prey → predator",
	} {
		expectWeb(t, meadow, corner+foodRows)
	}
	for _, corner := range []string{
		`predator \ prey`, "Consumer/Resource", "Predator species", "eats", `to\from`, "rows eat columns",
		"prey in columns", "Predator ↓ / Prey →", "Rows are predators\n", "# rows: consumers; columns: resources\n",
		",Prey,\n", "Predator (common name)", "Predator \\ Prey\n", "Each row eats the column\n",
	} {
		expectWeb(t, meadow, corner+eaterRows)
	}
	expectNote(t, "each row is a food, and each column its eater", foodRows)
	expectNote(t, "each row is an eater", "predator"+eaterRows)
	expectRefusal(t, "corner cell", "predator-prey"+foodRows, "Diet of predators"+foodRows, ",a,b\na,0,1\nb,1,0")
	expectWeb(t, "a>b; b>a", "prey \\ predator,a,b\na,0,1\nb,1,0")
	expectRefusal(t, "web:2: this contradicts", "Rows are predators\nprey"+foodRows)
}

func TestMatricesAsTheyArePublished(t *testing.T) {
	expectWeb(t, meadow,
		// Web of Life
		`"","Abundance""","vole","owl","weasel"`+"\n"+`"Abundance""",0,5,2,1`+"\n"+
			`"clover",90,3,0,0`+"\n"+`"vole",5,0,1.5E-02,7`,
		// GlobalWeb
		"\"Meadow,\nKent\",vole,owl,weasel,,\nclover,1,0,0,,\nvole ,0,1,1,,\n,,,,,\n,,,,,\n",
		"Meadow,vole,owl,weasel,\nclover,1,0,0,0\nvole,0,1,1,0\n,0,0,0,0\n",
		// R
		"\"vole\" \"owl\" \"weasel\"\n\"clover\" 1 0 0\n\"vole\" NA 1 1\n",
		"vole\towl\tweasel\nclover\tTRUE\tFALSE\tFALSE\nvole\tFALSE\tTRUE\tTRUE\n",
		"\"\",\"species\",\"vole\",\"owl\",\"weasel\"\n\"1\",\"clover\",1,0,0\n\"2\",\"vole\",0,1,1\n",
		"clover,vole,owl,weasel\n0,1,0,0\n0,0,1,1\n0,0,0,0\n0,0,0,0\n",
		",clover,vole,owl,weasel\n0,0,1,0,0\n1,0,0,1,1\n2,0,0,0,0\n3,0,0,0,0\n",
		",V1,V2,V3,V4\nclover,0,1,0,0\nvole,0,0,1,1\nowl,0,0,0,0\nweasel,0,0,0,0\n",
		// Ecopath
		",Prey \\ predator,1,2,3\n1,Owl,,,\n2,Weasel,,,\n3,Vole,1,0.9,\n4,Clover,,,1\n5,Import,0,0.1,0\n"+
			"6,Sum,1,1,1\n7,(1 - Sum),0,0,0\n",
		"Prey \\ predator;1;2;3\n1 Owl;;;\n2 Weasel;;;\n3 Vole;1,000;<0,01;\n4 Clover;;;100%\n",
		// By hand
		"prey \\ predator,vole,owl,weasel,Remarks\nclover,1,,,checked\nvole,,1,1,in June\n",
		"Meadow web, Kent\n,,Predators,,\n,,Voles,Owl,Weasel,Total\n,clover,x,,-,1\n,vole,,X,✓,2\n,Total,1,1,1,3\n",
		"| | vole | owl | weasel |\n|-|-|-|-|\n| clover | 1 | | |\n| vole | | 1 | 1 |\n",
	)
	expectWeb(t, "1>2; 2>2; 3", "Web 7,1,2,3\n1,0,1,0\n2,0,1,0\n3,0,0,0", ",X1,X2,X3\n1,0,1,0\n2,0,1,0\n3,0,0,0")
	expectWeb(t, "10>30; 20>40", "Web 7,30,40\n10,1,0\n20,0,1")
	expectWeb(t, "plant>prey; prey>predator", ",plant,prey,predator\nplant,0,1,0\nprey,0,0,1\npredator,0,0,0")
	expectWeb(t, "clover>vole", ",vole\nclover,1", ",vole\nclover,0.8\nImport,0.2")
	expectWeb(t, "import>limpet; limpet>crab", "Shore,limpet,crab\nimport,1,0\nlimpet,0,1")
}

func TestMatrixNames(t *testing.T) {
	expectWeb(t, "bas>bass; bass>basses; diptera, larvae>bass; newt",
		",bass,basses,newt\nbas,1,0,0\nbass,0,1,0\n\"Diptera, larvae\",1,0,0")
	expectWeb(t, "cod <20>cod >20; cod >20>grey seal",
		",cod..20,cod..20.1,Grey.seal\ncod <20,0,1,0\ncod >20,0,0,1\nGrey seal,0,0,0")
	expectWeb(t, "clover>field vole; field vole>barn owl", ",Field.vole,Barn.owl\nclover,1,0\nField vole,0,1")
	expectWeb(t, "algae>cod >20; cod <20>seal", ",cod >20,seal\nalgae,1,0\ncod <20,0,1")
	repeated := ",midge,midge,trout\nalgae,1,0,0\nmoss,0,1,0\nmidge,0,0,1"
	expectWeb(t, "algae>midge; midge>trout; moss>midge", repeated)
	expectNote(t, `Repeated names, each read as one organism: "midge"`, repeated)
}

func TestFaultyMatricesAreRefused(t *testing.T) {
	for _, line := range []string{
		"owl,0,1", "owl,0,0,0,1", "owl,0,maybe,0", "owl,0,?,0", ",0,1,0", "Source: Elton,,,", "Rows are predators,,,",
		"\"owl,0,0,0\nfox\",0,0,0", "\"owl,0,0,0", "fox eats vole",
	} {
		expectRefusal(t, "web:4:", foodRows+line)
	}
	expectRefusal(t, "web:2:", ",vole,owl,weasel\nclover,one,0,0\nvole,0,1,1", ",vole,,owl\nclover,1,1,0\nvole,0,0,1")
	expectRefusal(t, "web:1:",
		"0,1,0\n0,0,1\n0,0,0",
		"clover,0,1,0\nvole,0,0,1\nowl,0,0,0",
		"clover,5,3\nvole,0,2",
		"shrew,0,1,1\n"+foodRows,
		"web spider,0,1,1\n"+foodRows,
		"clover,vole,owl\nclover,0,1\nvole,0,0",
		",1,2\nclover,1,0\nvole,0,1\nowl,0,0",
	)
}
