package history

import (
	"cmp"
	"context"
	"slices"

	"woodshed/app/internal/laps"
	"woodshed/app/internal/store"
	"woodshed/app/internal/studio"
	"woodshed/charts"
	"woodshed/engine/judge"
	"woodshed/plugins"
)

// Review is the lap that the results show.
type Review struct {
	store.Played
	standing
	lap       judge.Lap
	chart     *charts.Chart // on which it is judged
	generated bool          // that chart is a drill's, and not the song's
	table     judge.Rules
	title     string // what was played
	remark    string // why it is not an ordinary lap, if it is not
	worst     []weakSpot
}

// standing is where a lap stands in the history.
type standing struct {
	id      int64
	best    store.Lap // before this one
	hasBest bool
	recent  []store.Lap // the latest first
}

// weakSpot is a run of a lap's worst bars.
type weakSpot struct {
	charts.Section
	first, last int // the numbers of its bars
	weakness    float64
}

func newReview(played store.Played, lap judge.Lap, c *charts.Chart, table judge.Rules) *Review {
	r := &Review{Played: played, lap: lap, chart: c, table: table, title: played.Drill, worst: weakSpots(played.Stats)}
	if section := played.Replay.Section; !section.Empty() {
		r.title = studio.Bars(c, c.Timing.Compile(), section)
	}
	if played.Replay.Stopped {
		r.remark = "stopped"
	}
	return r
}

// weakSpots joins those of the worst bars that follow one another, and returns the worst first.
func weakSpots(stats laps.Stats) (spots []weakSpot) {
	bars := stats.WorstBars(min(6, (len(stats.Bars)+1)/2))
	if len(bars) > 0 {
		// Beside a bar that fell apart, one that is merely a little loose is no weak spot.
		least := bars[0].Weakness() / 4
		bars = slices.DeleteFunc(bars, func(b laps.BarSpread) bool { return b.Misses == 0 && b.Weakness() < least })
	}
	slices.SortFunc(bars, func(a, b laps.BarSpread) int { return cmp.Compare(a.Number, b.Number) })
	for _, bar := range bars {
		if n := len(spots) - 1; n >= 0 && spots[n].last+1 == bar.Number {
			spots[n].To, spots[n].last, spots[n].weakness = bar.To, bar.Number, max(spots[n].weakness, bar.Weakness())
		} else {
			spots = append(spots, weakSpot{bar.Section, bar.Number, bar.Number, bar.Weakness()})
		}
	}
	slices.SortStableFunc(spots, func(a, b weakSpot) int { return cmp.Compare(b.weakness, a.weakness) })
	return spots
}

// Review returns the lap that the results show, or nil.
func (h *History) Review() *Review { return h.review }

func (h *History) show(r *Review) {
	h.reviewing.Cancel()
	h.review, h.absence, h.results = r, "", results{tab: h.results.tab}
}

// mark makes a section the next to be practised.
func (h *History) mark(section charts.Section) {
	s := h.studio
	s.Show(studio.PractiseScreen)
	s.SetSection(section)
	if s.Seek(section.From); !h.practice.Playing() {
		h.practice.Stop()
	}
}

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
