package check

// This file checks that a diagram can fill in the environment of a theory that reads diagrams.

import (
	"slices"

	"github.com/p3-lang/p3/gen/load"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/toolchain"
)

// pictureKinds are what `reads` can list.
var pictureKinds = []string{"diagrams"}

// diagramFields are the fields that package diagram fills in, with their types.
var diagramFields = map[input]*logic.Type{
	{entityOwner, "box"}:   logic.Box,
	{entityOwner, "score"}: logic.Float,
	{pairOwner, "link"}:    logic.Float,
	{pairOwner, "arrow"}:   logic.String,
}

// checkReads refuses whatever a picture would leave empty, unless it is optional: answers would rest on the gap.
func (c *checker) checkReads() {
	var at load.Text
	for _, kind := range c.Spec.Reads {
		if slices.Contains(pictureKinds, kind.Value) {
			at = kind
		} else {
			c.diags.Errorf(kind.Pos, `p3 reads only "diagrams", not %q%s`,
				kind.Value, toolchain.Suggest(kind.Value, pictureKinds))
		}
	}
	if !at.Given() {
		return
	}
	c.ReadsDiagrams = true
	c.usedInputs[input{entityOwner, "box"}] = true // the playground draws it
	if fieldIndex(c.schema.Pair, "link") < 0 {
		c.diags.Errorf(at.Pos, "a theory that reads diagrams gets their arrows in `pair: {link: float}`; "+
			"declare that under environment")
	}
	for _, kind := range c.Spec.Kinds {
		c.diags.Errorf(kind.Name.Pos,
			"a diagram does not say of what kind a label is; make %q a predicate or a function", kind.Name.Value)
	}
	if len(c.Spec.Kinds) == 0 { // or their fields would each repeat that error
		c.checkDiagramFields(entityOwner, c.Spec.Entity, c.schema.Entity, "an entity only box and score")
	}
	c.checkDiagramFields(pairOwner, c.Spec.Pair, c.schema.Pair, "a pair only link and arrow")
	c.checkDiagramFields(valuesOwner, c.Spec.Values, c.schema.Values, "no values")
	for _, fact := range c.Spec.Facts {
		c.diags.Errorf(fact.Name.Pos, "a diagram gives no facts, so %q would never hold; "+
			"make it a predicate, as with `probability: pair(x, y).link`", fact.Name.Value)
	}
}

// checkDiagramFields checks one section. gives says what a diagram has for it.
func (c *checker) checkDiagramFields(owner inputOwner, written []load.Binding, fields []logic.Field, gives string) {
	for i, binding := range written {
		f := fields[i]
		wanted := diagramFields[input{owner, f.Name}]
		switch {
		case bare(f.Type).Is(logic.KindUnknown): // it has its error
		case wanted != nil && bare(f.Type) != wanted:
			c.diags.Errorf(binding.Value.Pos, "a diagram gives %q the type %s, not %s", f.Name, wanted, f.Type)
		case wanted == nil && !f.Type.Is(logic.KindOptional):
			c.diags.Errorf(binding.Name.Pos, "a diagram gives %s; make %q optional, or remove it", gives, f.Name)
		}
	}
}
