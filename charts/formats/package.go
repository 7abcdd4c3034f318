package formats

import (
	"archive/zip"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"woodshed/charts"
	"woodshed/charts/formats/internal/codec"
	"woodshed/charts/formats/internal/fit"
)

// The keys of what is kept of a chart that came from a package.
const (
	entryKey = "package entry" // the name of its file
	aboutKey = "package about" // the song's metadata and its own, as JSON, where they differ
)

// openPackage reads the charts of a package as one song, with the metadata of the first.
func (f format) openPackage(name string, o Options) (*File, error) {
	assets := &archive{path: name}
	entries, _, err := assets.list()
	if err != nil {
		return nil, err
	}
	file := &File{Path: name, Song: &charts.Song{Format: f.game.formats[0]}, Assets: assets, game: f.game}
	var refusal error
	var size uint64
	notes := 0
	for _, e := range entries {
		if e.outside {
			file.Warnings = append(file.Warnings, problemf(name, "%s is skipped: it would lie outside the song's folder", codec.Excerpt(e.Name)))
		}
		if !strings.EqualFold(path.Ext(e.name), f.entries) {
			continue
		}
		if size += e.UncompressedSize64; size > charts.MaxFileSize {
			return nil, problemf(name, "its charts together are larger than the limit of %d MiB for a chart file", charts.MaxFileSize>>20)
		}
		one, err := f.readEntry(name+"/"+e.name, e, o)
		if err != nil {
			if problem, ok := errors.AsType[charts.Problem](err); ok && !errors.Is(err, ErrOtherMode) {
				file.Warnings, refusal = append(file.Warnings, problem), err
			}
			refusal = cmp.Or(refusal, err)
			file.unopened++
			continue
		}
		if notes += len(one.Song.Charts[0].Notes); notes > codec.MaxFileNotes || len(file.Song.Charts) == codec.MaxCharts {
			return nil, (&codec.Source{Name: name}).TooManyCharts(0)
		}
		if file.adopt(one, e.name); assets.dir == "" {
			assets.dir = path.Dir(e.name)
		}
	}
	switch {
	case len(file.Song.Charts) > 0:
		return file, nil
	case refusal != nil:
		return nil, refusal
	}
	return nil, problemf(name, "the package holds no %s chart", f.entries)
}

func (f format) readEntry(name string, e entry, o Options) (*File, error) {
	stream, err := e.Open()
	if err != nil {
		return nil, fileProblem(name, "cannot be read", err)
	}
	defer func() { _ = stream.Close() }()
	data, err := readLimited(name, stream, int64(e.UncompressedSize64))
	if err != nil {
		return nil, err
	}
	return f.decode(name, data, o)
}

// adopt adds the chart of one entry to the package's song.
func (file *File) adopt(one *File, entry string) {
	song, c := file.Song, one.Song.Charts[0]
	if len(song.Charts) == 0 {
		song.Metadata, song.Timing = one.Song.Metadata, c.Timing
		file.Encoding, file.style = one.Encoding, one.style
	}
	c.OwnTiming = !c.Timing.Equal(song.Timing)
	c.Unread = append(c.Unread, charts.Field{Key: entryKey, Value: entry})
	if one.Song.Audio != song.Audio {
		c.Audio = one.Song.Audio
	}
	if one.Song.Metadata != song.Metadata {
		both, _ := json.Marshal([2]charts.Metadata{song.Metadata, one.Song.Metadata}) // strings and integers always encode
		c.Unread = append(c.Unread, charts.Field{Key: aboutKey, Value: string(both)})
	}
	song.Charts, file.Warnings = append(song.Charts, c), append(file.Warnings, one.Warnings...)
}

// alone returns the song of one chart, with that chart's own metadata where the song's has not been edited.
func alone(song *charts.Song, i int) *charts.Song {
	one := *song
	one.Charts = song.Charts[i : i+1]
	var both [2]charts.Metadata
	if json.Unmarshal([]byte(codec.Value(one.Charts[0].Unread, aboutKey)), &both) != nil {
		return &one
	}
	texts := func(m *charts.Metadata) []*string {
		return []*string{&m.Title, &m.Artist, &m.TitleAlt, &m.ArtistAlt, &m.Genre, &m.Audio, &m.Background}
	}
	for i, text := range texts(&one.Metadata) {
		if *text == *texts(&both[0])[i] {
			*text = *texts(&both[1])[i]
		}
	}
	if one.Preview == both[0].Preview {
		one.Preview = both[1].Preview
	}
	return &one
}

// eachAlone returns alone of every chart.
func eachAlone(song *charts.Song) []*charts.Song {
	songs := make([]*charts.Song, len(song.Charts))
	for i := range songs {
		songs[i] = alone(song, i)
	}
	return songs
}

