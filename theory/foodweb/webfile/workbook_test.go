package webfile

import (
	"archive/zip"
	"bytes"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// sheet has its cells written with commas between them.
type sheet struct{ name, cells string }

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// workbookOf shows numbers with no decimals, so a reader must look at their values.
func workbookOf(t testing.TB, sheets ...sheet) string {
	t.Helper()
	book := excelize.NewFile()
	whole, err := book.NewStyle(&excelize.Style{NumFmt: 1})
	check(t, err)
	for _, s := range sheets {
		_, err := book.NewSheet(s.name)
		check(t, err)
		for y, line := range strings.Split(s.cells, "\n") {
			for x, cell := range strings.Split(line, ",") {
				place, err := excelize.CoordinatesToCellName(x+1, y+1)
				check(t, err)
				check(t, book.SetCellStyle(s.name, place, place, whole))
				number, err := strconv.ParseFloat(cell, 64)
				if err == nil {
					check(t, book.SetCellFloat(s.name, place, number, -1, 64))
				} else if cell != "" {
					check(t, book.SetCellStr(s.name, place, cell))
				}
			}
		}
	}
	saved, err := book.WriteToBuffer()
	check(t, err)
	return saved.String()
}

// withPart returns a workbook of one link with a part replaced.
func withPart(t testing.TB, name, content string) string {
	t.Helper()
	book := workbookOf(t, sheet{"Sheet1", "food,eater\nclover,vole"})
	archive, err := zip.NewReader(strings.NewReader(book), int64(len(book)))
	check(t, err)
	var out bytes.Buffer
	writer := zip.NewWriter(&out)
	for _, part := range archive.File {
		if part.Name != name {
			check(t, writer.Copy(part))
		}
	}
	part, err := writer.Create(name)
	check(t, err)
	_, err = io.WriteString(part, content)
	check(t, err)
	check(t, writer.Close())
	return out.String()
}

func withRows(t testing.TB, rows string) string {
	t.Helper()
	header := `<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row>`
	return withPart(t, "xl/worksheets/sheet1.xml", "<worksheet><sheetData>"+header+rows+"</sheetData></worksheet>")
}

func TestWorkbooks(t *testing.T) {
	links := sheet{"Links", "food,eater\n" + foodFirst}
	withOthers := workbookOf(t, sheet{"About", "Made in June"}, sheet{"Species", "name,mass\nowl,300\nvole,20"}, links)
	expectWeb(t, meadow,
		withOthers,
		workbookOf(t, sheet{"Diet", "Meadow\n\n,,vole,owl,weasel\n,clover,0.001\n,vole,,0.2,1\n,owl"}),
		workbookOf(t, sheet{"Typed", "clover -> vole\n\nvole,is eaten by,owl,weasel"}),
		workbookOf(t, sheet{"Old", "food,eater\nhare,fox"}, sheet{"Web", links.cells}),
	)
	expectNote(t, `Read the sheet "Links", and left out: "Sheet1", "About", "Species".`, withOthers)
	expectRefusal(t, `call the sheet to read "web"`, workbookOf(t, links, sheet{"Matrix", foodRows}))
	expectRefusal(t, "web[Links]:4:", workbookOf(t, sheet{"Links", "food,eater\nclover,vole\n\n,owl"}))
	expectRefusal(t, "web[Pairs]:1:", workbookOf(t, sheet{"Pairs", foodFirst}))
}

func TestDamagedWorkbooksAreRefused(t *testing.T) {
	expectRefusal(t, "cannot read the workbook", withRows(t, "")[:900], withRows(t, "<row><c></row>"))
	expectRefusal(t, "too long", withRows(t, "<row "+strings.Repeat(`a="" `, 1<<18)+"/>"))
	expectRefusal(t, "no saved result", withRows(t, "<row><c><f>A1</f><v></v></c></row>"))
	expectRefusal(t, "no .xlsx workbook", strings.ReplaceAll(withRows(t, ""), "xl/workbook.xml", "my/document.xml"))
}
