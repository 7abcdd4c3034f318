package history_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"woodshed/app/internal/paint"
	"woodshed/app/internal/shed/shedtest"
	"woodshed/app/internal/store"
	"woodshed/app/internal/studio"
	"woodshed/app/internal/studio/practice"
	"woodshed/charts"
	"woodshed/engine/judge"
)

func TestTheWorstBarsAreOneClickFromBeingTheSection(t *testing.T) {
	asPlayer(t, func(t *testing.T, p player) {
		p.play(missing(bars(3, 4)))
		if all := p.History.Review().Stats.All; all.Notes != 24 || all.Misses != 8 {
			t.Errorf("the lap is %+v", all)
		}
		if p.click("3-4"); p.Section() != bars(3, 4) {
			t.Errorf("the section is %v", p.Section())
		}
		p.History.PointAtResults(studio.Pointer{Gesture: studio.Pressed, X: 280, Y: 130})
		if p.History.PointAtResults(studio.Pointer{Gesture: studio.Released, X: 70, Y: 300}); p.Section() != bars(2, 6) {
			t.Errorf("a drag across the errors marks %v", p.Section())
		}
	})
}

func TestMissesHeatTheStripTomorrowToo(t *testing.T) {
	asPlayer(t, func(t *testing.T, p player) {
		p.play(missing(bars(5, 5)))
		p.Restart()
		p.Load(p.path)
		var hot []float32
		for _, quad := range shedtest.Look(620, 44, p.DrawStrip).Quads {
			if quad.Shape == paint.Box && quad.Color == paint.Bad {
				hot = append(hot, quad.X, quad.Right())
			}
		}
		if len(hot) != 2 || math.Round(float64(hot[0])) != 410 || math.Round(float64(hot[1])) != 510 {
			t.Errorf("the strip is hot over %v, and the fifth bar of six lies from 410 to 510", hot)
		}
	})
}

func TestAChartReopensAtItsSectionAndRateWhereverItIsMoved(t *testing.T) {
	asPlayer(t, func(t *testing.T, p player) {
		p.SetSection(bars(2, 3))
		p.Type("- - -")
		p.play(steady(0))
		p.Type("-")
		p.Restart()
		moved := filepath.Join(t.TempDir(), "moved.sm")
		p.write(moved, strings.Replace(scales, "=1+1", "Retitled", 1))
		p.Load(moved)
		if p.Section() != bars(2, 3) || p.Rate() != 0.8 || !p.Cursor().IsZero() {
			t.Errorf("it reopens at %v, rate %v, beat %v", p.Section(), p.Rate(), p.Cursor())
		}
		if got := p.passages(); !slices.Equal(got, []string{"Bars 2-3: 1 lap"}) {
			t.Errorf("the history is %q", got)
		}
		if p.Type("enter"); p.Screen() != studio.PractiseScreen || p.Rate() != 0.85 {
			t.Errorf("practising it again gives %v at %v", p.Screen(), p.Rate())
		}

		// A lap that is asked for at once, as the command line does, is not moved.
		p.Restart()
		if err := p.OpenNow(studio.Opening{Source: moved}); err != nil {
			t.Fatal(err)
		}
		p.Practice.Begin()
		if p.Wait(time.Second); p.Marked() || p.Rate() != 1 {
			t.Errorf("the lap was moved to %v at %v", p.Section(), p.Rate())
		}
	})
}

func TestOnlyThePlayersOwnAttemptsAreKept(t *testing.T) {
	asPlayer(t, func(t *testing.T, p player) {
		p.SetSection(bars(1, 2))
		p.play(steady(math.NaN()))
		p.Type("f8")
		p.play(steady(math.NaN()))
		if verdict, got := p.History.Review().Verdict(), p.passages(); got != nil || verdict != "autoplay" {
			t.Errorf("the history is %q, and the verdict %q", got, verdict)
		}
		p.Practice.Autoplay = false
		p.Practice.Begin()
		p.press(3, steady(0))
		p.Restart() // in the middle of the lap
		p.Load(p.path)
		if got := p.passages(); !slices.Equal(got, []string{"Bars 1-2: 1 lap"}) || p.History.Review().Verdict() != "stopped" {
			t.Errorf("the history is %q", got)
		}
	})
}

