package modelfile

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
)

// formatVersion is the version that is written, and the latest that is read.
const formatVersion = 2

// Seal puts a line before a payload, with a mark, the format's version, a length and a checksum.
func Seal(mark string, payload []byte) []byte {
	return append(firstLine(mark, formatVersion, payload), payload...)
}

func firstLine(mark string, version int, payload []byte) []byte {
	return fmt.Appendf(nil, "%s%d %d %x\n", mark, version, len(payload), sha256.Sum256(payload))
}

// Unseal checks what Seal wrote, in this release or an earlier one.
func Unseal(mark string, file []byte) (payload []byte, version int, err error) {
	first, payload, _ := bytes.Cut(file, []byte("\n"))
	fields, marked := bytes.CutPrefix(first, []byte(mark))
	if !marked {
		return nil, 0, fmt.Errorf("this is not a %sfile", mark)
	}
	var length int
	var sum string
	scanned, _ := fmt.Sscan(string(fields), &version, &length, &sum) // the count says how far it got
	switch {
	case scanned > 0 && version > formatVersion:
		const newer = "the file has format version %d, and this release reads up to %d; use a newer one"
		return nil, 0, fmt.Errorf(newer, version, formatVersion)
	case scanned < 3 || len(payload) < length:
		return nil, 0, errors.New("the file is truncated")
	case !bytes.HasPrefix(file, firstLine(mark, version, payload)):
		return nil, 0, errors.New("the file has been altered: its checksum does not match")
	}
	return payload, version, nil
}
