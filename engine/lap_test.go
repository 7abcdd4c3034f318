package engine

import (
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"woodshed/charts"
	"woodshed/engine/input"
	"woodshed/engine/judge"
)

var miss = math.NaN()

func TestErrorsAreRealTimeAtEveryRate(t *testing.T) {
	for _, rate := range []charts.Rate{0.25, 0.7, 1, 3} {
		withRig(t, false, func(r *rig) {
			plan := stairs()
			plan.Rate = rate
			run := r.Start(plan)
			if got, want := r.now(), -rate.Song(3*time.Second); got != want {
				t.Errorf("the lead-in starts at %v, want %v", got, want)
			}
			r.tap("d", -20*float64(rate))
			r.tap("f", 500)
			r.tap("k", 1500+35*float64(rate))
			lap := r.result(run)
			slices.SortFunc(lap.Hits, func(a, b judge.Hit) int { return a.Note - b.Note })
			r.wantErrors(lap, -20, 0, miss, 35)
			if r.wait(0); !lap.Finished || lap.Disturbed || r.Status().State != Idle || lap.ChartHash != judge.HashChart(plan.Chart) {
				t.Errorf("the lap ends as %+v", lap)
			}
		})
	}
}

func TestOffsetIsTakenFromEveryKey(t *testing.T) {
	withRig(t, false, func(r *rig) {
		r.SetMix(Mix{Offset: 40 * ms})
		run := r.Start(planOf(note(0, 0)))
		r.wait(3*time.Second + 45*ms)
		r.key("d", true)
		r.wantErrors(r.result(run), 5)
	})
}

// post is a source whose edges can arrive after their stamps.
type post chan input.Edge

func (p post) Edges() <-chan input.Edge { return p }
func (post) Name() string               { return "post" }
func (p post) Close()                   { close(p) }

func TestAKeyThatArrivesLateCountsByItsStamp(t *testing.T) {
	withRig(t, false, func(r *rig) {
		keys := make(post, 1)
		r.Listen(keys)
		run := r.Start(planOf(note(0, 0), note(1, 1)))
		r.until(200)
		keys <- input.Edge{At: input.Now().Add(-25 * ms), Key: "d"}
		r.until(600)
		r.Rewind(0) // any command makes the worker take a turn
		r.wait(0)
		keys <- input.Edge{At: input.Now().Add(-100 * ms), Key: "f"}
		r.wantErrors(r.result(run), 175, 70)
	})
}

func TestEventsAreLoggedWhenTheyFallDue(t *testing.T) {
	withRig(t, false, func(r *rig) {
		plan := planOf(note(1, 0), note(5, 1))
		plan.Section.To = charts.Beats(8)
		run := r.Start(plan)
		type arrival struct {
			kind judge.EventKind
			at   time.Duration
		}
		var got []arrival
		zero := input.Now().Add(leadIn)
		for cursor := run.Log().Cursor(); cursor.Wait(r.Context()); {
			e, _ := cursor.Next()
			got = append(got, arrival{e.Kind, input.Now().Sub(zero).Round(ms)})
		}
		want := []arrival{
			{judge.Start, -leadIn}, {judge.Bar, 0}, {judge.NoteDue, 500 * ms}, {judge.Judgement, 680*ms + grace},
			{judge.Bar, 2000 * ms}, {judge.NoteDue, 2500 * ms}, {judge.Judgement, 2680*ms + grace}, {judge.End, 4000*ms + tail},
		}
		if !slices.Equal(got, want) {
			t.Errorf("events came as %v, want %v", got, want)
		}
	})
}

func TestALaneIsDownUntilItsLastKeyLifts(t *testing.T) {
	withRig(t, false, func(r *rig) {
		run := r.Start(planOf(hold(0, 3, 0)))
		r.until(0)
		r.key("d", true)
		r.until(200)
		r.key("s", true)
		r.key("d", false)
		if !r.Status().Held[0] {
			t.Error("the lane is not shown as held")
		}
		if lap := r.result(run); lap.Misses() != 0 {
			t.Errorf("the hold was dropped: %+v", lap.Hits)
		}
	})
}

func TestAutoplayIsPerfectAndIgnoresKeys(t *testing.T) {
	withRig(t, false, func(r *rig) {
		plan := planOf(note(0, 0), hold(1, 5, 1), note(2, 3))
		plan.Autoplay, plan.Rate = true, 0.7
		run := r.Start(plan)
		r.tap("k", 900)
		r.keys.Focus(false)
		if r.until(1200); !r.Status().Held[1] {
			t.Error("the hold's lane is not shown as held")
		}
		lap := r.result(run)
		if r.wantErrors(lap, 0, 0, 0); lap.Misses() != 0 || len(lap.Hits) != 4 {
			t.Errorf("hits are %+v", lap.Hits)
		}
	})
}

