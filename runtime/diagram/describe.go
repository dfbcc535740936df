package diagram

// This file tells the user what a reading found, how sure it is, and whether it is too doubtful to answer from.

import (
	"fmt"
	"strings"

	"github.com/p3-lang/p3/runtime/world"
)

const (
	// sureLinkScore is the probability from which a link goes without remark, as an answer's sentence does.
	sureLinkScore = 0.9
	// faintScore is the sum of its links under which an arrow is probably none.
	faintScore = 0.25
	// legibleScore is the confidence under which a label may well be misread.
	legibleScore = 0.5
	// mostWrongShare is the share of wrong arrows, or of illegible labels, past which a reading is not used.
	mostWrongShare = 0.5
	// mostListed is how many labels or links a sentence names.
	mostListed = 12
)

// Describe sets the Picture and the Notes of an environment that was just made from r, with [LabelID] for its ids.
// direction is a clause that says what an arrow was taken to mean.
func (r *Reading) Describe(env *world.Env, direction string) {
	env.Picture = r.shownPicture()
	arrows := len(r.Arrows) - r.countArrows(Arrow.isFaint)
	env.Notes = []string{fmt.Sprintf("Read as a picture with %s and %s: %s.",
		counted(len(r.Labels), "label"), counted(arrows, "arrow"), direction)}
	note := func(topic string, items []string) {
		if len(items) > 0 {
			env.Notes = append(env.Notes, topic+": "+listed(items)+".")
		}
	}
	note("Unsure links", r.spellLinks(sureLinkScore))
	if faint := r.countArrows(Arrow.isFaint); faint > 0 {
		env.Notes = append(env.Notes, "Also weighed "+counted(faint, "faint mark")+", unlikely to be any arrow.")
	}
	if loose := r.countArrows(func(a Arrow) bool { return len(a.Links) == 0 }); loose > 0 {
		env.Notes = append(env.Notes, "Left out "+counted(loose, "arrow")+" that could not be tied to two labels.")
	}
	note("Labels that may be misread", r.spellLabels(legibleScore))
	if why := r.whyDoubtful(); why != "" {
		const found = "%s Labels found: %s. Links found: %s."
		env.Picture.Doubt = fmt.Sprintf(found, why, listed(r.spellLabels(anyScore)), listed(r.spellLinks(anyScore)))
		env.Notes = append([]string{"Too doubtful to answer from. " + why}, env.Notes...)
	}
}

// whyDoubtful returns a sentence, or nothing if the reading can be used. Of the labels it counts only those that are
// linked, since no answer rests on a scrap of a drawing that was taken for text.
func (r *Reading) whyDoubtful() string {
	links := r.likeliestLinks()
	if len(links) == 0 {
		return "No arrow could be tied to two labels."
	}
	if share := r.wrongShare(); share > mostWrongShare {
		return fmt.Sprintf("About %.0f%% of its arrows are likely to be misread or unread.", 100*share)
	}
	linked := map[int]bool{}
	for _, link := range links {
		linked[link.From], linked[link.To] = true, true
	}
	illegible := 0
	for label := range linked {
		if r.Labels[label].Score < legibleScore {
			illegible++
		}
	}
	if float64(illegible) > mostWrongShare*float64(len(linked)) {
		labels := counted(len(linked), "label")
		return fmt.Sprintf("Of the %s that its arrows join, %d may be misread.", labels, illegible)
	}
	return ""
}

// wrongShare is the expected share of arrows that their likeliest links do not get right.
func (r *Reading) wrongShare() float64 {
	arrows, right := 0.0, 0.0
	for _, arrow := range r.Arrows {
		arrows += arrow.presence()
		if len(arrow.Links) > 0 {
			right += arrow.Links[0].Score
		}
	}
	return 1 - right/arrows
}

// presence is how much of an arrow this counts for. A faint one counts in proportion, so that a few stray strokes
// spoil no reading, but a picture of little else is refused.
func (a Arrow) presence() float64 {
	if len(a.Links) == 0 {
		return 1
	}
	total := 0.0
	for _, link := range a.Links {
		total += link.Score
	}
	return min(total/faintScore, 1)
}

func (a Arrow) isFaint() bool { return a.presence() < 1 }

func (r *Reading) countArrows(test func(Arrow) bool) (n int) {
	for _, arrow := range r.Arrows {
		if test(arrow) {
			n++
		}
	}
	return n
}

// likeliestLinks has one link for each arrow that has any, and is not faint.
func (r *Reading) likeliestLinks() (links []Link) {
	for _, arrow := range r.Arrows {
		if len(arrow.Links) > 0 && !arrow.isFaint() {
			links = append(links, arrow.Links[0])
		}
	}
	return links
}

// anyScore is above every score.
const anyScore = 2

// spellLinks lists each arrow's likeliest link, if it scores under below.
func (r *Reading) spellLinks(below float64) (spelled []string) {
	for _, link := range r.likeliestLinks() {
		if link.Score < below {
			from, to := r.Labels[link.From].Name(), r.Labels[link.To].Name()
			spelled = append(spelled, fmt.Sprintf("%.40q -> %.40q (%.0f%%)", from, to, min(100*link.Score, 99)))
		}
	}
	return spelled
}

// spellLabels lists the labels that score under below.
func (r *Reading) spellLabels(below float64) (spelled []string) {
	for _, label := range r.Labels {
		if label.Score < below {
			spelled = append(spelled, fmt.Sprintf("%.40q", label.Name()))
		}
	}
	return spelled
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func listed(items []string) string {
	switch {
	case len(items) == 0:
		return "none"
	case len(items) > mostListed:
		return fmt.Sprintf("%s and %d more", strings.Join(items[:mostListed], ", "), len(items)-mostListed)
	}
	return strings.Join(items, ", ")
}

func (r *Reading) shownPicture() *world.Picture {
	p := &world.Picture{Width: r.Width, Height: r.Height}
	p.Labels, p.Arrows = []world.PictureLabel{}, []world.PictureArrow{} // lists in JSON, even if empty
	for i, label := range r.Labels {
		p.Labels = append(p.Labels, world.PictureLabel{
			Entity: LabelID(i),
			Text:   label.Name(),
			Box:    shownBox(label.Box),
			Score:  shownScore(label.Score),
			Unsure: label.Score < legibleScore,
		})
	}
	for _, arrow := range r.Arrows {
		p.Arrows = append(p.Arrows, shownArrow(arrow))
	}
	return p
}

func shownArrow(arrow Arrow) world.PictureArrow {
	shown := world.PictureArrow{
		Path:   [][2]float64{},
		Links:  []world.PictureLink{},
		Unsure: len(arrow.Links) == 0 || arrow.Links[0].Score < sureLinkScore,
		Faint:  arrow.isFaint(),
	}
	for _, point := range arrow.Path {
		shown.Path = append(shown.Path, [2]float64{shownPlace(point.X), shownPlace(point.Y)})
	}
	for _, link := range arrow.Links {
		from, to := LabelID(link.From), LabelID(link.To)
		shown.Links = append(shown.Links, world.PictureLink{From: from, To: to, Score: shownScore(link.Score)})
	}
	return shown
}
