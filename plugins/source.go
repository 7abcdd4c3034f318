package plugins

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"woodshed/charts"
)

// maxSource bounds a script's file, in bytes.
const maxSource = 1 << 20

// ReadSource reads a script's file as text, with no byte order mark.
func ReadSource(path string) (string, error) {
	data, err := readAtMost(path, maxSource+1)
	if pathErr, isPath := errors.AsType[*fs.PathError](err); isPath {
		err = pathErr.Err
	}
	if err != nil {
		return "", charts.Problem{File: path, Message: "the script cannot be read: " + err.Error()}
	}
	if len(data) > maxSource {
		return "", tooLarge(path)
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if !bytes.Contains(data, []byte("\n")) {
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n"), err
}

func readAtMost(path string, size int64) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, errors.New("it is a folder")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	return io.ReadAll(io.LimitReader(file, size))
}

func tooLarge(path string) error {
	return charts.Problem{File: path, Message: "the script is larger than 1 MiB, which is the limit"}
}
