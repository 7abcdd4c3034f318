package scripts

import (
	"errors"
	"fmt"
	"slices"

	"woodshed/app/internal/store"
	"woodshed/app/internal/studio"
	"woodshed/charts"
	"woodshed/plugins/api"
)

// readHistory returns the stored history of a chart. It is for a job's goroutine.
func readHistory(s *studio.Studio, chart store.Chart, line *charts.Timeline) (history api.History, err error) {
	const passages, lapsEach = 20, 50
	db, err := s.DB()
	if err != nil {
		return history, fmt.Errorf("the drill starts without your history: %w", err)
	}
	span := func(s charts.Section) api.Section { return api.Section{From: s.From.Float(), To: s.To.Float()} }
	bars, err := db.Bars(chart)
	for _, b := range bars {
		history.Bars = append(history.Bars, api.BarRecord{Bar: api.Bar{Number: b.Number, Section: span(line.Bar(b.Number).Section)}, Notes: b.Notes, Misses: b.Misses})
	}
	records, recordsErr := db.Records(chart)
	var past []store.Lap
	for _, record := range records[:min(len(records), passages)] {
		laps, lapsErr := db.Laps(chart, record.Passage, lapsEach)
		past, err = append(past, laps...), errors.Join(err, lapsErr)
	}
	slices.SortStableFunc(past, func(a, b store.Lap) int { return a.At.Compare(b.At) })
	for _, lap := range past {
		if lap.Finished && lap.Generator == "" {
			history.Laps = append(history.Laps, api.PastLap{Section: span(lap.Section), Rate: float64(lap.Rate), Accuracy: lap.Accuracy, Misses: lap.Misses})
		}
	}
	return history, errors.Join(err, recordsErr)
}
