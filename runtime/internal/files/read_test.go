package files

import (
	"fmt"
	"strings"
	"testing"
	"testing/iotest"
)

func TestLinesKeepTheirNumbersHoweverTheyAreSaved(t *testing.T) {
	var got []string
	saved := "\ufeff# note\r\n one \r\n\r\n// note\ntwo\rcafe\u0301"
	err := EachLine("f", iotest.OneByteReader(strings.NewReader(saved)), func(line Line) error {
		got = append(got, line.Place()+" "+line.Text)
		return nil
	})
	want := "[f:2 one f:5 two f:6 cafe\u0301]"
	if err != nil || fmt.Sprint(got) != want {
		t.Errorf("got %v and %v, want %s", got, err, want)
	}
}
