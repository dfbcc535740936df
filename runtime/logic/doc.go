// Package logic has the types of the theory language, and logical forms: their
// syntax, canonical form and type inference.
//
// A form is a [Term]: an immutable tree whose variables are de Bruijn indexes. Its
// constructors keep it canonical: beta-normal, with constants applied to all their
// arguments and the operands of "and" and "or" flattened and sorted. So equal forms
// have equal hashes and print alike, however they were written or derived.
//
// A theory's [Signature] reads a form with [Signature.Parse], and types it with
// [Signature.Check]. Types are inferred by unification, with the expected type
// passed downward so that conversions can be inserted where they are needed.
package logic
