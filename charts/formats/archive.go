package formats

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
)

// maxEntries bounds the files in a package.
const maxEntries = 10_000

// archive is the assets of a package. It holds no file open between calls, so
// that the package can be saved over, or moved, while its song is open.
type archive struct {
	path string
	dir  string // the folder of the charts inside it

	mutex   sync.Mutex
	listed  fs.FileInfo // the file as it was when the entries were read
	entries []entry
	byName  map[string]entry // folded
}

// entry is a file in a package.
type entry struct {
	*zip.File
	outside bool   // its name leads out of the package
	name    string // decoded, with forward slashes, and inside the package; or "" if it is none of the song's
}

// list returns the entries, reading them again if the file has changed.
func (a *archive) list() ([]entry, map[string]entry, error) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	info, err := os.Stat(a.path)
	if err != nil {
		return nil, nil, fileProblem(a.path, "cannot be opened", err)
	}
	if a.listed == nil || !os.SameFile(info, a.listed) || info.Size() != a.listed.Size() || !info.ModTime().Equal(a.listed.ModTime()) {
		entries, err := listEntries(a.path, info.Size())
		if err != nil {
			return nil, nil, problemf(a.path, "%v", err)
		}
		a.listed, a.entries, a.byName = info, entries, map[string]entry{}
		for _, e := range slices.Backward(entries) {
			a.byName[foldName(e.name)] = e
		}
	}
	return a.entries, a.byName, nil
}

var errTooManyEntries = errors.New("the package holds more than the limit of 10,000 files")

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
			return 0, errTooManyEntries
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

func listEntries(file string, size int64) ([]entry, error) {
	const bytesPerEntry = 1024
	source := &reopener{file, maxEntries * bytesPerEntry}
	reader, err := zip.NewReader(source, size)
	switch source.left = -1; {
	case size == 0:
		return nil, errors.New("the file is empty")
	case errors.Is(err, fs.ErrPermission):
		return nil, errors.New("cannot be opened: permission denied")
	case errors.Is(err, errTooManyEntries) || err == nil && len(reader.File) > maxEntries:
		return nil, errTooManyEntries
	case err != nil && !errors.Is(err, zip.ErrInsecurePath):
		return nil, errors.New("this is not a package: it is not a zip archive, or it is cut off")
	}
	var names strings.Builder
	var unpacked uint64
	for _, f := range reader.File {
		if unpacked += min(f.UncompressedSize64, maxUnpacked+1); unpacked > maxUnpacked {
			return nil, fmt.Errorf("the package unpacks to more than the limit of %d GiB", maxUnpacked>>30)
		}
		if f.NonUTF8 {
			names.WriteString(f.Name + "\n")
		}
	}
	legacy, _ := charset.Decode([]byte(names.String()), "") // a guess always has a decoder
	entries := make([]entry, len(reader.File))
	for i, f := range reader.File {
		name := f.Name
		if f.NonUTF8 {
			text, _ := charset.Decode([]byte(name), legacy.Encoding)
			name = text.Content
		}
		name, ok := localName(name)
		if entries[i] = (entry{File: f, outside: !ok && !f.Mode().IsDir()}); ok && f.Mode().IsRegular() && !strings.HasPrefix(name, "__MACOSX/") && !strings.HasPrefix(path.Base(name), "._") {
			entries[i].name = name
		}
	}
	return entries, nil
}

func (a *archive) find(name string) (entry, error) {
	local, ok := localName(name)
	if !ok {
		return entry{}, assetProblem(name, errOutside)
	}
	_, byName, err := a.list()
	if err != nil {
		return entry{}, err
	}
	for _, spelling := range spellings(local) {
		if e, ok := byName[foldName(path.Join(a.dir, spelling))]; ok {
			return e, nil
		}
	}
	return entry{}, assetProblem(name, fs.ErrNotExist)
}

func (a *archive) open(name string) (io.ReadCloser, string, error) {
	e, err := a.find(name)
	if err != nil {
		return nil, "", err
	}
	stream, err := e.Open()
	if err != nil {
		return nil, "", assetProblem(name, err)
	}
	return stream, strings.TrimPrefix(e.name, a.dir+"/"), nil
}

func (a *archive) Has(name string) bool {
	_, err := a.find(name)
	return err == nil
}

func (a *archive) Read(name string) ([]byte, error) {
	stream, _, err := a.open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = stream.Close() }()
	data, err := io.ReadAll(stream)
	if err != nil {
		return nil, assetProblem(name, err)
	}
	return data, nil
}
