package webfile

import (
	"strings"
	"testing"
)

const (
	foodFirst  = "clover,vole\nvole,owl\nvole,weasel\n"
	eaterFirst = "vole,clover\nowl,vole\nweasel,vole\n"
)

func TestHeadingsInEitherOrder(t *testing.T) {
	for _, header := range []string{
		"resource,consumer", "Prey,Predator", "Source,Target", "from,to", "prey_name,predator_name",
		"Prey species,Predator species", "ResourceName,ConsumerName", "res.taxonomy,con.taxonomy",
		"node_from,node_to", "eats,organism", "prey,eaten by", "Prey (common name),Predator (common name)",
		"food source,consumer",
	} {
		first, second, _ := strings.Cut(header, ",")
		expectWeb(t, meadow, header+"\n"+foodFirst, second+","+first+"\n"+eaterFirst)
	}
	for _, separator := range []string{";", "\t", "|", " ", " , "} {
		expectWeb(t, meadow, strings.ReplaceAll("food,eater\n"+foodFirst, ",", separator))
	}
	expectNote(t, `the food is under "Source", and its eater under "Target"`, "Source,Target\n"+foodFirst)
}

func TestListsAsProgramsWriteThem(t *testing.T) {
	expectWeb(t, meadow,
		"\"\",\"from\",\"to\"\n\"1\",\"clover\",\"vole\"\n\"2\",\"vole\",\"owl\"\n\"3\",\"vole\",\"weasel\"\n",
		"\"from\" \"to\"\n\"1\" \"clover\" \"vole\"\n\"2\" \"vole\" \"owl\"\n\"3\" \"vole\" \"weasel\"\n",
		"resource,consumer,link.evidence\nclover,vole,\"seen,\ntwice\"\nvole,owl,5\" pellet\nvole,weasel\n",
		"source,prey,predator,prey_mass\nElton 1927,clover,vole,0\nElton,vole,owl,20\n,vole,weasel,20\n",
		"prey_id,prey_name,predator_id,predator_name\n1,clover,2,vole\n2,vole,3,owl\n2,vole,4,weasel\n",
		"Source,Target,Type,Weight\nclover,vole,Directed,1e-3\nvole,owl,Directed,1\nvole,weasel,Directed,2\n"+
			"owl,weasel,Directed,0.0\n",
		"source_taxon_name,interaction_type,target_taxon_name\nvole,eats,clover\nowl,preysOn,vole\nvole,eatenBy,weasel",
		"predator,prey,eats\nvole,clover,yes\nowl,vole,1\nweasel,vole,TRUE\nowl,clover,no\n",
		"| Prey | Predator |\n|---|:--|\n| clover | vole |\n| vole | owl |\n| vole | weasel |\n",
		"#,prey,predator\n1,clover,vole\n# a remark\n2,vole,owl\n3,vole,weasel",
		"sep=,\nMeadow survey,\nAuthor,Sam\n,\nfood,eater\n"+foodFirst+",\nFood,Eater\nVoles,the owl\n",
		"food,eater\n"+foodFirst+",clover\nowl,\nweasel,none (top predator)\n-,clover\n",
		"species,eats,eaten by,source\nvole,clover,\"owl, weasel\",Elton\nowl,vole,-,Elton\n",
		"organism,consumer type,eats\nvole,primary,clover\nowl,secondary,vole\nweasel,secondary,vole\n",
		"con.taxonomy,con.common,res.taxonomy,res.common,foodweb.name\nvole,NA,clover,NA,A\nowl,NA,vole,NA,A\n"+
			"weasel,stoat,vole,NA,A\n",
		"organism,predator 1,predator 2\nclover,vole\nvole,owl,weasel\n",
	)
	expectWeb(t, "1>2; 2>3", "source,target,weight\n1,2,1\n2,3,1\n", "network,from,to\nx,1,2\nx,2,3\n")
}

func TestDistinctNamesStayApart(t *testing.T) {
	expectWeb(t, "a>species a; bas>bass; cod <20>cod >20; daphnia sp. 1>daphnia sp. 2; newt",
		"food,eater\nA,Species A\nbas,bass\ncod <20,cod >20\nDaphnia sp. 1,Daphnia sp. 2\nnewt,NA\n")
	expectNote(t, `Read as one organism: "voles" with "vole"`, "food,eater\nclover,vole\nvoles,owl")
}

func TestCommasInACell(t *testing.T) {
	expectWeb(t, "mouse>hawk; snake>hawk",
		"organism,eats\nhawk,\"mouse, snake\"", "predator;eats\nhawk;mouse, snake, etc.")
	expectWeb(t, "mouse>hawk; mouse>snake; snake>hawk", "eater,food\nhawk,\"mouse, snake\"\nsnake,mouse")
	expectWeb(t, "mouse>hawk; rat>hawk; snake>hawk", "organism,eats\nhawk,\"mouse, rat and snake\"")
	expectWeb(t, "diptera, larvae>trout",
		"prey,predator\n\"Diptera, larvae\",trout",
		"resource,consumer\n\"Diptera, larvae\",trout",
		"organism,eats\ntrout,\"Diptera, larvae\"\n\"Diptera, larvae\",none",
	)
	expectWeb(t, "baetis (leach, 1815)>trout", "prey,predator\n\"Baetis (Leach, 1815)\",trout")
	expectWeb(t, "mosses and lichens>vole", "organism,eats\nvole,mosses and lichens")
	expectNote(t, "Read as several names", "organism,eats\nhawk,\"mouse, snake\"")
	expectRefusal(t, "web:2:",
		"organism,eats\ntrout,\"Diptera, larvae\"",
		"prey,predator\n\"sparrow, house\",hawk",
		"organism,eats\nhawk,mouse and snake\nsnake,mouse",
		"organism,eats\nhawk,\"mouse, mostly at night\"",
	)
}

func TestFaultyListsAreRefused(t *testing.T) {
	expectRefusal(t, "web:1:",
		"vole,owl\nfood,eater\nclover,vole",
		"hare,fox\nfood,eater\nclover,vole",
		"fox eats hare\nfood,eater\nclover,vole",
		"predator,eats,eaten by\nvole,clover,owl",
		"Links go from predator to prey\nfrom,to\nowl,vole",
		"species,mass,count\nowl,300,2\nvole,20,50",
		"a,b\n1,2\n2,3",
	)
	for _, line := range []string{
		"fox,vole,hare", "Source: Elton 1927", "Source: Elton 1927,", "fox eats hare,", ",fox", "eater,food",
		"vole,\"owl\nvole,fox\"", "vole,\"owl", "\"vole,owl\nvole,\"fox\"", "ditto,fox", "#REF!,fox",
		"hare -> fox,wolf",
	} {
		expectRefusal(t, "web:3:", "food,eater\nclover,vole\n"+line)
	}
	expectRefusal(t, "web:2:",
		"Source,Target,Type\nowl,vole,Undirected",
		"node_from,node_to,type\nowl,vole,predation",
		"from,to,type\nbee,clover,pollinates",
		"from,to,label\nclover,vole,\nowl,vole,eats",
		"species,diet\nowl,carnivore",
		"species,consumer,eats\nowl,yes,vole",
		"prey_name,prey_common_name,predator_name\nNA,vole,owl",
		"food,eater\nvole,owl (mostly at night)\nshrew,owl",
	)
	expectRefusal(t, "web:3:", "web,food,eater\nA,vole,owl\nB,krill,whale")
	expectWeb(t, "vole>owl", "eater,food,Type\nowl,vole,Undirected", "eater,food,type\nowl,vole,predation")
}
