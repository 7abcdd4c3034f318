// Package store keeps what is the user's in their home folder: settings in a TOML
// file, and laps, replays and the library in a SQLite database.
package store
