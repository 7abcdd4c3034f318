package store

import (
	"database/sql"
	"errors"
	"fmt"
	"time"

	"woodshed/charts"
	"woodshed/engine/judge"
)

// Chart names a chart to the history. A chart is known by its notes, so its history
// follows it when it is moved or retitled. Notes that are new to the history belong
// to the chart with the same file, title, name and layout, so it outlasts edits too.
type Chart struct {
	Hash                      string // judge.HashChart
	Path, Title, Artist, Name string
	Layout                    charts.Layout
}

// ChartOf names one of the charts of a song, whose file is at path.
func ChartOf(path string, song *charts.Song, c *charts.Chart) Chart {
	return Chart{Hash: judge.HashChart(c), Path: path, Title: song.Title, Artist: song.Artist, Name: c.Name, Layout: c.Layout}
}

// find returns the chart's id, or 0, which no row has, if it has no history.
func (c Chart) find(tx *sql.Tx) (id int64, err error) {
	err = tx.QueryRow(`SELECT coalesce(
		(SELECT chart FROM chart_hashes WHERE hash = ?),
		(SELECT max(id) FROM charts WHERE path = ? AND path != '' AND title = ? AND name = ? AND layout = ?),
		0)`, c.Hash, c.Path, c.Title, c.Name, c.Layout).Scan(&id)
	return id, err
}

// keep returns the chart's id, and records where it is now and what it is called.
func (c Chart) keep(tx *sql.Tx) (int64, error) {
	id, err := c.find(tx)
	if err == nil {
		err = tx.QueryRow(`INSERT INTO charts (id, path, title, artist, name, layout) VALUES (nullif(?, 0), ?, ?, ?, ?, ?)
			ON CONFLICT DO UPDATE SET path = excluded.path, title = excluded.title, artist = excluded.artist, name = excluded.name
			RETURNING id`, id, c.Path, c.Title, c.Artist, c.Name, c.Layout).Scan(&id)
	}
	if err == nil {
		_, err = tx.Exec("INSERT OR IGNORE INTO chart_hashes VALUES (?, ?)", c.Hash, id)
	}
	return id, err
}

// readChart is read for a query about one chart.
func (db *DB) readChart(c Chart, query func(tx *sql.Tx, id int64) error) error {
	return db.read(func(tx *sql.Tx) error {
		id, err := c.find(tx)
		if err != nil {
			return err
		}
		return query(tx, id)
	})
}

// LeftOff is the section and rate at which the player last practised a chart.
type LeftOff struct {
	Section charts.Section
	Rate    charts.Rate
}

// SetLeftOff remembers where the player is in a chart.
func (db *DB) SetLeftOff(c Chart, p LeftOff) error {
	return db.write(func(tx *sql.Tx) error {
		id, err := c.keep(tx)
		if err == nil {
			_, err = tx.Exec("UPDATE charts SET from_beat = ?, to_beat = ?, rate = ? WHERE id = ?", p.Section.From.String(), p.Section.To.String(), p.Rate, id)
		}
		return err
	})
}

// LeftOff returns what SetLeftOff was last given for a chart, if anything.
func (db *DB) LeftOff(c Chart) (p LeftOff, found bool, err error) {
	err = db.readChart(c, func(tx *sql.Tx, id int64) error {
		err := tx.QueryRow("SELECT from_beat, to_beat, rate FROM charts WHERE id = ? AND rate NOT NULL", id).
			Scan(beatColumn{&p.Section.From}, beatColumn{&p.Section.To}, &p.Rate)
		if found = err == nil; errors.Is(err, sql.ErrNoRows) {
			return nil
		}
		return err
	})
	return p, found, err
}

// beatColumn scans a beat from its text.
type beatColumn struct{ to *charts.Beat }

func (c beatColumn) Scan(value any) (err error) {
	*c.to, err = charts.ParseBeat(fmt.Sprint(value))
	return err
}

// timeColumn scans a time from Unix milliseconds. NULL gives the zero time.
type timeColumn struct{ to *time.Time }

func (c timeColumn) Scan(value any) error {
	*c.to = time.Time{}
	if ms, ok := value.(int64); ok {
		*c.to = time.UnixMilli(ms)
	}
	return nil
}
