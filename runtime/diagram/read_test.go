package diagram_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/disintegration/imaging"
	"github.com/fogleman/gg"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"

	"github.com/p3-lang/p3/runtime/diagram"
	"github.com/p3-lang/p3/runtime/limit"
	"github.com/p3-lang/p3/theory/testbed"
	"github.com/p3-lang/p3/theory/testbed/drawn"
)

// page draws in a font that the reader was not trained on.
type page struct{ *gg.Context }

func newPage(paper, ink color.Color) page {
	p := page{gg.NewContext(600, 420)}
	p.SetColor(paper)
	p.Clear()
	p.SetColor(ink)
	p.SetLineWidth(2)
	font := testbed.Must(opentype.Parse(goregular.TTF))
	p.SetFontFace(testbed.Must(opentype.NewFace(font, &opentype.FaceOptions{Size: 18, DPI: 72})))
	return p
}

func (p page) box(text string, x, y float64) {
	p.DrawStringWrapped(text, x, y-3, 0.5, 0.5, 80, 1, gg.AlignCenter)
	p.DrawRectangle(x-55, y-28, 110, 56)
	p.Stroke()
}

// arrow curves from one point to another, by way of a control point.
func (p page) arrow(fromX, fromY, viaX, viaY, toX, toY float64) {
	p.MoveTo(fromX, fromY)
	p.QuadraticTo(viaX, viaY, toX, toY)
	p.Stroke()
	back := math.Atan2(viaY-toY, viaX-toX)
	p.MoveTo(toX, toY)
	p.LineTo(toX+15*math.Cos(back-0.4), toY+15*math.Sin(back-0.4))
	p.LineTo(toX+15*math.Cos(back+0.4), toY+15*math.Sin(back+0.4))
	p.Fill()
}

// flowChart has arrows that cross, curve, and leave from one point, and a label of two lines.
func flowChart(paper, ink color.Color) image.Image {
	p := newPage(paper, ink)
	p.box("order", 120, 60)
	p.box("invoice", 480, 60)
	p.box("packing list", 120, 350)
	p.box("delivery", 480, 350)
	p.arrow(150, 92, 300, 205, 450, 318)
	p.arrow(450, 92, 300, 205, 150, 318)
	p.arrow(150, 92, 60, 205, 100, 318)
	p.arrow(180, 350, 300, 400, 420, 350)
	return p.Image()
}

var flowChartLinks = []string{"invoice>packing list", "order>delivery", "order>packing list", "packing list>delivery"}

func encoded(t *testing.T, picture image.Image, format imaging.Format) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := imaging.Encode(&file, picture, format, imaging.JPEGQuality(60)); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func likelyLinks(r *diagram.Reading) (links []string) {
	for _, a := range r.Arrows {
		if len(a.Links) > 0 && a.Links[0].Score > 0.5 {
			best := a.Links[0]
			links = append(links, r.Labels[best.From].Text+">"+r.Labels[best.To].Text)
		}
	}
	slices.Sort(links)
	return links
}

