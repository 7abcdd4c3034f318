// Package store keeps what is the user's in their home folder: settings in a TOML
// file, and laps, replays and the library in a SQLite database.
package store

import (
	"fmt"
	"os"
	"path/filepath"
)

// Home returns the full path of the per-user folder, which need not exist.
func Home() (string, error) {
	if home := os.Getenv("WOODSHED_HOME"); home != "" {
		return filepath.Abs(home)
	}
	config, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("there is no folder for settings and history (%w): set WOODSHED_HOME", err)
	}
	return filepath.Join(config, "woodshed"), nil
}
