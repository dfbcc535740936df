package ocr

import (
	"slices"
	"testing"
)

func TestTidyingMendsOnlyWhatIsSure(t *testing.T) {
	for read, want := range map[string]string{
		"| Hawk —":               "Hawk",
		"barren- ground caribou": "barren-ground caribou",
		"OwI":                    "Owl",
		"earthworrn":             "earthworm",
		"Daphnia (water flea)":   "Daphnia (water flea)",
		"mole":                   "mole",
		"Level 2":                "Level 2",
		"~ '":                    "",
	} {
		if got := tidied(read); got != want {
			t.Errorf("%q: got %q, want %q", read, got, want)
		}
	}
}

func TestWordsGoToTheRowThatTheyLieIn(t *testing.T) {
	const table = "level\tpage_num\tblock_num\tpar_num\tline_num\tword_num\tleft\ttop\twidth\theight\tconf\ttext\r\n" +
		"4\t1\t1\t1\t1\t0\t20\t25\t200\t30\t-1\t\r\n" +
		"5\t1\t1\t1\t1\t1\t20\t25\t60\t30\t100\tred\r\n" +
		"5\t1\t1\t1\t1\t2\t90\t25\t60\t30\t50\tfox\r\n" +
		"5\t1\t1\t1\t2\t1\t20\t185\t60\t30\t25\towl\r\n"
	if got, want := byRow(table, 3), []Reading{{"red fox", 0.75}, {}, {"owl", 0.25}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