func TestALapIsRacedAgainstTheBest(t *testing.T) {
	asPlayer(t, func(t *testing.T, p player) {
		p.SetSection(bars(1, 2))
		p.play(steady(45))
		p.play(steady(55))
		if got := p.History.Review().Verdict(); got != "CLEAN  best 78.72%" {
			t.Errorf("a worse lap says %q", got)
		}
		p.Practice.Play(p.Practice.Order())
		p.press(3, steady(0))
		p.Wait(100 * time.Millisecond)
		with := len(shedtest.Look(600, 600, p.DrawField).Quads)
		if lead, ok := p.History.Lead(); !ok || math.Abs(lead-(1-1.57447/2)) > 1e-4 {
			t.Errorf("the lead is %v, %v", lead, ok)
		}
		p.Do("history.ghost")
		if _, ok := p.History.Lead(); ok || len(shedtest.Look(600, 600, p.DrawField).Quads) >= with {
			t.Error("the ghost shows when it is off")
		}
		p.Practice.Stop()
		p.play(steady(0))
		if got := p.History.Review().Verdict(); got != "CLEAN  NEW BEST  +21.28" {
			t.Errorf("a better lap says %q", got)
		}
	})
}

func (p player) watchAt(rate string) (lap *practice.Lap) {
	p.Practice.OnLap(func(ended *practice.Lap) { lap = ended })
	p.Type("ctrl+w")
	p.Fill("Rate", rate)
	p.Type("enter")
	p.Until("the replay", func() bool { return lap != nil })
	return lap
}

func TestYesterdaysLapIsWatchedAtAnyRateAndScoredUnderAnyRules(t *testing.T) {
	asPlayer(t, func(t *testing.T, p player) {
		p.Practice.Mods = judge.Mods{RowRandom: true}
		p.Type("- -")
		p.play(steady(45))
		want := p.History.Review().Score
		p.play(steady(0))
		p.Restart()
		p.Load(p.path)
		p.passages()
		p.click("lap 1")
		if watched := p.watchAt("2"); watched.Rate != 2 || watched.Score.Accuracy != want.Accuracy {
			t.Errorf("watched at %v it scores %+v, and played %+v", watched.Rate, watched.Score, want)
		}

		p.Type("ctrl+shift+w")
		p.Settle()
		list := p.Form().Fields[0]
		osu := slices.IndexFunc(list.Rows, func(row studio.Row) bool { return strings.HasPrefix(row.Text, "osu od=8") })
		if len(list.Rows) != 10 || osu < 0 || list.Rows[osu].Detail != "D   66.66%" {
			t.Fatalf("the scores are %v", list.Rows)
		}
		p.Type(strings.Repeat("down ", osu))
		p.Click("Parameters…")
		p.Fill("Overall difficulty", "5,5")
		p.Click("Score")
		p.Settle()
		p.Click("Show")
		if r := p.History.Review(); r.Score.Accuracy != 1 || r.Rules.Values["od"] != "5.5" {
			t.Errorf("under %v it scores %+v", r.Rules, r.Score)
		}
		if got := p.passages(); !slices.Equal(got, []string{"Whole chart: 2 laps"}) {
			t.Errorf("the history is %q", got)
		}
	})
}

func TestTheWorstBarsAreWatchedAlone(t *testing.T) {
	asPlayer(t, func(t *testing.T, p player) {
		p.play(func(n charts.TimedNote) float64 {
			if bars(4, 4).Contains(n.Beat) {
				return 80
			}
			return 0
		})
		p.Do("history.worst")
		if lap := p.watchAt("0.5"); lap.Section != bars(4, 4) || !slices.Equal(lap.Score.Counts[:6], []int{0, 0, 4, 0, 0, 0}) {
			t.Errorf("%v scores %+v", lap.Section, lap.Score)
		}
	})
}

func TestAnEditKeepsTheHistoryButNotTheReplays(t *testing.T) {
	asPlayer(t, func(t *testing.T, p player) {
		p.play(steady(0))
		p.Type("f2 2 f2 ctrl+w enter")
		if p.Settle(); !strings.Contains(p.Notice().Text, "has been edited") {
			t.Errorf("the notice is %q", p.Notice().Text)
		}
		p.play(steady(0))
		got := p.passages()
		if p.click("lap 1"); !slices.Equal(got, []string{"Whole chart: 2 laps"}) || p.History.Review() != nil {
			t.Errorf("the history is %q, and the old lap's review %v", got, p.History.Review())
		}
	})
}

