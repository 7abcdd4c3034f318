package formats

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"woodshed/charts"
	"woodshed/charts/formats/internal/assets"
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

// FolderAssets returns the files in dir and below it.
func FolderAssets(dir string) Assets { return assets.NewFolder(dir) }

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
		stream, found, err := assets.Open(src.Assets, name)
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
		return codec.FileProblem(target, "cannot be written", err)
	}
	return replaceFile(target, func(w io.Writer) error {
		_, err := io.Copy(w, content)
		return err
	})
}
