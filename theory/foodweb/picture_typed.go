package foodweb

import (
	"fmt"

	p3 "github.com/p3-lang/p3/runtime/model"
	"github.com/p3-lang/p3/runtime/world"
	"github.com/p3-lang/p3/theory/foodweb/webfile"
)

// Typed writes a view as typed lines, for people to correct and to ask about again. The model decides
// which links stand: one holds if its arrow does, and both its ends are organisms.
func Typed(view *p3.View) string {
	s := sketcher{position: map[string]int{}, index: map[webfile.Link]int{}}
	s.Saved = view.Picture == nil
	for i, entity := range view.Entities {
		s.position[entity.ID] = i
		s.Labels = append(s.Labels, webfile.SketchedLabel{Text: entity.Name})
	}
	for _, fact := range view.Facts {
		switch fact.Predicate {
		case "organism":
			s.Labels[s.position[fact.Args[0]]].Organism = fact.Probability
		case "eats":
			link := s.link(fact.Args[1], fact.Args[0])
			link.Probability, link.Confirmed = fact.Probability, fact.Forced
		}
	}
	for i, link := range s.Links {
		s.Links[i].Probability *= s.Labels[link.Food].Organism * s.Labels[link.Eater].Organism
	}
	if view.Picture != nil {
		s.addDoubts(view.Picture)
	}
	return s.Typed()
}

// sketcher fills in a sketch. It finds a label by its entity's id, and a link by its ends.
type sketcher struct {
	webfile.Sketch
	position map[string]int
	index    map[webfile.Link]int
}

// link adds the link if it is new.
func (s *sketcher) link(food, eater string) *webfile.SketchedLink {
	ends := webfile.Link{Food: s.position[food], Eater: s.position[eater]}
	if _, known := s.index[ends]; !known {
		s.index[ends] = len(s.Links)
		s.Links = append(s.Links, webfile.SketchedLink{Link: ends})
	}
	return &s.Links[s.index[ends]]
}

// addDoubts adds the reader's, so that the text marks all that the notes and the playground do.
func (s *sketcher) addDoubts(picture *world.Picture) {
	if picture.Doubt != "" {
		s.Remarks = append(s.Remarks, "The reading was too doubtful to answer from. Check every line.")
	}
	for _, label := range picture.Labels {
		s.Labels[s.position[label.Entity]].Illegible = label.Unsure
	}
	loose := 0
	for _, arrow := range picture.Arrows {
		if len(arrow.Links) == 0 {
			loose++
		}
		for rank, read := range arrow.Links {
			link := s.link(read.From, read.To)
			link.Seen = max(link.Seen, read.Score)
			link.Best = link.Best || rank == 0 && !arrow.Faint
		}
	}
	if loose > 0 {
		s.Remarks = append(s.Remarks, fmt.Sprint("Arrows that join no two labels, and are left out: ", loose))
	}
}