func TestAChartIsReadHoweverItWasSaved(t *testing.T) {
	drawn.NeedTesseract(t)
	usual := flowChart(color.White, color.Black)
	coloured := flowChart(color.RGBA{20, 40, 120, 255}, color.RGBA{250, 230, 90, 255})
	for name, raw := range map[string][]byte{
		"PNG":                  encoded(t, usual, imaging.PNG),
		"JPEG":                 encoded(t, usual, imaging.JPEG),
		"GIF":                  encoded(t, usual, imaging.GIF),
		"WebP":                 testbed.Must(os.ReadFile("testdata/chart.webp")),
		"turned by EXIF":       withOrientation(encoded(t, imaging.Rotate90(usual), imaging.JPEG), 6),
		"small":                encoded(t, imaging.Resize(usual, 380, 0, imaging.Lanczos), imaging.PNG),
		"large":                encoded(t, imaging.Resize(usual, 2400, 0, imaging.Linear), imaging.JPEG),
		"yellow on blue":       encoded(t, coloured, imaging.PNG),
		"black on transparent": encoded(t, flowChart(color.Transparent, color.Black), imaging.PNG),
		"white on transparent": encoded(t, flowChart(color.Transparent, color.White), imaging.PNG),
	} {
		r, err := diagram.Read(t.Context(), name, raw)
		if err != nil || !diagram.IsPicture(raw) {
			t.Errorf("%s is not read as a picture: %v", name, err)
			continue
		}
		if got := likelyLinks(r); !slices.Equal(got, flowChartLinks) {
			t.Errorf("%s: got %q", name, got)
		}
		order := r.Labels[slices.IndexFunc(r.Labels, func(l diagram.Label) bool { return l.Text != "invoice" })].Box
		if x := (order.Left + order.Right) / 2 / float64(r.Width); math.Abs(x-0.2) > 0.02 {
			t.Errorf("%s: the first label is %.2f of the way across", name, x)
		}
	}
}

// withOrientation puts an EXIF segment with that one tag at the start of a JPEG.
func withOrientation(jpeg []byte, orientation byte) []byte {
	exif := "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00"
	return slices.Concat(jpeg[:2], []byte(exif), []byte{orientation, 0, 0, 0, 0, 0, 0}, jpeg[2:])
}

func TestAPictureWithNoDiagramSaysSo(t *testing.T) {
	drawn.NeedTesseract(t)
	prose := newPage(color.White, color.Black)
	sentences := strings.Repeat("The van leaves at nine and is back by noon. ", 9)
	prose.DrawStringWrapped(sentences, 30, 30, 0, 0, 540, 1.5, gg.AlignLeft)
	wordless := newPage(color.White, color.Black)
	wordless.arrow(100, 100, 300, 150, 500, 300)
	noise := imaging.New(300, 300, color.Black)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	for name, picture := range map[string]image.Image{
		"blank":    imaging.New(400, 300, color.White),
		"a dot":    imaging.New(1, 1, color.Black),
		"a strip":  imaging.New(30_000, 1, color.White),
		"prose":    prose.Image(),
		"wordless": wordless.Image(),
		"noise":    noise,
	} {
		_, err := diagram.Read(t.Context(), name, encoded(t, picture, imaging.PNG))
		if err == nil || !strings.HasPrefix(err.Error(), name+": there seems to be no diagram") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAHugePictureIsRefusedByItsHeader(t *testing.T) {
	drawn.NeedTesseract(t)
	const headerEnd = 33
	raw := encoded(t, imaging.New(1, 1, color.White), imaging.PNG)[:headerEnd]
	binary.BigEndian.PutUint32(raw[16:], 50_000)
	binary.BigEndian.PutUint32(raw[20:], 50_000)
	binary.BigEndian.PutUint32(raw[29:], crc32.ChecksumIEEE(raw[12:29]))
	if _, err := diagram.Read(t.Context(), "huge.png", raw); !errors.Is(err, limit.Pixels) {
		t.Errorf("got %v", err)
	}
}

func TestFailuresNameTheirCause(t *testing.T) {
	drawn.NeedTesseract(t)
	raw := encoded(t, flowChart(color.White, color.Black), imaging.PNG)
	_, err := diagram.Read(t.Context(), "cut.png", raw[:len(raw)/2])
	if err == nil || !strings.Contains(err.Error(), "cut.png: the picture is damaged") {
		t.Errorf("half a file: got %v", err)
	}
	ended, end := context.WithCancel(t.Context())
	end()
	if _, err := diagram.Read(ended, "late.png", raw); !errors.Is(err, context.Canceled) {
		t.Errorf("an ended context: got %v", err)
	}
	t.Setenv("PATH", t.TempDir())
	_, err = diagram.Read(t.Context(), "chart.png", raw)
	if err == nil || !strings.Contains(err.Error(), "needs the program tesseract") {
		t.Errorf("no Tesseract: got %v", err)
	}
}
