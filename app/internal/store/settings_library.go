package store

// LibrarySettings say what the library holds.
type LibrarySettings struct{}
