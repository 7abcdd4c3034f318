//go:build !nogui

// Package editpane is the panes beside the notefield: the song's difficulties and
// marks at the left, and Edit's tools at the right.
package editpane

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"woodshed/app/internal/shed"
	"woodshed/app/internal/studio"
	"woodshed/app/internal/ui/kit"
	"woodshed/app/internal/words"
	"woodshed/charts"
)

type left struct {
	shed                        *shed.Shed
	root                        fyne.CanvasObject
	charts, sections, bookmarks *kit.Rows
	buttons                     buttons
}

// Left returns the pane at the left of Edit and Practise.
func Left(s *shed.Shed) kit.Pane {
	p := &left{shed: s, buttons: buttons{studio: s.Studio}}
	p.charts = kit.NewRows("", s.SetChart)
	p.sections = kit.NewRows("Drag on the strip below to mark a section, and save it with +.", p.chooseSection)
	p.bookmarks = kit.NewRows("+ bookmarks the cursor.", func(i int) {
		if marks := s.Song().Chart().Bookmarks; i < len(marks) && s.AtRest() {
			s.Seek(marks[i].Beat)
		}
	})
	p.root = container.NewPadded(container.New(shares{0.42, 0.34, 0.24},
		p.list("Difficulties", p.charts, p.icon(theme.ContentAddIcon(), "chart.add"), p.icon(theme.ContentCopyIcon(), "chart.copy"), p.icon(theme.DocumentCreateIcon(), "chart.details")),
		p.list("Sections", p.sections, p.icon(theme.ContentAddIcon(), "mark.section")),
		p.list("Bookmarks", p.bookmarks, p.icon(theme.ContentAddIcon(), "mark.bookmark")),
	))
	return p
}

func (p *left) icon(icon fyne.Resource, id string) fyne.CanvasObject {
	b := p.buttons.add("", id)
	b.Icon, b.Importance = icon, widget.LowImportance
	return b
}

func (p *left) list(title string, rows *kit.Rows, tools ...fyne.CanvasObject) fyne.CanvasObject {
	head := container.NewBorder(nil, nil, kit.Heading(title), container.NewGridWithRows(1, tools...))
	return container.NewBorder(head, nil, nil, nil, rows.Container)
}

// chooseSection marks a saved section, or unmarks the one that is marked.
func (p *left) chooseSection(i int) {
	s := p.shed
	switch saved := s.Song().Chart().Sections; {
	case i >= len(saved):
	case s.Marked() && s.Section() == saved[i].Section:
		s.SetSection(charts.Section{})
	default:
		s.SetSection(saved[i].Section)
		s.Seek(saved[i].From)
	}
}

func (p *left) Object() fyne.CanvasObject { return p.root }

func (p *left) Update() {
	s := p.shed
	c, timeline := s.Song().Chart(), s.Song().Timeline()
	row := func(name string, beat charts.Beat) studio.Row {
		return studio.Row{Text: name, Detail: words.Bar(timeline, beat)}
	}
	var sections, bookmarks []studio.Row
	for _, saved := range c.Sections {
		sections = append(sections, row(saved.Name, saved.From))
	}
	for _, mark := range c.Bookmarks {
		bookmarks = append(bookmarks, row(cmp.Or(mark.Name, "Bookmark"), mark.Beat))
	}
	p.charts.Set(s.Editing.ChartRows(), s.Song().ChartIndex())
	p.sections.Set(sections, slices.IndexFunc(c.Sections, func(saved charts.NamedSection) bool { return s.Marked() && saved.Section == s.Section() }))
	p.bookmarks.Set(bookmarks, slices.IndexFunc(c.Bookmarks, func(mark charts.Bookmark) bool { return mark.Beat == s.Cursor() }))
	p.buttons.update()
}

// shares is a layout that stacks objects, each with its share of the height.
type shares []float32

func (l shares) Layout(objects []fyne.CanvasObject, room fyne.Size) {
	y := float32(0)
	for i, o := range objects {
		o.Move(fyne.NewPos(0, y))
		o.Resize(fyne.NewSize(room.Width, float32(int(room.Height*l[i]))))
		y += o.Size().Height
	}
}

func (shares) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }
