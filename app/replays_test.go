package app_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"woodshed/app/internal/cli"
	"woodshed/app/internal/laps"
)

// Each replay holds the counts that the game gave it. A ScoreV1 play of a map with
// few holds must match exactly, and any other in all but 0.3% of its judgements.
func TestRealReplaysScoreAsTheGameScoredThem(t *testing.T) {
	if os.Getenv("WOODSHED_CORPUS") == "" {
		t.Skip("WOODSHED_CORPUS is not set")
	}
	t.Setenv("WOODSHED_HOME", t.TempDir())
	folder := filepath.Join(os.Getenv("WOODSHED_CORPUS"), "replays")
	text, err := os.ReadFile(filepath.Join(folder, "results.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma = '\t'
	rows, err := reader.ReadAll()
	if err != nil || len(rows) < 2 {
		t.Fatal(len(rows), err)
	}
	for _, row := range rows[1:] {
		cell, number := map[string]string{}, map[string]int{}
		for i, name := range rows[0] {
			cell[name] = row[i]
			number[name], _ = strconv.Atoi(row[i])
		}
		allowed := number["judgements"] * 3 / 1000
		if !strings.Contains(cell["mods"], "ScoreV2") && number["map_holds"]*10 < number["map_notes"] {
			allowed = 0
		}
		var out, problems bytes.Buffer
		var lap laps.Report
		args := []string{"score", filepath.Join(folder, cell["map"]), filepath.Join(folder, cell["file"]), "--rules", "osu", "--json"}
		if status := cli.Run(args, &cli.Console{Out: &out, Err: &problems}); status != 0 || problems.Len() > 0 || json.Unmarshal(out.Bytes(), &lap) != nil {
			t.Errorf("%s: exit %d: %s", cell["file"], status, &problems)
			continue
		}
		// A judgement that differs spoils two counts, and is held against us twice.
		var apart, total int
		for name, column := range map[string]string{"MAX": "max", "300": "n300", "200": "n200", "100": "n100", "50": "n50", "Miss": "miss"} {
			apart, total = apart+max(lap.Counts[name]-number[column], number[column]-lap.Counts[name]), total+lap.Counts[name]
		}
		t.Logf("%s: the counts are %d of %d apart; %.0f points for the game's %d; %v", cell["file"], apart, total, lap.Points, number["score"], lap.Counts)
		if apart > allowed || total != number["judgements"] {
			t.Errorf("%s: the counts are %d of %d apart, and may be %d", cell["file"], apart, number["judgements"], allowed)
		}
	}
}
