package check

// This file finds the type of events, and checks the functions that play a part in the grammar.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/machine"
	"github.com/p3-lang/p3/runtime/toolchain"
)

// findEvent returns the record that the declared changes give. If none is declared, it goes by the signatures.
func (v *vocabulary) findEvent(entries []entry) *logic.Type {
	var first *global
	for i, e := range entries {
		isChange := slices.ContainsFunc(e.Keys, isChangeKey)
		switch {
		case !isChange || e.global == nil || recordGiven(e.global) == nil:
		case first == nil:
			first = e.global
		case recordGiven(e.global) != recordGiven(first):
			v.diags.Errorf(e.Name.Pos, "all changes give one type of event, but %s gives %s and %s gives %s",
				first.Name, recordGiven(first), e.name, recordGiven(e.global))
			entries[i].Keys = nil // so that it gets no second error
		}
	}
	if first != nil {
		return recordGiven(first)
	}
	return v.guessEvent()
}

// guessEvent returns the only record that is made from one entity and can be the cause of another, or nil.
func (v *vocabulary) guessEvent() *logic.Type {
	var events []*logic.Type
	for _, g := range v.ordered {
		record := recordGiven(g)
		if record != nil && len(v.testsOfTwo(record)) > 0 && !slices.Contains(events, record) {
			events = append(events, record)
		}
	}
	if len(events) != 1 {
		return nil
	}
	return events[0]
}

// recordGiven is the declared record that g gives for one entity, or nil.
func recordGiven(g *global) *logic.Type {
	result := bare(g.Result)
	ofEntity := len(g.ownParams()) == 1 && areEntities(g.ownParams())
	if !ofEntity || g.kind == recordKind || result.Kind != logic.KindRecord || result == logic.Box {
		return nil
	}
	return result
}

// testsOfTwo lists the theory's own globals that test two of these records.
func (v *vocabulary) testsOfTwo(record *logic.Type) (tests []*global) {
	for _, g := range v.ordered {
		isPlain := !g.Pos.File.Standard && !g.family && !hasKind(g.ownType(), logic.KindParam, logic.KindUnknown)
		if isPlain && len(g.Params) == 2 && fits(g.ownType(), logic.Func(record, record, logic.Bool)) {
			tests = append(tests, g)
		}
	}
	return tests
}

// fits reports whether a form can use something of type have where it wants the other.
func fits(have, want *logic.Type) bool { return logic.Unify(have.Loose().Instantiate(), want.Loose()) }

// checkPart returns the part that an entry stands for, if any.
func (v *vocabulary) checkPart(e entry) machine.Part {
	if !e.StandsFor.Given() {
		return ""
	}
	at, part := e.StandsFor.Pos, machine.Part(e.StandsFor.Value)
	want, other := v.partType(part), v.standingFor(part)
	switch {
	case !slices.Contains(load.Parts, string(part)):
		hint := cmp.Or(toolchain.Suggest(string(part), load.Parts), "; the parts are: "+strings.Join(load.Parts, ", "))
		v.diags.Errorf(at, "unknown part %q%s", part, hint)
	case want == nil:
		v.diags.Errorf(at, `%s relates two events, and the theory has none; give some function a "change"`, part)
	case e.global.family || !fits(e.global.ownType(), want):
		v.diags.Errorf(at, "to stand for %q, %s must be a %s, not a %s", part, e.name, want, e.global.ownType())
	case other != "":
		v.diags.Errorf(at, "%s stands for %q already", other, part)
	}
	return part
}

// partType is the type that a part needs. It is nil if that has events, and the theory has none.
func (v *vocabulary) partType(part machine.Part) *logic.Type {
	things := logic.Set(logic.Entity)
	switch {
	case part == machine.PartThe:
		return logic.Func(things, logic.Entity)
	case part == machine.PartMost || part == machine.PartLeast:
		return logic.Func(things, logic.Func(logic.Entity, logic.Float), logic.Entity)
	case v.event == nil:
		return nil
	}
	return logic.Func(v.event, v.event, logic.Bool)
}

// standingFor is the name of the function that plays a part, or "".
func (v *vocabulary) standingFor(part machine.Part) string {
	for _, w := range v.lexemes {
		if w.StandsFor == part {
			return w.Name
		}
	}
	return ""
}

// guessCause returns the function with no entry that says whether one event causes another, or nil.
func (v *vocabulary) guessCause() *global {
	if v.event == nil || v.standingFor(machine.PartCause) != "" {
		return nil
	}
	var offered []*global
	for _, g := range v.testsOfTwo(v.event) {
		switch {
		case v.hasEntry(g.Name):
		case g.Name == "cause" || g.Name == "causes":
			return g
		case !g.helper:
			offered = append(offered, g)
		}
	}
	if len(offered) != 1 {
		return nil
	}
	return offered[0]
}