// pack makes a package of the files that song is dealt to. One that came from a
// package of the same game keeps all its other files.
func (c *conversion) pack(song *charts.Song, files []*charts.Song) (*Output, error) {
	p := packing{conversion: c, taken: map[string]bool{}}
	if source, ok := c.src.Assets.(*archive); ok && c.kin {
		if err := p.carryOver(source); err != nil {
			return nil, err
		}
	}
	notes := 0
	for i, chart := range song.Charts {
		var report codec.Report
		data, _, err := c.encode(files[i], &report)
		if err != nil {
			return nil, err
		}
		c.report.Chart = fit.Label(song, i)
		c.report.Take(&report)
		p.charts = append(p.charts, charts.Field{Key: p.entryName(song, chart), Value: string(data)})
		p.size, notes = p.size+len(data), notes+len(chart.Notes)
	}
	c.report.Chart = ""
	var missing []string
	for _, name := range assetNames(files...) {
		if c.src.Assets == nil || !c.src.Assets.Has(name) {
			missing = append(missing, name)
		} else if p.source == nil {
			p.assets = append(p.assets, name)
		}
	}
	if len(missing) > 0 && p.source == nil {
		c.report.Add("the package lacks %s, not found in the song's folder: %s", codec.Plural(len(missing), "file"), codec.List(missing))
	}
	switch {
	case len(p.taken)+len(p.assets) > maxEntries:
		return nil, errTooManyEntries
	case len(song.Charts) > codec.MaxCharts || notes > codec.MaxFileNotes:
		return nil, (&codec.Source{Name: c.path}).TooManyCharts(0)
	case p.size > charts.MaxFileSize:
		return nil, fmt.Errorf("its charts together would be larger than the limit of %d MiB", charts.MaxFileSize>>20)
	}
	return &Output{Charts: len(song.Charts), content: p.write}, nil
}

// packing is a package that is ready to be written.
type packing struct {
	*conversion
	charts []charts.Field // the name and the content of each
	size   int            // of them all
	assets []string
	source *archive
	taken  map[string]bool // folded names
	kept   map[string]bool // the entries of source that are copied as they are
}

// carryOver keeps every entry of the source but the charts that the song stands for.
func (p *packing) carryOver(source *archive) error {
	entries, _, err := source.list()
	if err != nil {
		return err
	}
	p.source, p.kept = source, map[string]bool{}
	for _, e := range entries {
		if strings.EqualFold(path.Ext(e.name), p.target.entries) {
			if _, err := p.target.readEntry(e.name, e, Options{}); err == nil {
				continue
			}
		}
		if !e.outside {
			p.kept[e.Name], p.taken[foldName(cmp.Or(e.name, e.Name))] = true, true
		}
	}
	return nil
}

func (p *packing) entryName(song *charts.Song, c *charts.Chart) string {
	name, ok := localName(codec.Value(c.Unread, entryKey))
	if !ok || p.source == nil {
		name = SafeName(fmt.Sprintf("%s - %s [%s]", song.Artist, song.Title, c.Name)) + p.target.entries
		if p.source != nil {
			name = path.Join(p.source.dir, name)
		}
	}
	stem := strings.TrimSuffix(name, path.Ext(name))
	for n := 2; p.taken[foldName(name)]; n++ {
		name = fmt.Sprintf("%s (%d)%s", stem, n, p.target.entries)
	}
	p.taken[foldName(name)] = true
	return name
}

// SafeName returns a user's text as the name of a file that every system accepts.
func SafeName(text string) string {
	const longest = 60 // characters, of up to four bytes
	name := []rune(strings.Map(func(r rune) rune {
		if strings.ContainsRune("<>:\"/\\|?*\t", r) {
			return '_'
		}
		return r
	}, codec.OneLine(text)))
	safe := cmp.Or(strings.Trim(string(name[:min(len(name), longest)]), " .-_"), "untitled")
	return deviceName.ReplaceAllString(safe, "${1}_$2")
}

// deviceName matches what Windows takes for a device, whatever extension follows.
var deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³])( *\.|$)`)

func (p *packing) write(w io.Writer) error {
	out, written, room := zip.NewWriter(w), map[string]bool{}, int64(maxUnpacked)
	add := func(name string, content io.Reader) error {
		if written[name] {
			return nil
		}
		written[name] = true
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()}
		if slices.Contains([]string{".mp3", ".ogg", ".jpg", ".png"}, strings.ToLower(path.Ext(name))) {
			header.Method = zip.Store
		}
		part, err := out.CreateHeader(header)
		if err != nil {
			return err
		}
		size, err := io.Copy(part, io.LimitReader(content, room+1))
		if room -= size; room < 0 {
			return fmt.Errorf("it would unpack to more than the limit of %d GiB", maxUnpacked>>30)
		}
		return err
	}
	for _, c := range p.charts {
		if err := add(c.Key, strings.NewReader(c.Value)); err != nil {
			return err
		}
	}
	for _, name := range p.assets {
		stream, found, err := openAsset(p.src.Assets, name)
		if err != nil {
			return err
		}
		if err := errors.Join(add(found, stream), stream.Close()); err != nil {
			return err
		}
	}
	return errors.Join(p.copyKept(out), out.Close())
}

func (p *packing) copyKept(out *zip.Writer) error {
	if p.source == nil {
		return nil
	}
	entries, _, err := p.source.list()
	if err != nil {
		return err
	}
	for _, e := range entries {
		if p.kept[e.Name] {
			if err := out.Copy(e.File); err != nil {
				return err
			}
		}
	}
	return nil
}
