package history

import (
	"context"

	"woodshed/app/internal/laps"
	"woodshed/app/internal/store"
	"woodshed/charts"
	"woodshed/engine/judge"
	"woodshed/plugins"
)

// scoring is a rules script that has been started for a recording, and the lap that it judges.
type scoring struct {
	*plugins.Scorer
	lap judge.Lap
}

// startScoring judges a recording on c under its rules. The caller closes the result.
func startScoring(ctx context.Context, catalog *plugins.Catalog, r store.Recording, c *charts.Chart) (scoring, error) {
	plugin, err := catalog.Find(r.Rules.Name, plugins.Rules)
	if err != nil {
		return scoring{}, err
	}
	values := map[string]string{}
	for _, param := range plugin.Params {
		// The script may have changed since, and then no longer takes what it was given.
		if value, given := r.Rules.Values[param.Name]; given {
			if _, err := param.Parse(value); err == nil {
				values[param.Name] = value
			}
		}
	}
	scorer, err := plugins.StartRules(ctx, plugin, values, c)
	if err != nil {
		return scoring{}, err
	}
	return scoring{scorer, r.Replay.Judge(c, scorer.Rules())}, nil
}

// judgeAgain works out the score and statistics of played, on c. It is for a background job.
func judgeAgain(ctx context.Context, catalog *plugins.Catalog, played store.Played, c *charts.Chart) (*Review, error) {
	s, err := startScoring(ctx, catalog, played.Recording, c)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	if played.Score, err = s.Score(s.lap); err != nil {
		return nil, err
	}
	played.Rules.Values, played.Stats = s.Values(), laps.Analyse(s.lap, s.Rules(), c)
	return newReview(played, s.lap, c, s.Rules()), nil
}

// chartOfGenerated returns an empty chart whose beats are those of a recording's own notes.
func chartOfGenerated(r store.Recording) *charts.Chart {
	c := &charts.Chart{Layout: r.Layout}
	if bpm := laps.GeneratedBPM(r.Replay.Generated); bpm > 0 {
		first := r.Replay.Generated[0]
		c.Timing = charts.SteadyTiming(bpm, first.Time-charts.Seconds(first.Beat.Float()*60/bpm))
	}
	return c
}
