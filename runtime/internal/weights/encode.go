package weights

import (
	"encoding/binary"
	"math"
	"slices"
)

// AppendFloats appends values as little-endian float64s.
func AppendFloats(out []byte, values []float64) []byte {
	out = slices.Grow(out, 8*len(values))
	for _, v := range values {
		out = binary.LittleEndian.AppendUint64(out, math.Float64bits(v))
	}
	return out
}

// Floats reads what AppendFloats wrote.
func Floats(encoded []byte) []float64 {
	values := make([]float64, len(encoded)/8)
	for i := range values {
		values[i] = math.Float64frombits(binary.LittleEndian.Uint64(encoded[8*i:]))
	}
	return values
}

// Encode writes the table: its distinct names, then each block as the numbers
// of its three names and of its columns' field, and then all the weights.
// Numbers are unsigned varints, and name 0 is none. A nil table is no bytes.
func (t *Table) Encode() []byte {
	if t == nil {
		return nil
	}
	numbers := map[string]uint64{}
	var names, blocks []byte
	for _, b := range t.Blocks {
		pieces := [4]*Name{b.Group, b.Item, b.Key}
		if b.Columns != nil {
			pieces[3] = &Name{Text: b.Columns.Field}
		}
		for _, name := range pieces {
			if name == nil {
				blocks = append(blocks, 0)
				continue
			}
			if numbers[name.Text] == 0 {
				numbers[name.Text] = uint64(len(numbers) + 1)
				names = append(binary.AppendUvarint(names, uint64(len(name.Text))), name.Text...)
			}
			blocks = binary.AppendUvarint(blocks, numbers[name.Text])
		}
	}
	out := append(binary.AppendUvarint(nil, uint64(len(numbers))), names...)
	out = append(binary.AppendUvarint(out, uint64(len(t.Blocks))), blocks...)
	return AppendFloats(out, t.Values)
}

// Decode reads what Encode wrote, or returns nil.
func Decode(encoded []byte, columns map[string]*Columns) *Table {
	sound := true
	next := func(most int) int {
		n, length := binary.Uvarint(encoded)
		if sound = sound && length > 0 && n <= uint64(max(most, 0)); !sound {
			return 0
		}
		encoded = encoded[length:]
		return int(n)
	}
	names := make([]*Name, next(len(encoded))+1)
	for i := range names[1:] {
		length := next(len(encoded))
		if length > len(encoded) {
			return nil
		}
		names[i+1], encoded = NewName(string(encoded[:length])), encoded[length:]
	}
	blocks := next(len(encoded) / 4)
	t := &Table{Blocks: make([]Block, 0, blocks), Values: make([]float64, 0, len(encoded)/8)}
	for i := range blocks {
		f := Feature{names[next(len(names)-1)], names[next(len(names)-1)], names[next(len(names)-1)]}
		var own *Columns
		field := names[next(len(names)-1)]
		if field != nil {
			own = columns[field.Text]
		}
		if !sound || f.Group == nil || field != nil && own == nil || 8*len(t.Values) > len(encoded) {
			return nil
		}
		if t.Place(f, own); len(t.Blocks) != i+1 {
			return nil
		}
	}
	if !sound || len(encoded) != 8*len(t.Values) {
		return nil
	}
	if t.Values = Floats(encoded); slices.ContainsFunc(t.Values, func(w float64) bool { return math.IsNaN(w - w) }) {
		return nil
	}
	return t
}
