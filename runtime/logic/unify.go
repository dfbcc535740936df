package logic

// Unknown is a new type for Unify to solve.
func Unknown() *Type { return &Type{Kind: KindUnknown} }

// Known follows what inference has found for t.
func (t *Type) Known() *Type {
	for t.solution != nil {
		t = t.solution
	}
	return t
}

// Instantiate replaces each type parameter by a new unknown.
func (t *Type) Instantiate() *Type {
	if !t.Has(func(t *Type) bool { return t.Kind == KindParam }) {
		return t
	}
	unknowns := map[string]*Type{}
	return t.Map(func(t *Type) *Type {
		if t.Kind != KindParam {
			return t
		}
		if unknowns[t.Name] == nil {
			unknowns[t.Name] = Unknown()
		}
		return unknowns[t.Name]
	})
}

// Settle ends inference: whatever is still unknown is taken to be an entity.
func (t *Type) Settle() *Type {
	return t.Map(func(t *Type) *Type {
		if t.Kind == KindUnknown {
			t.solution = Entity
		}
		return t.Known()
	})
}

// Unify makes a and b the same type, if it can, by solving the unknowns in them.
// If it cannot, it may still have solved some.
func Unify(a, b *Type) bool {
	a, b = a.Known(), b.Known()
	if b.Kind == KindUnknown {
		a, b = b, a
	}
	switch {
	case a == b:
		return true
	case a.Kind == KindUnknown:
		if b.Has(func(t *Type) bool { return t == a }) {
			return false // no type contains itself
		}
		a.solution = b
		return true
	case a.Kind != b.Kind || a.Name != b.Name:
		return false
	}
	if a.Arg != nil && !Unify(a.Arg, b.Arg) {
		return false
	}
	return a.Elem == nil || Unify(a.Elem, b.Elem)
}
