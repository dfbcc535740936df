package world

// This file passes over the fields that a theory does not declare, since other programs write more than it needs.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/p3-lang/p3/runtime/internal/jsonin"
	"github.com/p3-lang/p3/runtime/internal/text"
)

const (
	// mostNoted is how many ignored fields the note names.
	mostNoted = 8
	// A name this short is too like any other to be taken for a slip, and one this long may have two slips.
	shortName, longName = 2, 8
)

// fields returns an object's members in the order of names. It notes any other as ignored, unless that seems to be a
// misspelling of a name that the object lacks: the field would then silently go without its value.
func (d *decoder) fields(owner string, object jsonin.Node, names []string) []jsonin.Node {
	return d.fieldsInto(nil, owner, object, names)
}

// fieldsInto is fields, in the memory of members.
func (d *decoder) fieldsInto(members []jsonin.Node, owner string, object jsonin.Node, names []string) []jsonin.Node {
	var others []jsonin.Node
	members = object.PickInto(members, names, func(member jsonin.Node) { others = append(others, member) })
	for _, member := range others {
		if member.Err() != nil {
			break
		}
		for i, name := range names {
			if members[i].Raw == "" && isSlip(member.Name, name) {
				member.Fail("unknown field %.100q (did you mean %q?); the fields here are: %s",
					member.Name, name, strings.Join(names, ", "))
			}
		}
		d.ignore(owner, member.Name)
	}
	return members
}

var joined = strings.NewReplacer("_", "", "-", "", " ", "")

// isSlip reports whether a key differs from a name by little more than a letter, or the way that words are joined.
func isSlip(key, name string) bool {
	key, name = joined.Replace(strings.ToLower(key)), joined.Replace(strings.ToLower(name))
	if key == name {
		return true
	}
	if min(len(key), len(name)) <= shortName || len(key) > len(name)+2 {
		return false
	}
	edits := levenshtein.ComputeDistance(key, name)
	return edits == 1 || edits == 2 && (len(name) >= longName || sameLetters(key, name))
}

func sameLetters(a, b string) bool {
	return slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b))))
}

// ignore remembers a field that was passed over. The owner is empty for one of the environment itself.
func (d *decoder) ignore(owner, field string) {
	if len(d.ignored) > mostNoted {
		return
	}
	path := fmt.Sprintf("%.40s", field)
	if owner != "" {
		path = owner + "." + path
	}
	if !slices.Contains(d.ignored, path) {
		d.ignored = append(d.ignored, path)
	}
}

// notes says once which fields were ignored, if any were.
func (d *decoder) notes() []string {
	if len(d.ignored) == 0 {
		return nil
	}
	listed := strings.Join(slices.Sorted(slices.Values(d.ignored[:min(len(d.ignored), mostNoted)])), ", ")
	if len(d.ignored) > mostNoted {
		listed += " and more"
	}
	return []string{"Ignored what the theory does not declare: " + text.Escape(listed) + "."}
}
