package formats

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"woodshed/charts/formats/internal/codec"
)

// WriteFile replaces the file at path with data, so that after a failure or a
// crash it holds either all of the old content or all of the new. It keeps the
// file's mode, follows symbolic links, and refuses a read-only file. Its errors
// are of type charts.Problem, and also match their cause with errors.Is.
func WriteFile(path string, data []byte) error { return replaceFile(path, contentOf(data)) }

func contentOf(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

func replaceFile(path string, write func(io.Writer) error) error {
	if err := replaceTarget(followLinks(path), write); err != nil {
		return codec.FileProblem(path, "cannot be written", err)
	}
	return nil
}

func replaceTarget(target string, write func(io.Writer) error) error {
	mode := fs.FileMode(0o666)
	old, err := os.Stat(target)
	if err == nil {
		switch mode = old.Mode().Perm(); {
		case !old.Mode().IsRegular():
			return errors.New("it is a folder or a device")
		case mode&0o200 == 0:
			return errors.New("it is read-only")
		}
	}
	dir := filepath.Dir(target)
	temp, err := os.OpenFile(filepath.Join(dir, ".woodshed-"+rand.Text()[:10]+".tmp"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if old != nil {
		_ = temp.Chmod(mode) // undoes the umask; some file systems have no modes
	}
	buffered := bufio.NewWriter(temp)
	fill := func() error { return write(buffered) }
	rename := func() error { return os.Rename(temp.Name(), target) }
	for _, step := range []func() error{fill, buffered.Flush, temp.Sync, temp.Close, rename} {
		if err := step(); err != nil {
			_ = temp.Close() // the first error is the one to report
			_ = os.Remove(temp.Name())
			return err
		}
	}
	// Syncing the folder makes the rename last. Windows cannot, and need not.
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
	return nil
}

// followLinks returns the file that path leads to, which need not exist.
func followLinks(path string) string {
	const mostLinks = 40
	for range mostLinks {
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil && !filepath.IsAbs(next) {
			next = filepath.Join(dir, next)
		}
		path = next
	}
	return path
}
