package lower

import (
	"maps"
	"slices"

	"github.com/p3-lang/p3/gen/ir"
	"github.com/p3-lang/p3/runtime/logic"
	"github.com/p3-lang/p3/runtime/value"
)

// A form may pass a function the set of all things that pass an uncertain test. There are exponentially many such sets,
// although the function may only loop over one and keep a total. So it gets a fused copy, which takes the test and all
// the things, and passes over those that fail it.

// fuser makes the fused copies of a theory's functions.
type fuser struct {
	// copies has nil for a function that needs its whole list.
	copies map[*ir.Func]*ir.Func
	made   []*ir.Func
}

// fuseAll fuses the functions that forms can call, and that may be given a set.
func fuseAll(theory *ir.Theory) *fuser {
	u := &fuser{copies: map[*ir.Func]*ir.Func{}}
	named := slices.Collect(maps.Values(theory.Consts))
	for _, f := range theory.Funcs {
		if slices.Contains(named, f) {
			u.fuse(f)
		}
	}
	return u
}

// fuse returns the fused copy of a function, or nil if it can have none.
func (u *fuser) fuse(source *ir.Func) *ir.Func {
	fused, tried := u.copies[source]
	takesList := len(source.Params) > 0 && source.Params[0].Type.Is(logic.KindList, logic.KindSet)
	if tried || !takesList || source.Hook || source.Recursive || source.Operator != "" || source.Inline != nil {
		return fused
	}
	f := fusing{fuser: u, source: source, items: source.Params[0], loops: map[*ir.Stmt]*ir.Stmt{}}
	f.keep = &ir.Var{Name: "keep", Type: logic.Func(f.items.Type.Elem, logic.Bool)}
	body := f.block(source.Body)
	if !f.needsList {
		fused = f.function(source.Name, source.Params, source.Result, body)
		u.made = append(append(u.made, f.helpers...), fused)
	}
	u.copies[source] = fused
	return fused
}

// fusing copies one function, whose first parameter is items.
type fusing struct {
	*fuser
	source      *ir.Func
	items, keep *ir.Var
	loops       map[*ir.Stmt]*ir.Stmt
	helpers     []*ir.Func
	// needsList is set by a use of items that has no fused form.
	needsList bool
}

// function makes one that takes keep before its other parameters.
func (f *fusing) function(name string, params []*ir.Var, result *logic.Type, body []*ir.Stmt) *ir.Func {
	return &ir.Func{
		Name:      name + "_where",
		Origin:    "a copy, for the items that keep accepts, from " + f.source.Origin,
		Pos:       f.source.Pos,
		Params:    append([]*ir.Var{f.keep}, params...),
		Result:    result,
		Body:      body,
		Effect:    f.source.Effect,
		Resumable: true,
	}
}

func (f *fusing) isItems(e *ir.Expr) bool { return e.Op == ir.Variable && e.Var == f.items }

// keeps is the test of the item in a variable.
func (f *fusing) keeps(item *ir.Var) *ir.Expr {
	return ir.New(ir.Apply, logic.Bool, f.source.Pos, ir.Use(f.keep), ir.Use(item))
}

func (f *fusing) block(block []*ir.Stmt) (copied []*ir.Stmt) {
	for _, s := range block {
		own := *s
		f.loops[s] = &own
		f.needsList = f.needsList || s.Var == f.items
		own.Target = f.loops[s.Target]
		own.Body, own.Else = f.block(s.Body), f.block(s.Else)
		if s.Kind == ir.For && f.isItems(s.Expr) {
			own.Body = []*ir.Stmt{{Kind: ir.Branch, Pos: s.Pos, Expr: f.keeps(s.Var), Body: own.Body}}
		} else if s.Expr != nil {
			own.Expr = f.expr(s.Expr)
		}
		copied = append(copied, &own)
	}
	return copied
}

func (f *fusing) expr(e *ir.Expr) *ir.Expr {
	if fused := f.useOfItems(e); fused != nil {
		return fused
	}
	f.needsList = f.needsList || f.isItems(e)
	own := *e
	own.Args = f.exprs(e.Args)
	own.Clauses = nil
	for _, clause := range e.Clauses {
		if clause.Var != nil && f.isItems(clause.Expr) {
			own.Clauses = append(own.Clauses, clause, ir.Clause{Expr: f.keeps(clause.Var)})
		} else {
			own.Clauses = append(own.Clauses, ir.Clause{Var: clause.Var, Expr: f.expr(clause.Expr)})
		}
	}
	return &own
}

func (f *fusing) exprs(exprs []*ir.Expr) (copied []*ir.Expr) {
	for _, e := range exprs {
		copied = append(copied, f.expr(e))
	}
	return copied
}

// useOfItems returns the fused form of an operation on items, or nil if e is none that has one.
func (f *fusing) useOfItems(e *ir.Expr) *ir.Expr {
	onItems := func(e *ir.Expr, op ir.Op) bool { return e.Op == op && len(e.Args) > 0 && f.isItems(e.Args[0]) }
	withZero := len(e.Args) == 2 && e.Args[1].Op == ir.Literal && e.Args[1].Word == 0
	switch {
	case e.Op == ir.Equal && withZero && onItems(e.Args[0], ir.Len):
		return not(f.fold(ir.Any, logic.Bool, e))
	case onItems(e, ir.Len):
		return f.fold(ir.Count, logic.Int, e)
	case onItems(e, ir.Index) && withZero:
		return f.call(f.first(e), e, nil)
	case onItems(e, ir.Call) && f.fuse(e.Func) != nil:
		return f.call(f.fuse(e.Func), e, f.exprs(e.Args[1:]))
	}
	return nil
}

// fold counts the items that are kept, or says whether there are any.
func (f *fusing) fold(op ir.Op, result *logic.Type, replaced *ir.Expr) *ir.Expr {
	item := &ir.Var{Name: "item", Type: f.items.Type.Elem}
	fold := ir.New(op, result, replaced.Pos, ir.Constant(value.True, logic.Bool))
	fold.Clauses = []ir.Clause{{Var: item, Expr: ir.Use(f.items)}, {Expr: f.keeps(item)}}
	return fold
}

func (f *fusing) call(fused *ir.Func, replaced *ir.Expr, rest []*ir.Expr) *ir.Expr {
	call := ir.New(ir.Call, replaced.Type, replaced.Pos, ir.Use(f.keep), ir.Use(f.items))
	call.Args = append(call.Args, rest...)
	call.Func = fused
	return call
}

// first makes a function for items[0]. If no item is kept, it has the fault of an empty list.
func (f *fusing) first(index *ir.Expr) *ir.Func {
	item := &ir.Var{Name: "item", Type: f.items.Type.Elem}
	found := []*ir.Stmt{{Kind: ir.Return, Pos: index.Pos, Expr: ir.Use(item)}}
	test := []*ir.Stmt{{Kind: ir.Branch, Pos: index.Pos, Expr: f.keeps(item), Body: found}}
	missing := ir.New(ir.Index, item.Type, index.Pos, ir.Constant(value.Empty, f.items.Type), index.Args[1])
	helper := f.function(f.source.Name+"_first", []*ir.Var{f.items}, item.Type, []*ir.Stmt{
		{Kind: ir.For, Pos: index.Pos, Var: item, Expr: ir.Use(f.items), Body: test},
		{Kind: ir.Return, Pos: index.Pos, Expr: missing},
	})
	f.helpers = append(f.helpers, helper)
	return helper
}
