package replays

import (
	"archive/zip"
	"crypto/md5"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"woodshed/charts"
	"woodshed/charts/formats"
	"woodshed/engine/judge"
)

// ChartIn returns the index of the chart of file that the play was made on, or
// false if the play does not name one of them.
func (p *Play) ChartIn(file *formats.File) (int, bool) {
	isIt := func(c *charts.Chart) bool { return p.ChartHash != "" && judge.HashChart(c) == p.ChartHash }
	if name, found, _ := p.osuMap(file.Path); found {
		isIt = func(c *charts.Chart) bool { return c.Name == name || len(file.Song.Charts) == 1 }
	}
	index := slices.IndexFunc(file.Song.Charts, isIt)
	return max(index, 0), index >= 0
}

// Doubts warns if the play is an .osr, and the file is of osu! but lacks its map.
func (p *Play) Doubts(file *formats.File) []charts.Problem {
	if _, found, looked := p.osuMap(file.Path); looked && !found {
		return []charts.Problem{{File: p.path, Message: fmt.Sprintf("the replay was played on another map, or another version of %s, so its score may mean nothing", filepath.Base(file.Path))}}
	}
	return nil
}

// FindMap returns the path of the map of an .osr, if it is in one of the folders.
func (p *Play) FindMap(folders ...string) (string, bool) {
	for _, folder := range folders {
		entries, _ := os.ReadDir(folder) // one that cannot be read has no map
		for _, entry := range entries {
			if path := filepath.Join(folder, entry.Name()); formats.IsChart(path) {
				if _, found, _ := p.osuMap(path); found {
					return path, true
				}
			}
		}
	}
	return "", false
}

var difficultyName = regexp.MustCompile(`(?m)^Version\s*:(.*)$`)

// osuMap looks in an .osu or .osz for the map of an .osr, and returns the name of its difficulty.
func (p *Play) osuMap(path string) (name string, found, looked bool) {
	look := func(data []byte, err error) {
		if sum := md5.Sum(data); err == nil && hex.EncodeToString(sum[:]) == p.mapMD5 {
			if found = true; difficultyName.Match(data) {
				name = strings.TrimSpace(string(difficultyName.FindSubmatch(data)[1]))
			}
		}
		looked = true
	}
	if p.mapMD5 == "" {
		return "", false, false
	} else if isOsu(path) {
		look(readFile(path))
	} else if archive, err := zip.OpenReader(path); err == nil {
		for _, entry := range archive.File {
			if !found && isOsu(entry.Name) && entry.UncompressedSize64 <= maxSize {
				look(fs.ReadFile(archive, entry.Name))
			}
		}
		_ = archive.Close() // It was only read.
	}
	return name, found, looked
}

func isOsu(name string) bool { return strings.EqualFold(filepath.Ext(name), ".osu") }

// On returns the play as a replay of c, or a charts.Problem if it cannot be one.
// A play from elsewhere covers the whole chart.
func (p *Play) On(c *charts.Chart) (judge.Replay, error) {
	replay, hash := p.Replay, judge.HashChart(c)
	if replay.ChartHash == "" {
		replay.ChartHash, replay.Section = hash, c.Whole()
	} else if replay.ChartHash != hash && !replay.Section.Empty() {
		return replay, charts.Problem{File: p.path, Message: "the replay was played on other notes: open the chart as it was then, or choose its difficulty"}
	}
	for _, e := range replay.Edges {
		if int(e.Lane) >= c.Lanes() {
			message := fmt.Sprintf("the play uses lane %d, but the chart's lanes run from 0 to %d", e.Lane, c.Lanes()-1)
			return replay, charts.Problem{File: p.path, Line: p.laneLines[e.Lane], Message: message}
		}
	}
	return replay, nil
}

// AsJudged returns a copy of c that says of its judgement what the play's mods do,
// for the rules to be started on.
func (p *Play) AsJudged(c *charts.Chart) *charts.Chart {
	judged := *c
	judged.Judge = map[string]float64{}
	maps.Copy(judged.Judge, c.Judge)
	maps.Copy(judged.Judge, p.Judge)
	return &judged
}
