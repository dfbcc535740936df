//go:build unix

package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/p3-lang/p3/cmd/internal/launch"
)

// stopwatch is a script that does something to the page, and gives the milliseconds until a condition holds on the
// screen.
const stopwatch = `(async () => {
	const $ = (selector) => document.querySelector(selector);
	const frame = () => new Promise(requestAnimationFrame);
	await new Promise((resolve) => setTimeout(resolve, 400));
	const began = performance.now();
	%s;
	do await frame(); while (!(%s));
	await new Promise((resolve) => setTimeout(resolve));
	return performance.now() - began;
})()`

// browsing times the playground in headless Chromium, from the user's act to the frame that shows its result.
func browsing() {
	ctx, stop := context.WithTimeout(context.Background(), 5*time.Minute)
	defer stop()
	url := startServer(ctx)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, quit := chromedp.NewExecAllocator(ctx, options...)
	defer quit()
	ctx, closeTab := chromedp.NewContext(ctx)
	defer closeTab()
	launch.Check(chromedp.Do(ctx, chromedp.EmulateViewport(1280, 900), chromedp.Navigate(url)))
	until := func(act, condition string) time.Duration {
		script := chromedp.Evaluate[float64](fmt.Sprintf(stopwatch, act, condition), chromedp.EvalAwaitPromise)
		return time.Duration(launch.Must(chromedp.Run(ctx, script)) * float64(time.Millisecond))
	}
	until("", `$("#answer")`)

	for _, size := range []int{60, 200} {
		drop := fmt.Sprintf(`const dataTransfer = new DataTransfer();
			dataTransfer.items.add(new File([%q], "web.txt"));
			document.dispatchEvent(new DragEvent("drop", { dataTransfer }))`, layeredWeb(size, 3))
		drawn := until(drop, fmt.Sprintf(`document.querySelectorAll(".node").length === %d`, size))
		row(fmt.Sprintf("The playground draws a generated web of %d, from its drop", size), brief(drawn), "2 s for 200")

		var times []time.Duration
		for _, question := range []string{
			"What eats taxon7?", "What does taxon50 eat?", "How many herbivores are there?",
			"Is taxon41 a carnivore?", "Which is the top predator?", "What happens to taxon55 if taxon3 dies out?",
			"Which organisms are omnivores?",
		} {
			ask := fmt.Sprintf(`$("#question").value = %q; $("#answer").remove(); $("#ask").requestSubmit()`, question)
			times = append(times, until(ask, `$("#answer")`))
		}
		spread := brief(quantile(times, 0.5)) + ", " + brief(quantile(times, 1))
		row("… and shows an answer: median, slowest", spread, "100 ms")
	}
}
