package ocr

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

// ErrMissing says that there is no Tesseract to run.
var ErrMissing = errors.New("reading a picture needs the program tesseract, which is not on the PATH; " +
	"install it with `apt install tesseract-ocr`, `brew install tesseract` or `conda install -c conda-forge tesseract`")

// Check reports whether Tesseract is installed.
func Check() error {
	if _, err := exec.LookPath("tesseract"); err != nil {
		return ErrMissing
	}
	return nil
}

const (
	// A row has this many pixels of a page's height. Tesseract takes no side over 32,767.
	rowPitch, rowsPerPage = 80, 400
	widest                = 6000
	margin                = 20
)

// recognise reads rows of print.
func recognise(ctx context.Context, rows []*image.Gray) (readings []Reading, err error) {
	for some := range slices.Chunk(rows, rowsPerPage) {
		table, err := run(ctx, pageOf(some))
		if err != nil {
			return nil, err
		}
		readings = append(readings, byRow(table, len(some))...)
	}
	return readings, nil
}

func pageOf(rows []*image.Gray) *image.Gray {
	width := 0
	for _, row := range rows {
		width = max(width, min(row.Rect.Dx(), widest))
	}
	page := image.NewGray(image.Rect(0, 0, width+2*margin, rowPitch*len(rows)))
	blank(page)
	for i, row := range rows {
		paste(page, row, image.Pt(margin, i*rowPitch+(rowPitch-row.Rect.Dy())/2))
	}
	return page
}

// run returns Tesseract's table of the words on a page, which it is told is one block of text.
func run(ctx context.Context, page *image.Gray) (table string, err error) {
	command := exec.CommandContext(ctx, "tesseract", "stdin", "stdout", "--psm", "6", "--dpi", "300", "-l", "eng",
		"-c", "tessedit_create_tsv=1", "-c", "tessedit_do_invert=0")
	command.Env = append(os.Environ(), "OMP_THREAD_LIMIT=1") // its threads spin, and slow it down
	pgm := fmt.Appendf(nil, "P5 %d %d 255\n", page.Rect.Dx(), page.Rect.Dy())
	command.Stdin = bytes.NewReader(append(pgm, page.Pix...))
	var messages strings.Builder
	command.Stderr = &messages
	out, err := command.Output()
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if err != nil {
		return "", fmt.Errorf("tesseract failed (%w): %s", err, strings.Join(strings.Fields(messages.String()), " "))
	}
	return string(out), nil
}

// The columns of that table which matter.
const (
	topColumn = 7 + iota
	_
	heightColumn
	confidenceColumn
	textColumn
)

// byRow gathers a table's words by the rows that they lie in. A row's confidence is the mean over its letters.
func byRow(table string, rows int) []Reading {
	readings := make([]Reading, rows)
	letters := make([]float64, rows)
	for line := range strings.Lines(table) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		if len(fields) <= textColumn {
			continue // it is a block or a line, and no word
		}
		top, topErr := strconv.Atoi(fields[topColumn])
		height, heightErr := strconv.Atoi(fields[heightColumn])
		confidence, confidenceErr := strconv.ParseFloat(fields[confidenceColumn], 64)
		if errors.Join(topErr, heightErr, confidenceErr) != nil {
			continue // it is the header
		}
		row, word := min((top+height/2)/rowPitch, rows-1), fields[textColumn]
		letters[row] += float64(len(word))
		r := &readings[row]
		r.Text = strings.TrimSpace(r.Text + " " + word)
		r.Confidence += (confidence/100 - r.Confidence) * float64(len(word)) / letters[row]
	}
	return readings
}
