package weights

import (
	"encoding/binary"
	"math"
	"slices"
)

// floatBytes is the size of an encoded weight.
const floatBytes = 8

// AppendFloats appends values as little-endian float64s.
func AppendFloats(out []byte, values []float64) []byte {
	out = slices.Grow(out, floatBytes*len(values))
	for _, v := range values {
		out = binary.LittleEndian.AppendUint64(out, math.Float64bits(v))
	}
	return out
}

// Floats reads what AppendFloats wrote.
func Floats(encoded []byte) []float64 {
	values := make([]float64, len(encoded)/floatBytes)
	for i := range values {
		values[i] = floatAt(encoded, i)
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
	names := nameEncoder{numbers: map[string]uint64{}}
	var blocks []byte
	for _, b := range t.Blocks {
		var field *Name
		if b.Columns != nil {
			field = &Name{Text: b.Columns.Field}
		}
		for _, name := range [namesPerBlock]*Name{b.Group, b.Item, b.Key, field} {
			blocks = binary.AppendUvarint(blocks, names.number(name))
		}
	}
	out := binary.AppendUvarint(nil, uint64(len(names.numbers)))
	out = append(out, names.encoded...)
	out = binary.AppendUvarint(out, uint64(len(t.Blocks)))
	out = append(out, blocks...)
	return AppendFloats(out, t.Values)
}

const namesPerBlock = 4

// nameEncoder numbers distinct names from 1, and writes each as its length and its text.
type nameEncoder struct {
	numbers map[string]uint64
	encoded []byte
}

func (e *nameEncoder) number(name *Name) uint64 {
	if name == nil {
		return 0
	}
	number, known := e.numbers[name.Text]
	if !known {
		number = uint64(len(e.numbers) + 1)
		e.numbers[name.Text] = number
		e.encoded = binary.AppendUvarint(e.encoded, uint64(len(name.Text)))
		e.encoded = append(e.encoded, name.Text...)
	}
	return number
}

// Decode reads what Encode wrote, given the columns of each vector field. It returns nil if the
// bytes are damaged. Every count is checked against the bytes that are left, so a short input
// cannot ask for much memory.
func Decode(encoded []byte, columns map[string]*Columns) *Table {
	d := decoder{rest: encoded}
	blocks := d.readHead()
	t := &Table{Blocks: make([]Block, 0, blocks), Values: make([]float64, 0, len(d.rest)/floatBytes)}
	t.reserve(blocks)
	for range blocks {
		if !d.readBlock(t, columns) {
			return nil
		}
	}
	if !d.endsWith(len(t.Values)) {
		return nil
	}
	for i := range t.Values {
		t.Values[i] = floatAt(d.rest, i)
	}
	return t
}

// decoder reads zeros once it has found damage.
type decoder struct {
	rest    []byte
	names   []*Name // the first is nil
	damaged bool
}

// number reads a varint that must be no more than most.
func (d *decoder) number(most int) int {
	n, length := binary.Uvarint(d.rest)
	if d.damaged || length <= 0 || n > uint64(most) {
		d.damaged = true
		return 0
	}
	d.rest = d.rest[length:]
	return int(n)
}

// readHead reads the names, and returns how many blocks follow.
func (d *decoder) readHead() (blocks int) {
	d.names = make([]*Name, d.number(len(d.rest))+1)
	for i := 1; i < len(d.names); i++ {
		length := d.number(len(d.rest))
		if d.damaged || length > len(d.rest) {
			d.damaged = true
			return 0
		}
		d.names[i] = NewName(string(d.rest[:length]))
		d.rest = d.rest[length:]
	}
	return d.number(len(d.rest) / namesPerBlock)
}

// readFeature reads a block's names. The field is nil unless the block is a vector's.
func (d *decoder) readFeature() (f Feature, field *Name) {
	f = Feature{Group: d.name(), Item: d.name(), Key: d.name()}
	field = d.name()
	d.damaged = d.damaged || f.Group == nil
	return f, field
}

// endsWith reports whether all is sound, and just this many finite weights are left.
func (d *decoder) endsWith(weights int) bool {
	if d.damaged || len(d.rest) != floatBytes*weights {
		return false
	}
	for i := range weights {
		if w := floatAt(d.rest, i); math.IsNaN(w) || math.IsInf(w, 0) {
			return false
		}
	}
	return true
}

func (d *decoder) name() *Name { return d.names[d.number(len(d.names)-1)] }

// readBlock adds the next block to t, and reports whether it was sound and new.
func (d *decoder) readBlock(t *Table, columns map[string]*Columns) bool {
	f, field := d.readFeature()
	if d.damaged || floatBytes*len(t.Values) > len(d.rest) {
		return false
	}
	var own *Columns
	if field != nil {
		own = columns[field.Text]
		if own == nil {
			return false
		}
	}
	before := len(t.Blocks)
	t.Place(f, own)
	return len(t.Blocks) > before
}
