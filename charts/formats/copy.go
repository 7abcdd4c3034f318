package formats

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"woodshed/charts"
)

// streamer is Assets that need not read a file whole.
type streamer interface {
	// open also returns the name that the file really has.
	open(name string) (io.ReadCloser, string, error)
}

func openAsset(assets Assets, name string) (io.ReadCloser, string, error) {
	switch a := assets.(type) {
	case nil:
		return nil, "", assetProblem(name, fs.ErrNotExist)
	case streamer:
		return a.open(name)
	}
	local, ok := localName(name)
	if !ok {
		return nil, "", assetProblem(name, errOutside)
	}
	data, err := assets.Read(name)
	return io.NopCloser(bytes.NewReader(data)), local, err
}

// assetNames returns the music, the background and the key sounds of some songs, each once.
func assetNames(songs ...*charts.Song) (names []string) {
	for _, song := range songs {
		names = append(names, song.Audio, song.Background)
		for _, c := range song.Charts {
			names = append(names, c.Audio)
			for _, s := range c.Sounds {
				names = append(names, s.File)
			}
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

// CopyAssets copies into dir the music, background and key sounds of src that dir
// lacks. It never replaces a file, and passes over those that src lacks too.
func CopyAssets(src *File, dir string) error {
	there := FolderAssets(dir)
	for _, name := range assetNames(append(eachAlone(src.Song), src.Song)...) {
		if src.Assets == nil || there.Has(name) || !src.Assets.Has(name) {
			continue
		}
		stream, found, err := openAsset(src.Assets, name)
		if err != nil {
			return err
		}
		err = copyInto(dir, found, stream)
		if err = errors.Join(err, stream.Close()); err != nil {
			return err
		}
	}
	return nil
}

func copyInto(dir, name string, content io.Reader) error {
	target := filepath.Join(dir, filepath.FromSlash(name))
	if _, err := os.Lstat(target); err == nil {
		return nil
	}
	root, err := os.OpenRoot(dir)
	if err == nil { // the root refuses a folder that is a link to elsewhere
		err = errors.Join(root.MkdirAll(filepath.Dir(filepath.FromSlash(name)), 0o777), root.Close())
	}
	if err != nil {
		return fileProblem(target, "cannot be written", err)
	}
	return replaceFile(target, func(w io.Writer) error {
		_, err := io.Copy(w, content)
		return err
	})
}