func TestOneHandLeavesTheOtherToAutoplay(t *testing.T) {
	withRig(t, false, func(r *rig) {
		plan := stairs()
		plan.Mods.OneHand = judge.LeftHand
		run := r.Start(plan)
		r.tap("d", 10)
		r.tap("j", 950)
		r.wantErrors(r.result(run), 10, miss, 0, 0)
	})
}

func TestAReplayIsWatchedWithItsOwnJudgementsAtAnyRate(t *testing.T) {
	withRig(t, false, func(r *rig) {
		plan := stairs()
		run := r.Start(plan)
		r.tap("d", 30)
		r.tap("j", 900)
		played := r.result(run)
		plan.Watch, plan.WatchRate, plan.Rate = played.Edges, played.Rate, 0.5
		began := input.Now()
		if watched := r.result(r.Start(plan)); !slices.Equal(watched.Hits, played.Hits) {
			t.Errorf("watched %+v, played %+v", watched.Hits, played.Hits)
		}
		if took := input.Now().Sub(began).Round(ms); took != leadIn+4*time.Second+tail {
			t.Errorf("watching took %v", took)
		}
	})
}

func TestAGrowingLapWaitsForNotesUntilItIsSealed(t *testing.T) {
	withRig(t, false, func(r *rig) {
		at := func(millis float64) charts.TimedNote {
			return charts.TimedNote{Time: charts.Millis(millis), End: charts.Millis(millis)}
		}
		plan := planOf(note(0, 3))
		plan.Section, plan.Generated, plan.Growing = charts.Section{}, []charts.TimedNote{at(2500)}, true
		run := r.Start(plan)
		r.tap("d", 2500)
		r.until(9000)
		run.Add([]charts.TimedNote{at(8000), at(10000)})
		run.Seal()
		r.tap("d", 10010)
		r.wantErrors(r.result(run), 0, 10)
		if from, to := run.Span(); from != 2*charts.Second || to != 12*charts.Second {
			t.Errorf("the span is %v to %v", from, to)
		}
	})
}

func TestStartingALapEndsTheLast(t *testing.T) {
	withRig(t, false, func(r *rig) {
		first := r.Start(stairs())
		r.until(0)
		r.key("d", true)
		r.until(800)
		second := r.Start(stairs())
		lap := r.result(first)
		if r.wantErrors(lap, 0, miss); lap.Finished || !lap.Stopped {
			t.Errorf("the first lap ends as %+v", lap)
		}
		first.Stop()
		if r.wait(0); r.Status().Run != second || r.Status().Held[0] {
			t.Errorf("the status is %+v", r.Status())
		}
	})
}

func TestResumingRewindsABarAndKeepsJudgements(t *testing.T) {
	withRig(t, false, func(r *rig) {
		run := r.Start(planOf(note(0, 0), hold(1, 2, 1), note(2, 2), note(3, 3)))
		r.tap("d", 15)
		r.until(500)
		r.key("f", true)
		r.until(900)
		r.Pause()
		r.wait(time.Minute)
		r.key("f", false)
		if r.Resume(); r.now() != charts.Millis(-1100) {
			t.Errorf("resumed at %v", r.now())
		}
		r.tap("d", 0)
		r.tap("j", 200)
		r.until(500)
		r.key("f", true)
		r.tap("j", 1005)
		r.tap("k", 1500)
		lap := r.result(run)
		if r.wantErrors(lap, 15, 0, 5, 0); lap.Misses() != 0 || !lap.Disturbed || !lap.Finished {
			t.Errorf("the lap ends as %+v", lap)
		}
	})
}

func TestLosingFocusPausesAndAHoldCanBeTakenUpAgain(t *testing.T) {
	withRig(t, false, func(r *rig) {
		run := r.Start(planOf(hold(0, 3, 1)))
		r.until(0)
		r.key("f", true)
		r.until(600)
		r.keys.Focus(false)
		if r.wait(time.Second); r.Status().State != Paused || r.Status().Held[1] {
			t.Fatalf("the status is %+v", r.Status())
		}
		r.keys.Focus(true)
		r.Resume()
		r.until(0)
		r.key("f", true)
		if lap := r.result(run); lap.Misses() != 0 {
			t.Errorf("hits are %+v", lap.Hits)
		}
	})
}