func TestAGeneratedLapIsKeptApartAndCanBeWatched(t *testing.T) {
	asPlayer(t, func(t *testing.T, p player) {
		made := *p.Song().Frozen()
		made.Timing = charts.SteadyTiming(150, 0)
		p.Practice.Play(practice.Order{Chart: &made, Section: bars(1, 2), Rate: 1, Drill: "stream", Mods: judge.Mods{Mirror: true}})
		p.press(math.MaxInt, steady(0))
		p.Settle()
		p.Restart()
		p.Load("demo:first-light")
		if got := p.passages(); !slices.Equal(got, []string{"stream 4K: 1 lap"}) || p.History.Review().Stats.BPM != 150 {
			t.Fatalf("the history is %q", got)
		}
		if p.look(); p.watchAt("1").Score.Accuracy != 1 {
			t.Error("the replay is not perfect")
		}
	})
}

func TestAReplayIsSavedAndImportedOnceAndTheHistoryExported(t *testing.T) {
	asPlayer(t, func(t *testing.T, p player) {
		replay, table := filepath.Join(t.TempDir(), "lap.wsreplay"), filepath.Join(t.TempDir(), "laps.csv")
		p.play(missing(bars(2, 2)))
		want := p.History.Review().Score.Accuracy
		p.pick("history.save", replay)
		p.pick("history.import", replay)
		p.Drop(replay)
		if p.Settle(); p.History.Review().Score.Accuracy != want || !strings.Contains(p.Notice().Text, "already") {
			t.Errorf("it scores %+v, and the notice is %q", p.History.Review().Score, p.Notice().Text)
		}
		p.pick("history.export", table)
		if text, err := os.ReadFile(table); err != nil || strings.Count(string(text), ",'=1+1,") != 2 {
			t.Errorf("the export is %s, %v", text, err)
		}
		p.Load("demo:first-light")
		p.Drop(replay)
		if p.Settle(); p.Form() == nil || !strings.Contains(p.Form().Fields[0].Value, "another chart") {
			t.Errorf("on another chart the form is %+v", p.Form())
		}
	})
}

func TestAnOsuReplayOpensItsMapAndBringsItsMods(t *testing.T) {
	corpus := os.Getenv("WOODSHED_CORPUS")
	if corpus == "" {
		t.Skip("WOODSHED_CORPUS is not set")
	}
	asPlayer(t, func(t *testing.T, p player) {
		p.Drop(filepath.Join(corpus, "replays", "hachi-donut-hole-rav-01.osr"))
		p.Settle()
		r := p.History.Review()
		if r == nil || r.Replay.Rate != 1.5 || r.At.Year() != 2024 || !slices.Equal(r.Score.Counts, []int{1315, 772, 40, 3, 1, 5}) {
			t.Fatalf("the form is %+v and the review %v", p.Form(), r != nil)
		}
		if got := p.passages(); !slices.Equal(got, []string{"Whole chart: 1 lap"}) {
			t.Errorf("the history is %q", got)
		}
	})
}

func TestPracticeGoesOnWithoutAHistory(t *testing.T) {
	asPlayer(t, func(t *testing.T, p player) {
		p.Home = t.TempDir()
		if err := os.Mkdir(filepath.Join(p.Home, "history.db"), 0o700); err != nil {
			t.Fatal(err)
		}
		p.Restart()
		p.Load(p.path)
		if !strings.Contains(p.Notice().Text, "the history cannot be used") {
			t.Errorf("the notice is %q", p.Notice().Text)
		}
		p.Change(func(s *store.Settings) { s.Practice.CountIn = 1 })
		if p.play(steady(0)); p.History.Review().Score.Accuracy != 1 || p.Form() != nil {
			t.Errorf("the score is %+v, and the form %+v", p.History.Review().Score, p.Form())
		}
	})
}

func TestADrillsLapsAreKeptAndItsWeakSpotsComeFromThem(t *testing.T) {
	asPlayer(t, func(t *testing.T, p player) {
		p.play(missing(bars(5, 5)))
		p.Scripts.UseDrill("weak-spots", map[string]string{"runup": "0"})
		p.Practice.Begin()
		p.press(math.MaxInt, steady(0))
		p.Until("the drill's lap", func() bool { return p.History.Review().Drill != "" })
		p.Scripts.UseDrill("patterns", map[string]string{"pattern": "trills", "bars": "1", "bpm": "100"})
		p.Practice.Begin()
		p.press(math.MaxInt, steady(0))
		p.Until("the generated lap", func() bool { return p.History.Review().Replay.Section.Empty() })
		if got := p.passages(); !slices.Equal(got, []string{"Bar 5: 1 lap", "Whole chart: 1 lap", "patterns trills 4K: 1 lap"}) || p.History.Review().Stats.BPM != 100 {
			t.Errorf("the history is %q, the last at %v BPM", got, p.History.Review().Stats.BPM)
		}
	})
}
