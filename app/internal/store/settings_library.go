package store

// LibrarySettings say what the library holds, and how it is listed.
type LibrarySettings struct {
	Folders  []string `toml:"folders"`
	Order    string   `toml:"order"` // the heading of a column; "" is the title
	Reversed bool     `toml:"reversed"`
}
