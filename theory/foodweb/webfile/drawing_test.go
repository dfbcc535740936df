package webfile

import "testing"

func TestDOT(t *testing.T) {
	expectWeb(t, meadow,
		"/* a **/ strict digraph \"a web\" { clover -> vole -> {owl, weasel} } // end",
		"digraph { clover:e -> vole:w:n; vole -> owl, weasel [label=\"10%\"]; owl, weasel [shape=box] }",
		"digraph { edge [dir=back]; {owl weasel} -> vole; subgraph s { edge [dir=forward]; clover -> vole } }",
		"digraph { edge [label=eats]; owl -> vole -> clover; vole -> weasel [label=\"is eaten by\"] }",
		"graph { owl -- vole [label=eats]; weasel -- vole -- clover [label=\"feeds on\"] }",
		"digraph { 1 -> 2 -> {3 4}; 1 [label=<<b>Clover</b><br/>>]; 2 [label=\"🐭 Vole\\n\"]\n"+
			"3 [name=owl]; 4 [shape=record, label=\"{<p> weasel}\"] }",
		"digraph {\n\tgraph [bb=\"0,0,54,108\"];\n\tnode [label=\"\\N\"];\n\tclover\t[pos=\"27,\\\n90\"];\n"+
			"\tclover -> \"vole\"\t[pos=\"e,27,36\"];\n vole -> owl; vole -> weasel; owl -> weasel [style=invis] }",
		"digraph { subgraph cluster_0 { label=Legend; prey -> predator }\n clover -> vole -> {owl weasel} }",
		"# Meadow\n```dot\ndigraph { clover -> vole -> {owl weasel} }\n```",
	)
	expectWeb(t, "bass>basses; mosses and lichens", `digraph { bass -> basses; "mosses and lichens" }`)
	expectNote(t, "from an eater to its food", "digraph { owl -> vole [label=eats] }")
	for _, statement := range []string{
		"a -- b", "a -> b [dir=both]", "a -> b [dir=none]", "a -> b [arrowhead=none]", "a -> b [label=pollinates]",
		"a -> b [label=\"never eats\"]", "a -> b [label=eats, dir=back]", "a -> b [lhead=cluster_0]", "a -> ;",
		"a -> \"b", "a -> 2b", "j [shape=point]; a -> j", "r [shape=record, label=\"a|b\"]", "// predator -> prey",
	} {
		expectRefusal(t, "web:3:", "digraph {\nclover -> vole\n"+statement+"\n}")
	}
	expectRefusal(t, "web:2:", "graph {\nowl -- vole }", "digraph { owl -> vole [label=eats]\nvole -> clover }",
		"digraph { a -> b [label=eats]\na -> b [label=\"eaten by\"] }")
	expectRefusal(t, "2 graphs", "digraph { a -> b } digraph { b -> a }")
}

func TestMermaid(t *testing.T) {
	expectWeb(t, meadow,
		"graph TD;clover-->vole;vole-->owl&weasel;",
		"---\ntitle: Meadow\n---\n%%{init: {\n'theme': 'dark'}}%%\nflowchart LR\n%% a --> b\n"+
			"clover ==> vole -.-> owl %% c\nvole ---> weasel\nowl ~~~ weasel",
		"flowchart\nowl & weasel -- eats --> vole -. feeds on .-> clover",
		"graph LR\nowl -->|\"eats\"| vole == is eaten by ==> weasel\nvole---|eats|clover",
		"graph BT\nsubgraph P [Producers]\ndirection LR\nc[\"`**Clover**`\"]:::green\nend\n"+
			"c e1@--> |energy| v@{ shape: circle, label: \"Vole\" }\ne1@{ animate: true }\n"+
			"v --> o[fa:fa-crow Owl<br/>] & w(🦡 Weasel)\nclassDef green fill:#9f6,stroke:#333;\n"+
			"class c,v green\nstyle o fill:#f9f\nlinkStyle 0 stroke:red\nclick o \"notes.html\"\naccTitle: A web",
		"# Meadow\n\nThe owl eats the vole.\n\n```mermaid\ngraph LR\n  clover --> vole --> owl & weasel\n```\nThanks.",
	)
	for _, shape := range []string{
		"[x]", "(x)", "([x])", "[[x]]", "[(x)]", "((x))", "(((x)))", ">x]", "{x}", "{{x}}", "[/x/]", `[\x\]`, `[/x\]`,
		`["x"]`, `( "x" )`,
	} {
		expectWeb(t, "x>owl", "graph LR\nA"+shape+" --> owl")
	}
	expectWeb(t, `cod (5") [a]>sea-lion; newt`, "graph LR\nA[\"cod (5#quot;) [a]\"]-->sea-lion\nnewt")
	for _, statement := range []string{
		"a --- b", "a <--> b", "a --x b", "a -->|competes with| b", "a -> b", "field mouse --> owl", "a[owl --> b[fox]",
		"a -->", "end", "subgraph s; a; end; s --> vole", "click beetle --> owl", "%% arrows point to the prey",
	} {
		expectRefusal(t, "web:3:", "graph LR\nclover --> vole\n"+statement)
	}
	expectRefusal(t, "only flowcharts", "stateDiagram-v2\nclover --> vole")
	fenced := "```mermaid\ngraph LR\nclover --> vole\n```\n"
	expectRefusal(t, "web:5:", fenced+fenced, fenced+"vole -> owl", fenced+"The owl eats voles.")
	expectRefusal(t, "web:4:", "Title\n```mermaid\ngraph LR\na --- b\n```")
}
