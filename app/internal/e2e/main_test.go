//go:build linux

package e2e

import (
	"os"
	"testing"
)

func TestMain(m *testing.M) {
	defer func() { _ = os.RemoveAll(binaries) }()
	m.Run()
}
