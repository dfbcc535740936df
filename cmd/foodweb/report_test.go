package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// reportOn evaluates a data set, and opens its report on a phone.
func reportOn(t *testing.T, set string, flags ...string) page {
	p := browser(t)
	path := filepath.Join(t.TempDir(), "report.html")
	succeed(t, append([]string{"eval", "--data", set, "--report", path}, flags...)...)
	p.do(chromedp.EmulateViewport(390, 800), chromedp.Navigate("file://"+path))
	return p
}

func (p page) reportHas(selector, text string) {
	p.Helper()
	p.await(fmt.Sprintf(`document.querySelector(%q)?.textContent.includes(%q) === true`, selector, text))
}

// typeInReport sends keys to an element, with no mouse.
func (p page) typeInReport(selector, keys string) {
	p.Helper()
	p.do(chromedp.SendKeys(chromedp.CSS(selector), keys))
}

func TestTheReportKeepsMarkupAsText(t *testing.T) {
	const name = "<i class=injected>owl</i></script><!--"
	const line = `{"id": %q, "environment": %[1]q, "text": "what eats mice", "options": [%[1]q, "grass"], "answer": 1}`
	set := dataSet(t, fmt.Sprintf(line, name))
	entity := `{"id": %q, "name": %q, "score": 1, "picture": false, "caption": false, "pictured": 1, "linked": 1}`
	env := fmt.Sprintf(`{"id": %q, "entities": [`+entity+`, `+entity+`], "labels": {"organism": ["a", "b"], `+
		`"eats": [{"x": "a", "y": "b"}]}}`, name, "a", name, "b", "mouse")
	write(set, "environments.jsonl", read(filepath.Join(set, "environments.jsonl"))+"\n"+env)

	p := reportOn(t, set)
	for _, part := range []string{"the embedded model, trained on", "5 questions scored", "eval --data"} {
		p.reportHas("#provenance", part)
	}
	p.reportHas(".figures", "4 of 5 (95% interval")
	p.reportHas(".plots", "stated probability")
	p.typeInReport(".entry summary", kb.Enter)
	p.reportHas(".reply", name)
	p.reportHas(".expected", "grass")
	p.reportHas(".trials", "the labelled environment")
	p.reportHas(".drawing", "<i")
	p.typeInReport(".switch button + button", kb.Enter)
	p.await(`document.querySelector(".switch button + button").ariaPressed === "true"`)
	p.await(`document.querySelectorAll(".drawing .edge").length === 1`)
	p.typeInReport(".opened > details summary", kb.Enter)
	p.reportHas(".opened > details[open]", "Options")
	p.await(`!document.querySelector(".injected") && document.documentElement.scrollWidth <= innerWidth`)
	p.await(`[...document.querySelectorAll(".plots text")].every((text) => text.getBoundingClientRect().height >= 12)`)
	p.accessible()
}

func TestTheReportFiltersAndCompares(t *testing.T) {
	var wrong []string
	for i := range 60 {
		const line = `{"id": "w%d", "environment": "meadow", "text": "what eats the mouse", "denotation": ["clover"]}`
		wrong = append(wrong, fmt.Sprintf(line, 59-i))
	}
	wrong = append(wrong, `{"id": "u", "environment": "meadow", "text": "what eats the yeti", "denotation": []}`)
	set := dataSet(t, wrong...)
	earlier := filepath.Join(t.TempDir(), "earlier.jsonl")
	contains(t, succeed(t, "eval", "--data", set, "--predictions", earlier, "--against", "embedded"), "p = 1.000")
	// The earlier run is made to have had w7 right, and q1 wrong.
	swap := strings.NewReplacer(`false,"id":"w7"`, `true,"id":"w7"`, `true,"id":"q1"`, `false,"id":"q1"`)
	write(filepath.Dir(earlier), "earlier.jsonl", swap.Replace(read(earlier)))

	p := reportOn(t, set, "--against", earlier)
	p.reportHas("#count", "61 of 61")
	p.reportHas(".entry .id", "w59")
	p.typeInReport("#more", kb.Enter)
	p.await(`document.activeElement.parentElement === document.querySelectorAll(".entry")[50]`)
	p.typeInReport("#order", kb.End)
	p.reportHas(".entry:nth-child(4) .id", "w2")
	p.typeInReport("#search", "YETI")
	p.reportHas("#count", "1 of 61")
	p.reportHas(".entry", "declined")
	p.typeInReport("#causes button", kb.Enter)
	p.reportHas("#count", "60 of 61")
	p.typeInReport("#cause", kb.Home)
	p.typeInReport("#change", kb.ArrowDown)
	p.reportHas("#count", "2 of 2")
	p.reportHas(".entry:has(.broke)", "w7")
	p.typeInReport(".entry:has(.fixed) summary", kb.Enter)
	p.reportHas(".replies", "Before (wrong)")
	p.reportHas(".replies", "Now (right)")
	p.accessible()
}
