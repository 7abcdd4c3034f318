package editor

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"
)

// ErrChanged refuses a save over what another program or window has written.
var ErrChanged = errors.New("another program or window has changed the file since it was opened")

// Origin is a file and what it held when this program last read or wrote it.
type Origin struct {
	Path string // empty for a song that has no file
	Sum  string // of its contents; empty if it did not exist
}

// Guard watches over a chart's file: it keeps the versions that saves replace,
// and notices when someone else changes or opens it. All its methods touch the
// disk, so they belong in a background job; any goroutine may call them.
type Guard struct {
	dir    string // this file's own folder among the kept versions
	window *claim // nil if it could not be made

	mu     sync.Mutex
	origin Origin
}

// OpenGuard starts guarding the file at path, which need not exist, and keeps its
// versions below dir. Call it before reading the file, so that a change made
// in between is noticed.
func OpenGuard(dir, path string) (*Guard, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	sum, err := sumOf(path)
	if err != nil {
		return nil, err
	}
	name := sha256.Sum256([]byte(resolve(path)))
	g := &Guard{dir: filepath.Join(dir, hex.EncodeToString(name[:12])), origin: Origin{path, sum}}
	// A home folder that cannot be written must not stop a chart from opening.
	// Changes are noticed all the same, and Save reports the folder.
	g.window, _ = newClaim(g.dir)
	return g, nil
}

// resolve follows links, so that all names of a file share a guard's folder.
func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		return filepath.Join(dir, filepath.Base(path))
	}
	return path
}

func sumOf(path string) (string, error) {
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	hash := sha256.New()
	_, err = io.Copy(hash, f)
	return hex.EncodeToString(hash.Sum(nil)), errors.Join(err, f.Close())
}

// Close tells other windows that this one no longer has the file open.
func (g *Guard) Close() {
	g.window.release()
	_ = os.Remove(g.dir) // succeeds only if nothing is kept there
}

// Origin returns the file and what it is expected to hold.
func (g *Guard) Origin() Origin {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.origin
}

// Expect sets what the file is expected to hold, for work that began from an
// earlier reading of it, such as a recovered Draft.
func (g *Guard) Expect(sum string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.origin.Sum = sum
}

// Changed reports whether someone else has changed or removed the file.
func (g *Guard) Changed() (bool, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	sum, err := sumOf(g.origin.Path)
	return err == nil && sum != g.origin.Sum, err
}

// OpenElsewhere reports whether another window has the file open.
func (g *Guard) OpenElsewhere() bool {
	elsewhere := false
	for _, name := range filesEnding(g.dir, claimExt) {
		if g.window != nil && name == g.window.name {
			continue
		}
		left, err := takeClaim(name)
		left.release()
		elsewhere = elsewhere || errors.Is(err, errClaimed)
	}
	return elsewhere
}

// Save keeps the file's present contents as a version and then calls write, which
// must replace the file atomically. Unless overwrite is set, it returns ErrChanged
// rather than replace what someone else wrote.
//
// Failing to keep a version of our own work is only a warning: it is no reason to
// leave the new work unsaved.
func (g *Guard) Save(overwrite bool, write func() error) (warning, err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	// Two windows that save at once take turns, so the second sees the first's change.
	if turn := flock.New(filepath.Join(g.dir, "saving")); os.MkdirAll(g.dir, 0o700) == nil && turn.Lock() == nil {
		defer turn.Close() //nolint:errcheck // the lock ends with the process in any case
	}
	sum, err := sumOf(g.origin.Path)
	if err != nil {
		return nil, err
	}
	foreign := sum != "" && sum != g.origin.Sum
	if foreign && !overwrite {
		return nil, ErrChanged
	}
	if sum != "" {
		if warning = g.keep(sum); warning != nil {
			if warning = fmt.Errorf("the earlier version could not be kept: %w", warning); foreign {
				return nil, warning
			}
		}
	}
	if err := write(); err != nil {
		return nil, err
	}
	versions := g.Versions()
	for _, old := range versions[min(KeptVersions, len(versions)):] {
		warning = errors.Join(warning, os.Remove(old.Path))
	}
	g.origin.Sum, err = sumOf(g.origin.Path)
	return warning, err
}
