package store

// EditingSettings are how the editor behaves.
type EditingSettings struct{}

func defaultEditingSettings() EditingSettings { return EditingSettings{} }
