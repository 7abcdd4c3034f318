package assets

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"woodshed/charts/formats/internal/charset"
	"woodshed/charts/formats/internal/codec"
)

// MaxEntries bounds the files in a package.
const MaxEntries = 10_000

// Archive is the files in a package. It holds no file open between calls, so
// that the package can be saved over, or moved, while its song is open. Any
// goroutine may call it.
type Archive struct {
	Path string
	Dir  string // the folder of the charts inside it

	mutex   sync.Mutex
	listed  fs.FileInfo // the file as it was when the entries were read
	entries []Entry
	byName  map[string]Entry // folded
}

// Entry is a file in a package.
type Entry struct {
	*zip.File
	Outside bool   // its name leads out of the package
	Local   string // decoded, with forward slashes, and inside the package; or "" if it is none of the song's
}

// Entries returns all that the package holds, in its order.
func (a *Archive) Entries() ([]Entry, error) {
	entries, _, err := a.list()
	return entries, err
}

// list returns the entries, reading them again if the file has changed.
func (a *Archive) list() ([]Entry, map[string]Entry, error) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	info, err := os.Stat(a.Path)
	if err != nil {
		return nil, nil, codec.FileProblem(a.Path, "cannot be opened", err)
	}
	if a.listed == nil || !os.SameFile(info, a.listed) || info.Size() != a.listed.Size() || !info.ModTime().Equal(a.listed.ModTime()) {
		entries, err := listEntries(a.Path, info.Size())
		if err != nil {
			return nil, nil, codec.Problemf(a.Path, "%v", err)
		}
		a.listed, a.entries, a.byName = info, entries, map[string]Entry{}
		for _, e := range slices.Backward(entries) {
			a.byName[FoldName(e.Local)] = e
		}
	}
	return a.entries, a.byName, nil
}

// ErrTooManyEntries refuses a package past MaxEntries.
var ErrTooManyEntries = errors.New("the package holds more than the limit of 10,000 files")

// reopener reads a file by opening it each time. It fails once it has served more
// than a directory within the limits can take, since archive/zip reads the whole
// directory before its length can be checked.
type reopener struct {
	path string
	left int // negative once the directory has been read
}

func (r *reopener) ReadAt(p []byte, at int64) (int, error) {
	if r.left >= 0 {
		if len(p) > r.left {
			return 0, ErrTooManyEntries
		}
		r.left -= len(p)
	}
	file, err := os.Open(r.path)
	if err != nil {
		return 0, err
	}
	defer func() { _ = file.Close() }()
	return file.ReadAt(p, at)
}

func listEntries(file string, size int64) ([]Entry, error) {
	const bytesPerEntry = 1024
	source := &reopener{file, MaxEntries * bytesPerEntry}
	reader, err := zip.NewReader(source, size)
	switch source.left = -1; {
	case size == 0:
		return nil, errors.New("the file is empty")
	case errors.Is(err, fs.ErrPermission):
		return nil, errors.New("cannot be opened: permission denied")
	case errors.Is(err, ErrTooManyEntries) || err == nil && len(reader.File) > MaxEntries:
		return nil, ErrTooManyEntries
	case err != nil && !errors.Is(err, zip.ErrInsecurePath):
		return nil, errors.New("this is not a package: it is not a zip archive, or it is cut off")
	}
	var names strings.Builder
	var unpacked uint64
	for _, f := range reader.File {
		if unpacked += min(f.UncompressedSize64, MaxUnpacked+1); unpacked > MaxUnpacked {
			return nil, fmt.Errorf("the package unpacks to more than the limit of %d GiB", MaxUnpacked>>30)
		}
		if f.NonUTF8 {
			names.WriteString(f.Name + "\n")
		}
	}
	legacy, _ := charset.Decode([]byte(names.String()), "") // a guess always has a decoder
	entries := make([]Entry, len(reader.File))
	for i, f := range reader.File {
		name := f.Name
		if f.NonUTF8 {
			text, _ := charset.Decode([]byte(name), legacy.Encoding)
			name = text.Content
		}
		name, inside := LocalName(name)
		entries[i] = Entry{File: f, Outside: !inside && !f.Mode().IsDir()}
		macOS := strings.HasPrefix(name, "__MACOSX/") || strings.HasPrefix(path.Base(name), "._")
		if inside && f.Mode().IsRegular() && !macOS {
			entries[i].Local = name
		}
	}
	return entries, nil
}

func (a *Archive) find(name string) (Entry, error) {
	local, ok := LocalName(name)
	if !ok {
		return Entry{}, problem(name, errOutside)
	}
	_, byName, err := a.list()
	if err != nil {
		return Entry{}, err
	}
	for _, spelling := range spellings(local) {
		if e, ok := byName[FoldName(path.Join(a.Dir, spelling))]; ok {
			return e, nil
		}
	}
	return Entry{}, problem(name, fs.ErrNotExist)
}

func (a *Archive) open(name string) (io.ReadCloser, string, error) {
	e, err := a.find(name)
	if err != nil {
		return nil, "", err
	}
	stream, err := e.Open()
	if err != nil {
		return nil, "", problem(name, err)
	}
	return stream, strings.TrimPrefix(e.Local, a.Dir+"/"), nil
}

// Has reports whether Read would find the file.
func (a *Archive) Has(name string) bool {
	_, err := a.find(name)
	return err == nil
}

// Read returns the content of a file.
func (a *Archive) Read(name string) ([]byte, error) {
	stream, _, err := a.open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = stream.Close() }()
	data, err := io.ReadAll(stream)
	if err != nil {
		return nil, problem(name, err)
	}
	return data, nil
}
