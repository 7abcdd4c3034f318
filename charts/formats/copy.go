package formats

import (
	"errors"
	"os"
	"path/filepath"
)

// CopyAssets copies into dir the music, background and key sounds of src that dir
// lacks. It overwrites nothing, and passes over those that src lacks too.
func CopyAssets(src *File, dir string) error {
	names := []string{src.Song.Audio, src.Song.Background}
	for _, c := range src.Song.Charts {
		names = append(names, c.Audio)
		for _, sound := range c.Sounds {
			names = append(names, sound.File)
		}
	}
	there := FolderAssets(dir)
	var failures []error
	for _, name := range names {
		local, inside := localName(name)
		if !inside || there.Has(name) || !src.Assets.Has(name) {
			continue
		}
		path := filepath.Join(dir, filepath.FromSlash(local))
		data, err := src.Assets.Read(name)
		if err == nil {
			err = os.MkdirAll(filepath.Dir(path), 0o755)
		}
		if err == nil {
			err = WriteFile(path, data)
		}
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}
