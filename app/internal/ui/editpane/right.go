//go:build !nogui

package editpane

import (
	"fmt"
	"strings"
	"weak"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"woodshed/app/internal/shed"
	"woodshed/app/internal/studio"
	"woodshed/app/internal/studio/editing"
	"woodshed/app/internal/ui/kit"
	"woodshed/app/internal/words"
	"woodshed/charts"
)

type right struct {
	shed                        *shed.Shed
	root                        fyne.CanvasObject
	buttons                     buttons
	play, bpm, offset, backdrop *widget.Button
	selection                   *widget.Label
	tabs                        *container.AppTabs
	lintTab, statsTab           *container.TabItem
	findings, history           *kit.Rows
	stats                       *kit.Picture
	// What the lists show, so that they are built only after a change.
	reviewed *editing.Review
	chosen   int
	song     weak.Pointer[studio.Song] // which must not keep a closed song alive
	revision int
}

// Right returns the pane at the right of Edit.
func Right(s *shed.Shed) kit.Pane {
	p := &right{shed: s, buttons: buttons{studio: s.Studio}, selection: kit.Line("")}
	add := p.buttons.add
	row := func(objects ...fyne.CanvasObject) fyne.CanvasObject { return container.NewGridWithRows(1, objects...) }
	p.play, p.bpm, p.offset, p.backdrop = add("", "play.toggle"), add("", "timing.edit"), add("", "sync.detect"), add("", "backdrop.next")
	var kinds []fyne.CanvasObject
	for _, kind := range charts.Kinds() {
		kinds = append(kinds, add(words.Capital(kind.String()), "place."+kind.String()))
	}
	p.findings = kit.NewRows("Lint finds nothing wrong.", s.Editing.GoToFinding)
	p.history = kit.NewRows("", func(i int) { s.Song().Travel(i) })
	p.stats = kit.NewPicture(0, 0, s.Editing.DrawStats)
	p.lintTab, p.statsTab = container.NewTabItem("Lint", p.findings.Container), container.NewTabItem("Stats", p.stats)
	p.tabs = container.NewAppTabs(p.lintTab, p.statsTab, container.NewTabItem("History", p.history.Container))
	p.root = container.NewBorder(container.NewVBox(
		row(p.play, add("Record", "record.toggle"), add("Test", "edit.test")),
		row(add("Metronome", "play.metronome"), add("Ticks", "play.ticks"), p.backdrop),
		kit.Heading("Timing"),
		row(p.bpm, add("Detect…", "sync.detect"), add("Tap…", "sync.tap")),
		container.NewBorder(nil, nil,
			row(add("−10", "offset.much-earlier"), add("−1", "offset.earlier")), row(add("+1", "offset.later"), add("+10", "offset.much-later")), p.offset),
		row(widget.NewLabel("Notes keep"), add("Beats", "timing.keep-beats"), add("Times", "timing.keep-times")),
		kit.Heading("Place"), row(kinds...),
		kit.Heading("Selection"), p.selection,
	), nil, nil, nil, p.tabs)
	return p
}

// fit writes a number in six characters, if it has no more before its point, so
// that its button does not widen the pane.
func fit(n float64) string {
	text := words.Tempo(n)
	return strings.TrimSuffix(text[:min(len(text), max(strings.Index(text+".", "."), 6))], ".")
}

func (p *right) Object() fyne.CanvasObject { return p.root }

func (p *right) Update() {
	s, song := p.shed, p.shed.Song()
	p.buttons.update()
	play := "Play"
	if s.Playing() {
		play = "Pause"
	}
	kit.SetLabel(p.play, play)
	kit.SetLabel(p.bpm, fit(song.Timeline().BPMAt(s.Cursor()))+" BPM")
	kit.SetLabel(p.offset, "Offset "+fit(song.Chart().Timing.Offset.Millis())+" ms")
	kit.SetLabel(p.backdrop, s.Editing.BackdropTitle())
	kit.SetText(p.selection, s.Editing.SelectionSummary())

	review, chosen := s.Editing.Review()
	if review != p.reviewed || chosen != p.chosen {
		p.reviewed, p.chosen = review, chosen
		p.findings.Set(review.Rows, chosen)
		if title := strings.TrimSuffix(fmt.Sprintf("Lint (%d)", len(review.Rows)), " (0)"); title != p.lintTab.Text {
			p.lintTab.Text = title
			p.tabs.Refresh()
		}
	}
	switch tab := p.tabs.Selected(); {
	case tab == p.statsTab:
		p.stats.Redraw()
	case tab != p.lintTab && (song != p.song.Value() || song.Revision() != p.revision):
		p.song, p.revision = weak.Make(song), song.Revision()
		p.history.Set(s.Editing.HistoryRows())
	}
}
