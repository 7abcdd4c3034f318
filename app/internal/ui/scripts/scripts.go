//go:build !nogui

// Package scripts is the screen on which plugins are read, written and tried.
package scripts

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"woodshed/app/internal/shed"
	"woodshed/app/internal/studio"
	model "woodshed/app/internal/studio/scripts"
	"woodshed/app/internal/studio/scripts/code"
	"woodshed/app/internal/ui/kit"
	"woodshed/charts"
)

type pane struct {
	root            fyne.CanvasObject
	scripts         *model.Scripts
	shelf, problems *kit.Rows
	editor, console *textView
	name, place     *widget.Label
	printed         string
	wrappedAt       int // cells
}

// New returns the pane.
func New(s *shed.Shed) kit.Pane {
	x := s.Scripts
	p := &pane{scripts: x, editor: newTextView(s.Studio, true), console: newTextView(s.Studio, false), name: widget.NewLabel(""), place: kit.Line("")}
	p.name.TextStyle.Bold, p.place.Importance = true, widget.LowImportance
	p.shelf = kit.NewRows("Reading scripts…", func(i int) { x.OpenRow(i); p.Update() })
	p.problems = kit.NewRows("None. A script is checked as you type, and its errors are listed here.", func(i int) {
		if problems := x.Problems(); i < len(problems) {
			p.editor.goTo(code.Place{Line: problems[i].Line - 1})
			s.Tell(problems[i].Message)
		}
	})
	create, try := kit.Button(s.Studio, "New script…", "scripts.new"), kit.Button(s.Studio, "Try  "+s.KeyLabel("scripts.try"), "scripts.try")
	create.Icon, try.Icon, try.Importance = theme.ContentAddIcon(), theme.MediaPlayIcon(), widget.HighImportance
	buttons := container.NewHBox(kit.Button(s.Studio, "Copy…", "scripts.copy"), kit.Button(s.Studio, "Run for real…", "scripts.run"), try)
	under := container.NewGridWithColumns(2,
		container.NewBorder(kit.Heading("Console"), nil, nil, nil, p.console),
		container.NewBorder(kit.Heading("Problems"), nil, nil, nil, p.problems.Container))
	split := container.NewVSplit(p.editor, under)
	split.Offset = 0.7
	p.root = container.NewBorder(nil, nil,
		kit.Sized(230, 0, container.NewPadded(container.NewBorder(kit.Heading("Scripts"), create, nil, nil, p.shelf.Container))), nil,
		container.NewBorder(container.NewPadded(container.NewBorder(nil, nil, p.name, buttons, p.place)), nil, nil, nil, split))
	return p
}

func (p *pane) Object() fyne.CanvasObject { return p.root }

func (p *pane) Update() {
	p.shelf.Set(p.scripts.Shelf())
	p.showConsole()
	d := p.scripts.Draft()
	if d == nil {
		return
	}
	p.editor.takeKeyboard()
	place := "Saved as you type, in " + d.Path
	if d.ReadOnly {
		place = "Part of Woodshed. Copy it to make your own."
	}
	kit.SetText(p.name, d.Name)
	kit.SetText(p.place, place)
	problems := p.scripts.Problems()
	p.problems.Set(rowsOf(problems), -1)
	if p.editor.buffer != d.Buffer {
		p.editor.buffer, p.editor.problems, p.editor.top, p.editor.left = d.Buffer, problems, 0, 0
		p.editor.goTo(d.Cursor())
	} else if !slices.Equal(problems, p.editor.problems) || p.editor.drawn != d.Revision() {
		p.editor.problems = problems
		p.editor.Refresh()
	}
}

func rowsOf(problems []charts.Problem) (rows []studio.Row) {
	for _, problem := range problems {
		rows = append(rows, studio.Row{Text: problem.Message, Detail: fmt.Sprintf("line %d", problem.Line)})
	}
	return rows
}

func (p *pane) showConsole() {
	text := p.scripts.Console.String()
	if text == "" {
		text = "Try runs the script against a simulated player.\nWhat it prints and says is shown here."
	}
	if cells := p.console.cells() - 1; text != p.printed || cells != p.wrappedAt {
		p.printed, p.wrappedAt, p.console.buffer = text, cells, code.New(code.Wrap(text, cells))
		p.console.buffer.ReadOnly, p.console.top = true, 0
		p.console.buffer.Move(code.Place{Line: p.console.buffer.Lines()}, false)
		p.console.reveal()
	}
}
