//go:build !nogui

package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"woodshed/app/internal/studio"
)

// menuOf builds a menu as it opens, so that it is never out of date.
func menuOf(s *studio.Studio, name studio.Menu) *fyne.Menu {
	var groups []string
	items := map[string][]*fyne.MenuItem{}
	for _, a := range s.Actions() {
		if a.Menu != name {
			continue
		}
		if !slices.Contains(groups, a.Group) {
			groups = append(groups, a.Group)
		}
		item := &fyne.MenuItem{Label: a.Title, Disabled: !s.Can(a), Checked: a.Checked != nil && a.Checked(), Action: func() { s.Do(a.ID) }}
		if keys := s.KeyLabel(a.ID); keys != "" {
			item.Shortcut = keyLabel(keys)
		}
		items[a.Group] = append(items[a.Group], item)
	}
	if i := slices.Index(groups, studio.LastGroup); i >= 0 {
		groups = append(slices.Delete(groups, i, i+1), studio.LastGroup)
	}
	menu, afterSubmenu := fyne.NewMenu(string(name)), false
	for i, group := range groups {
		title, isSubmenu := strings.CutSuffix(group, ">")
		if i > 0 && (!isSubmenu || !afterSubmenu) {
			menu.Items = append(menu.Items, fyne.NewMenuItemSeparator())
		}
		if afterSubmenu = isSubmenu; isSubmenu {
			menu.Items = append(menu.Items, &fyne.MenuItem{Label: title, ChildMenu: fyne.NewMenu(title, items[group]...)})
		} else {
			menu.Items = append(menu.Items, items[group]...)
		}
	}
	return menu
}

// keyLabel is a shortcut that a menu shows and nothing triggers.
type keyLabel string

func (k keyLabel) ShortcutName() string { return string(k) }

func (k keyLabel) Key() fyne.KeyName { return fyne.KeyName(k) }

func (k keyLabel) Mod() fyne.KeyModifier { return 0 }
