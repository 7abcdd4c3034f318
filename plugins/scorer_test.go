package plugins

import (
	"io"
	"reflect"
	"strings"
	"testing"

	"woodshed/charts"
	"woodshed/engine/judge"
)

// sloppyLap returns a lap of c under wife3.
func sloppyLap(t testing.TB, c *charts.Chart) (played judge.Lap) {
	sim := Simulation{Player: SloppyPlayer(), Rules: find("wife3"), Laps: 1, Out: io.Discard}
	sim.Ended = func(lap judge.Lap, _ judge.Rules, _ judge.Score) { played = lap }
	must(0, sim.Play(t.Context(), Setting{Chart: c}))
	return played
}

func TestEveryShippedRuleSetScoresAutoplayAsPerfect(t *testing.T) {
	t.Parallel()
	c := steadyChart(4)
	for _, p := range OpenCatalog("", nil).List(Rules) {
		s := must(StartRules(t.Context(), p, nil, c))
		replay := judge.Replay{Section: c.Whole(), Rate: 1, Edges: judge.Autoplay(c.Timed(), s.Rules(), 1)}
		if score, err := s.Score(replay.Judge(c, s.Rules())); err != nil || score.Accuracy != 1 {
			t.Errorf("%s: %+v, %v", p.Name, score, err)
		}
		s.Close()
	}
}

func TestASimulatedLapEqualsItsReplay(t *testing.T) {
	t.Parallel()
	c := steadyChart(16)
	lap := sloppyLap(t, c)
	s := must(StartRules(t.Context(), find("wife3"), nil, c))
	defer s.Close()
	if again := lap.Judge(c, s.Rules()); lap.Misses() == 0 || !reflect.DeepEqual(again.Hits, lap.Hits) {
		t.Errorf("the lap has %d misses, and its replay %d", lap.Misses(), again.Misses())
	}
}

func TestWhatIsWrongWithRulesNamesItsLine(t *testing.T) {
	t.Parallel()
	c := steadyChart(1)
	lap := sloppyLap(t, c)
	for want, edit := range map[string][2]string{
		"r.go:35: the rules ran for 2s without returning":  {"hits++", "for hits >= 0 {}"},
		"r.go:32: the score is not a number":               {"hits++", "hits *= 0"},
		"r.go:32: the accuracy is 100,":                    {"score.Points / hits", "100 * score.Points / hits"},
		"r.go:17: the rules judge a missed note as Great":  {"Miss:  miss,", ""},
		"r.go:17: the rules judge a dropped hold as Great": {"Dropped: miss,", ""},
		"r.go:17: the rules have Release windows":          {"Model:   api.HoldTimed,", ""},
		"r.go:17: the rules' Release can never give Great": {"Release: []api.Window{", "Release: []api.Window{api.Within(99, good), "},
		"r.go:17: the rules' Press has a span of 40ns":     {"api.Within(40, great)", "{Early: 40, Late: 40}"},
		"r.go:17: the rules' Miss names judgement 9":       {"Miss:  miss", "Miss:  9"},
	} {
		source := strings.Replace(must(ReadSource("testdata/v1/rules.go")), edit[0], edit[1], 1)
		s, err := StartRules(t.Context(), must(Check(t.Context(), "r.go", source)), nil, c)
		if err == nil {
			_, err = s.Score(judge.Lap{Notes: lap.Notes, Hits: []judge.Hit{{}}})
			s.Close()
		}
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
