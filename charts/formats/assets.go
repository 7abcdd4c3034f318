package formats

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/unicode/norm"

	"woodshed/charts/formats/internal/codec"
)

// Assets are the files that come with a song: its folder, its package, or a
// demo's music. A name matches in any letter case and with either slash, a sound
// also under another audio extension, and nothing outside is ever reached. Any
// goroutine may call them.
type Assets interface {
	// Read returns the content of a file. A missing one matches fs.ErrNotExist.
	Read(name string) ([]byte, error)
	// Has reports whether Read would find the file.
	Has(name string) bool
}

// maxUnpacked bounds the bytes in a package, and in any one asset.
const maxUnpacked = 2 << 30

var errOutside = errors.New("it lies outside the song's folder: move it there")

// assetProblem says why the named asset cannot be read.
func assetProblem(name string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return codec.CausedProblem{Problem: problemf(name, "the file is not in the song's folder"), Cause: err}
	}
	return fileProblem(name, "cannot be read", err)
}

// localName returns name as a clean path with forward slashes, if it stays inside its folder.
func localName(name string) (string, bool) {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	drive := len(name) > 2 && name[1:3] == ":/"
	return name, fs.ValidPath(name) && name != "." && !drive
}

// foldName makes equal the names that Windows and macOS take as one.
func foldName(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// spellings returns name, and if it is a sound, name with each other audio extension.
func spellings(name string) []string {
	audio := []string{".ogg", ".wav", ".flac", ".mp3", ".oga"}
	names := []string{name}
	if extension := path.Ext(name); extension == "" || slices.Contains(audio, strings.ToLower(extension)) {
		for _, other := range audio {
			names = append(names, strings.TrimSuffix(name, extension)+other)
		}
	}
	return names
}

// FolderAssets returns the files in dir and below it.
func FolderAssets(dir string) Assets { return &folder{dir: dir, listings: map[string]listing{}} }

type folder struct {
	dir      string
	mutex    sync.Mutex
	listings map[string]listing
}

// listing maps the folded names in one folder to the real ones.
type listing struct {
	read  time.Time
	names map[string]string
}

func (f *folder) Has(name string) bool {
	return f.use(name, func(*os.Root, string) error { return nil }) == nil
}

func (f *folder) Read(name string) (data []byte, err error) {
	err = f.use(name, func(root *os.Root, found string) error {
		data, err = root.ReadFile(found)
		return err
	})
	return data, err
}

func (f *folder) open(name string) (stream io.ReadCloser, onDisk string, err error) {
	err = f.use(name, func(root *os.Root, found string) error {
		onDisk = found
		stream, err = root.Open(found)
		return err
	})
	return stream, onDisk, err
}

// use calls do with the real name of an asset. The root keeps symbolic links inside.
func (f *folder) use(name string, do func(root *os.Root, found string) error) error {
	local, ok := localName(name)
	if !ok {
		return assetProblem(name, errOutside)
	}
	root, err := os.OpenRoot(f.dir)
	if err != nil {
		return assetProblem(name, err)
	}
	defer func() { _ = root.Close() }()
	failure := fs.ErrNotExist
	for _, found := range spellings(local) {
		info, err := root.Stat(found)
		if errors.Is(err, fs.ErrNotExist) {
			found = f.respell(root, found)
			info, err = root.Stat(found)
		}
		switch {
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			failure = err
		case err != nil || !info.Mode().IsRegular():
		case info.Size() > maxUnpacked:
			return assetProblem(name, fmt.Errorf("it is larger than the limit of %d GiB", maxUnpacked>>30))
		default:
			if err := do(root, found); err != nil {
				return assetProblem(name, err)
			}
			return nil
		}
	}
	return assetProblem(name, failure)
}

// respell gives each part of name the letter case that it has on disk.
func (f *folder) respell(root *os.Root, name string) string {
	found := "."
	for part := range strings.SplitSeq(name, "/") {
		onDisk, ok := f.list(root, found)[foldName(part)]
		if !ok {
			return name
		}
		found = path.Join(found, onDisk)
	}
	return found
}

// list reads a folder, unless it has not changed since the last time: a BMS song
// asks for a thousand sounds by the wrong name.
func (f *folder) list(root *os.Root, dir string) map[string]string {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	info, err := root.Stat(dir)
	if err != nil || !info.IsDir() {
		return nil
	}
	// A folder's time is coarse, so a listing from just after a change may have missed the next.
	const coarse = 20 * time.Millisecond
	if known, ok := f.listings[dir]; ok && known.read.Sub(info.ModTime()).Abs() > coarse && (known.read.After(info.ModTime()) || info.ModTime().After(time.Now())) {
		return known.names
	}
	fresh := listing{time.Now(), map[string]string{}}
	entries, _ := fs.ReadDir(root.FS(), dir) // an unreadable folder has no files
	for _, entry := range entries {
		fresh.names[foldName(entry.Name())] = entry.Name()
	}
	f.listings[dir] = fresh
	return fresh.names
}