func TestAPressAtALoopsEdgeGoesToTheNearerNote(t *testing.T) {
	withRig(t, false, func(r *rig) {
		plan := planOf(note(0, 0), charts.Note{Beat: charts.NewBeat(31, 8), Lane: 1})
		first, second := r.Start(plan), r.Then(plan)
		r.tap("d", 0)
		r.tap("d", 1980)
		if s := r.Status(); s.Run != first || s.Next != second || s.NextTimeAt(input.Now()) != charts.Millis(-20) {
			t.Errorf("before the edge, the status is %+v", s)
		}
		r.wait(30 * ms)
		r.tap("f", 20)
		r.tap("f", 1937.5)
		r.wantErrors(r.result(first), 0, 82.5)
		r.wantErrors(r.result(second), -20, 0)
	})
}

func TestAHoldAcrossALoopsEdgeIsFinishedForThePlayer(t *testing.T) {
	withRig(t, false, func(r *rig) {
		plan := planOf(note(0, 0), hold(3, 8, 0))
		first, second := r.Start(plan), r.Then(plan)
		r.tap("d", 0)
		r.until(1500)
		r.key("d", true)
		r.until(1900)
		r.key("d", false)
		r.wait(100 * ms)
		r.tap("d", 4)
		if lap := r.result(first); lap.Misses() != 0 || len(lap.Hits) != 3 || r.now() > charts.Second {
			t.Errorf("at %v, the first lap's hits are %+v", r.now(), lap.Hits)
		}
		r.wantErrors(r.result(second), 4, miss)
	})
}

func TestALapThatComesTooLateToFollowGetsALeadIn(t *testing.T) {
	withRig(t, false, func(r *rig) {
		first := r.Start(stairs())
		r.until(2100)
		if r.Then(stairs()); r.now() != -3*charts.Second || !r.result(first).Finished {
			t.Errorf("the second lap is at %v", r.now())
		}
	})
}

func TestKeysOutsideALapAreTapsAndTheOldestAreDropped(t *testing.T) {
	withRig(t, false, func(r *rig) {
		r.Play(Playback{From: charts.Second, Rate: 0.5})
		r.tap("q", 1100)
		for range tapBuffer/2 - 1 {
			r.tap("w", 1200)
		}
		r.key("e", true)
		want := Tap{Key: "q", At: input.Now().Add(-200 * ms), Time: charts.Millis(1100)}
		if got := <-r.Taps(); got != want {
			t.Errorf("the oldest tap is %+v, want %+v", got, want)
		}
	})
}

func TestRunsAreOverOnceTheEngineIsClosed(t *testing.T) {
	withRig(t, true, func(r *rig) {
		runs := []*Run{r.Start(stairs()), r.Then(stairs())}
		r.Close()
		for _, run := range append(runs, r.Start(stairs())) {
			if r.result(run).Finished {
				t.Error("a lap that was not played is finished")
			}
		}
	})
}

func TestEveryLapEqualsItsReplayWhateverIsDone(t *testing.T) {
	keys := []input.Key{"d", "f", "j", "k", "s"}
	rapid.Check(t, func(rt *rapid.T) {
		var notes []charts.Note
		for lane := range charts.Lane(4) {
			for beat := 0; beat < 4; beat++ {
				n := charts.Note{Beat: charts.Beats(beat), Lane: lane, Kind: rapid.SampledFrom(charts.Kinds()).Draw(rt, "kind")}
				if n.Kind.Long() {
					length := rapid.IntRange(1, 3).Draw(rt, "length")
					n.Length, beat = charts.Beats(length), beat+length
				}
				notes = append(notes, n)
			}
		}
		charts.SortNotes(notes)
		plan := planOf(notes...)
		plan.Rate, plan.CountIn = rapid.SampledFrom([]charts.Rate{0.7, 1, 3}).Draw(rt, "rate"), 1
		plan.Mods.OneHand = rapid.SampledFrom([]judge.OneHand{judge.BothHands, judge.RightHand}).Draw(rt, "hand")
		steps := rapid.SliceOfN(rapid.IntRange(0, 1<<20), 60, 200).Draw(rt, "steps")
		withRig(t, false, func(r *rig) {
			runs := []*Run{r.Start(plan)}
			for i, step := range steps {
				r.wait(time.Duration(step%211) * ms)
				switch choice := (step + 7*i) % 47; choice {
				case 0:
					r.Pause()
				case 1, 2, 3, 4:
					r.Resume()
				case 5:
					r.Rewind(charts.Millis(float64(step % 700)))
				case 6, 7, 8:
					runs = append(runs, r.Then(plan))
				case 9:
					r.SetMix(Mix{Offset: time.Duration(step%50) * ms})
				default:
					r.key(keys[choice%len(keys)], choice%2 == 0)
				}
			}
			r.Stop()
			for _, run := range runs {
				r.result(run)
			}
		})
	})
}
