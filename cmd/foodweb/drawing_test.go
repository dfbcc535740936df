package main

import (
	"fmt"
	"math/rand/v2"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/p3-lang/p3/runtime/cli"
	"github.com/p3-lang/p3/runtime/server"
	"github.com/p3-lang/p3/theory/clevr"
	"github.com/p3-lang/p3/theory/geoquery"
	"github.com/p3-lang/p3/theory/nlvr"
	"github.com/p3-lang/p3/theory/scene"
)

// randomWeb has names of very unequal lengths, links that skip levels, and a few cycles and cannibals.
func randomWeb(seed uint64, size int) string {
	random := rand.New(rand.NewPCG(seed, 0))
	kinds := []string{"ox", "great crested newt", "phytoplankton", "lesser spotted long-tailed mountain woodpecker"}
	names := make([]string, size)
	for i := range names {
		names[i] = fmt.Sprintf("%s z%c%c", kinds[random.IntN(len(kinds))], 'a'+i/20, 'a'+i%20)
	}
	var web strings.Builder
	for i, name := range names[1:] {
		fmt.Fprintf(&web, "%s -> %s\n", names[random.IntN(i+1)], name)
		for range random.IntN(4) {
			among := i + 1
			if i > 2 && random.IntN(12) == 0 {
				among = size
			}
			fmt.Fprintf(&web, "%s -> %s\n", names[random.IntN(among)], name)
		}
	}
	return web.String()
}

// faults is a script that lists the labels that overlap or leave their boxes, and the arrows that enter a box.
const faults = `{
	const boxes = [...document.querySelectorAll(".node")].map((node) => {
		const { x, y, width, height } = node.querySelector("rect").getBBox();
		return { node, name: node.ariaLabel, x, y, right: x + width, bottom: y + height };
	});
	const found = [];
	const within = (box, { x, y }) => x > box.x + 1 && x < box.right - 1 && y > box.y + 1 && y < box.bottom - 1;
	boxes.forEach((a, i) => {
		for (const b of boxes.slice(0, i)) {
			const overlaps = a.x < b.right && b.x < a.right && a.y < b.bottom && b.y < a.bottom;
			if (overlaps) found.push(a.name + " on " + b.name);
		}
		for (const text of a.node.querySelectorAll("text")) {
			const { x, y, width, height } = text.getBBox();
			if (!within(a, { x, y }) || !within(a, { x: x + width, y: y + height })) found.push(a.name + " spills");
		}
	});
	for (const shaft of document.querySelectorAll(".shaft")) {
		for (let along = shaft.getTotalLength(); along > 0; along -= 20) {
			const point = shaft.getPointAtLength(along);
			const box = boxes.find((box) => within(box, point));
			if (box) found.push(shaft.parentNode.ariaLabel + " through " + box.name);
		}
	}
	found.slice(0, 10).join("\n")
}`

func (p page) isTidy(what string) {
	p.Helper()
	if found := p.evaluate(faults); found != "" {
		p.Errorf("%s:\n%s", what, found)
	}
}

func TestNoLabelsOverlapAndNoArrowCrossesABox(t *testing.T) {
	p := playground(t)
	p.isTidy("the example")
	for seed, size := range []int{2, 9, 21, 40, 60} {
		web := randomWeb(uint64(seed), size)
		p.typeWeb(web)
		links := map[string]bool{}
		for line := range strings.Lines(web) {
			links[line] = true
		}
		p.await(fmt.Sprintf(`document.querySelectorAll(".node").length === %d`, size))
		p.await(fmt.Sprintf(`document.querySelectorAll(".edge").length === %d`, len(links)))
		p.isTidy(fmt.Sprint("a web of ", size))
	}
	p.typeWeb(randomWeb(7, 200))
	p.await(`document.querySelectorAll(".node").length === 200`)
}

func TestAWebIsDrawnByTrophicLevelAndZooms(t *testing.T) {
	p := playground(t)
	p.typeWeb(chain + "berry -> hawk")
	rows := p.evaluate(`[...Map.groupBy(document.querySelectorAll(".node"), (node) => node.getBBox().y)]
		.sort(([a], [b]) => b - a).map(([, row]) => row.map((node) => node.ariaLabel).sort()).join(" < ")`)
	if want := "berry,grass < mouse,rabbit < fox,snake < hawk"; rows != want {
		t.Errorf("the rows are %s, want %s", rows, want)
	}
	for range 4 {
		p.click(`[aria-label="Zoom in"]`)
	}
	p.await(`document.querySelector(".pane").scrollTop > 0`)
	p.click(`[aria-label="Fit the whole drawing"]`)
	p.await(`(({ scrollHeight, clientHeight }) => scrollHeight <= clientHeight)(document.querySelector(".pane"))`)
}

func openDomain(t *testing.T, d cli.Domain) page {
	config := server.Config{Model: must(d.LoadModel("")), Examples: d.Examples, Limits: server.DefaultLimits()}
	config.Read = d.ParseEnvironment
	s := httptest.NewServer(must(server.Handler(config)))
	t.Cleanup(s.Close)
	p := browser(t)
	p.open(s.URL)
	p.has("#chance")
	p.has(".node")
	p.isTidy(d.Theory.Name)
	p.accessible()
	return p
}

func TestEveryDomainOpensOnAnAnswer(t *testing.T) {
	openDomain(t, scene.Domain())
	openDomain(t, clevr.Domain())
}

func TestAScenesBoxesAreDrawnInTheirPanels(t *testing.T) {
	p := openDomain(t, nlvr.Domain())
	p.await(`[1, 2].every((n) => {
		const frame = (i) => document.querySelector('.frame[data-of="box ' + i + '"] rect').getBBox();
		const [left, right] = [frame(n), frame(n + 1)];
		return left.x + left.width < right.x;
	})`)
}

func TestACertainLinkIsCorrectedInACopyOfTheText(t *testing.T) {
	p := openDomain(t, geoquery.Domain())
	p.ask("Which states border averna?", "corlay")
	p.pick("averna")
	for _, link := range []string{`"next_to","",["averna","corlay"]`, `"next_to","",["corlay","averna"]`} {
		remove := fmt.Sprintf(`[data-key='Remove[%s]']`, link)
		p.click(remove)
		p.await(fmt.Sprintf(`!document.querySelector(%q)`, remove))
	}
	p.answers("borders averna is belmark")
	p.shows("#sheet", "My islands")
}
