package paint_test

import (
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"woodshed/app/internal/paint"
)

func blank(width, height float32) *paint.Scene {
	scene := &paint.Scene{}
	scene.Reset(width, height)
	scene.Fill(scene.Bounds(), paint.Hex(0))
	return scene
}

// inked returns the bounds of all that is not black.
func inked(picture *image.RGBA) (bounds image.Rectangle) {
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if picture.RGBAAt(x, y) != (color.RGBA{A: 0xff}) {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}

func TestAShapeCoversItsRectangleAtAnyScale(t *testing.T) {
	for _, shape := range []paint.Shape{paint.Box, paint.Rounded, paint.Disc} {
		for scale := 1; scale <= 2; scale++ {
			scene := blank(100, 100)
			scene.Add(shape, paint.Rect{X: 10, Y: 20, W: 40, H: 30}, paint.Accent)
			got := inked(new(paint.Painter).Paint(scene, 100*scale, 100*scale))
			if want := image.Rect(10*scale, 20*scale, 50*scale, 50*scale); got != want {
				t.Errorf("shape %d at %dx covers %v, want %v", shape, scale, got, want)
			}
		}
	}
}

func TestHalfOpacityGivesHalfTheColour(t *testing.T) {
	scene := blank(4, 4)
	scene.Fill(scene.Bounds(), paint.Fade(paint.Hex(0xc86400), 0.5))
	if got := new(paint.Painter).Paint(scene, 4, 4).RGBAAt(1, 1); got != (color.RGBA{99, 49, 0, 0xff}) {
		t.Errorf("got %v", got)
	}
}

func TestTextEndsWhereItIsAligned(t *testing.T) {
	scene := blank(200, 40)
	style := paint.Type{Size: 20, Color: paint.Bright, Align: paint.Right}.Within("MMMMMMMMMM", 100)
	scene.Text(150, 20, "MMMMMMMMMM", style)
	if got := inked(new(paint.Painter).Paint(scene, 200, 40)); got.Min.X < 50 || got.Min.X > 62 || got.Max.X > 151 || got.Max.X < 146 {
		t.Errorf("the text covers %v, want about 50 to 150", got)
	}
}

func TestQuadsPastTheEdgesAreClippedAndASecondFrameAllocatesNothing(t *testing.T) {
	random, scene := rand.New(rand.NewPCG(1, 2)), blank(64, 48)
	far := func() float32 { return (random.Float32() - 0.4) * 200 }
	for range 500 {
		scene.Add(paint.Shape(random.IntN(int(paint.ArrowRight)+1)), paint.Rect{X: far(), Y: far(), W: far(), H: far()}, paint.Fade(paint.Good, random.Float32()))
		scene.Line(far(), far(), far(), far(), 2, paint.Bad)
		scene.Text(far(), far(), "9%é", paint.Type{Size: 12, Color: paint.Bright})
	}
	var painter paint.Painter
	if allocations := testing.AllocsPerRun(3, func() { painter.Paint(scene, 96, 72) }); allocations > 0 {
		t.Errorf("a frame allocates %v times", allocations)
	}
}
