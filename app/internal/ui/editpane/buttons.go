//go:build !nogui

package editpane

import (
	"fyne.io/fyne/v2/widget"

	"woodshed/app/internal/studio"
	"woodshed/app/internal/ui/kit"
)

// buttons are those of a pane that run actions. Each is lit while its action is
// checked, and dimmed while that does not apply.
type buttons struct {
	studio  *studio.Studio
	widgets []*widget.Button
	actions []studio.Action
}

func (b *buttons) add(label, id string) *widget.Button {
	button := kit.Button(b.studio, label, id)
	b.widgets, b.actions = append(b.widgets, button), append(b.actions, b.studio.Action(id))
	return button
}

func (b *buttons) update() {
	for i, button := range b.widgets {
		action := b.actions[i]
		if kit.Enable(button, b.studio.Can(action)); action.Checked != nil {
			kit.Light(button, action.Checked(), widget.HighImportance, widget.MediumImportance)
		}
	}
}
