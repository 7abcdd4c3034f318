package words_test

import (
	"testing"

	"woodshed/app/internal/words"
	"woodshed/charts"
)

func TestWords(t *testing.T) {
	timeline := charts.SteadyTiming(120, 0).Compile()
	chart := &charts.Chart{Notes: []charts.Note{{Beat: charts.Beats(63)}}, Timing: charts.SteadyTiming(120, 0)}
	for _, c := range []struct{ rule, got, want string }{
		{"a capital may be more than a byte", words.Capital("écart"), "Écart"},
		{"text with no capitals stays as it is", words.Capital("縦連"), "縦連"},
		{"no text has no capital", words.Capital(""), ""},
		{"text is cut between letters", words.Shorten("縦連と階段", 3), "縦連…"},
		{"text that fits is whole", words.Shorten("abc", 3), "abc"},
		{"a decimal point ends no sentence", words.FirstSentence("Plays at 0.5. Then more."), "Plays at 0.5"},
		{"one takes the singular", words.Count(1, "lap"), "1 lap"},
		{"none takes the plural", words.Count(0, "lap"), "0 laps"},
		{"only a perfect lap shows 100", words.Percent(0.99999), "99.99%"},
		{"what rounds to 0 has no minus", words.Rounded(-0.0001, 1), "0"},
		{"what rounds to 0 has no sign", words.Signed(-0.04, 1), "0.0"},
		{"a rate shows a third decimal only if it has one", words.Rate(0.7) + " " + words.Rate(0.725), "0.70 0.725"},
		{"beats count from 1 in a bar", words.Place(timeline, charts.NewBeat(13, 2)), "bar 2 beat 3.5"},
		{"a section does not touch the bar at its end", words.Bars(chart, timeline, charts.Section{From: charts.Beats(4), To: charts.Beats(12)}), "Bars 2-3"},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %q, want %q", c.rule, c.got, c.want)
		}
	}
}

func TestOnlyAPerfectLapShows100(t *testing.T) {
	for accuracy, want := range map[float64]string{1: "100.00%", 0.99999: "99.99%", 0.57: "57.00%", -2.75: "-275.00%"} {
		if got := words.Percent(accuracy); got != want {
			t.Errorf("%v shows as %s, want %s", accuracy, got, want)
		}
	}
}
