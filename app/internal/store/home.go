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
