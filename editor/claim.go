package editor

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const claimExt = ".lock"

var errClaimed = errors.New("another window is using it")

// claim shows that a window is alive. It is a lock on a file, which the system
// gives up when the process ends, however that comes about.
type claim struct {
	name string // a path, without the extension
	lock *flock.Flock
}

// newClaim claims a new name in dir, which it makes if need be.
func newClaim(dir string) (*claim, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	return takeClaim(filepath.Join(dir, strings.ToLower(rand.Text())))
}

// takeClaim claims a name, or returns errClaimed if a live window holds it.
func takeClaim(name string) (*claim, error) {
	lock := flock.New(name + claimExt)
	switch ok, err := lock.TryLock(); {
	case err != nil:
		return nil, err
	case !ok:
		return nil, errClaimed
	}
	return &claim{name, lock}, nil
}

// release gives up the claim, which may be nil. A lock file that stays behind is harmless.
func (c *claim) release() {
	if c != nil {
		_ = c.lock.Close()
		_ = os.Remove(c.lock.Path())
	}
}

// filesEnding returns the paths in dir that have an extension, without it.
func filesEnding(dir, ext string) []string {
	var names []string
	entries, _ := os.ReadDir(dir) // no folder, no files
	for _, e := range entries {
		if name, ok := strings.CutSuffix(e.Name(), ext); ok {
			names = append(names, filepath.Join(dir, name))
		}
	}
	return names
}
