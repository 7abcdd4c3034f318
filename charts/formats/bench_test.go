package formats_test

import (
	"fmt"
	"math"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"
)

// stream returns a file with a count of notes that divides by 4, in chords of four.
func stream(extension string, notes int) string {
	each := func(spell func(row, lane int) string, between string) string {
		parts := make([]string, notes)
		for i := range parts {
			parts[i] = spell(i/4, i%4)
		}
		return strings.Join(parts, between)
	}
	rows := strings.Repeat(strings.Repeat("1111\n", 4)+",", notes/16) + strings.Repeat("1111\n", notes%16/4)
	switch extension {
	case ".sm":
		return sm("#BPMS:0=480;", rows)
	case ".ssc":
		return ssc("#BPMS:0=480;", "", rows)
	case ".osu":
		return osu("0,500", each(func(row, lane int) string { return fmt.Sprintf("%d,192,%d,1,0,0:0:0:0:", 64+128*lane, 125*row) }, "\n"))
	case ".qua":
		return qua(each(func(row, lane int) string { return fmt.Sprintf("- StartTime: %d\n  Lane: %d", 125*row, lane+1) }, "\n"))
	case ".bmson":
		return `{"info":{"init_bpm":120},"sound_channels":[{"notes":[` + each(func(row, lane int) string { return fmt.Sprintf(`{"x":%d,"y":%d}`, lane+1, 60*row) }, ",") + "]}]}"
	case ".woodshed":
		return `{"version":1,"charts":[{"layout":"4k","notes":[` + each(func(row, lane int) string { return fmt.Sprintf(`{"beat":"%d/4","lane":%d}`, row, lane) }, ",") + "]}]}"
	}
	var commands []string
	for row := 0; row < notes/4; row += 64 {
		for lane := range 4 {
			commands = append(commands, fmt.Sprintf("%03d1%d:%s", row/64, lane+1, strings.Repeat("01", min(64, notes/4-row))))
		}
	}
	return bms(strings.Join(commands, "|"))
}

// quickest returns the least time that a file takes to open, and the bytes that that allocates.
func quickest(b *testing.B, path string, runs int) (least time.Duration, allocated uint64) {
	var before, after runtime.MemStats
	least = math.MaxInt64
	for range runs {
		runtime.GC()
		runtime.ReadMemStats(&before)
		start := time.Now()
		open(b, path)
		least = min(least, time.Since(start))
		runtime.ReadMemStats(&after)
	}
	return least, after.TotalAlloc - before.TotalAlloc
}

// peerRuns is how often each side reads a file. The quickest counts, so that both are warm.
const peerRuns = 40

// benchmarkBeside compares with a package from npm, which node must be able to find. read is JavaScript that takes bytes.
func benchmarkBeside(b *testing.B, pattern, peer, read string) {
	path := corpus(b, pattern)[0]
	script := fmt.Sprintf(`const peer = require(%q); let least = Infinity;
		for (let i = 0; i < %d; i++) {
			const start = performance.now(), bytes = require("fs").readFileSync(process.argv[1]);
			%s;
			least = Math.min(least, performance.now() - start);
		}
		console.log(least)`, peer, peerRuns, read)
	for b.Loop() {
		out, err := exec.Command("node", "-e", script, path).Output()
		theirs, _ := strconv.ParseFloat(strings.TrimSpace(string(out)), 64)
		if err != nil {
			b.Skipf("node cannot load %s: install it with npm, and name its node_modules in NODE_PATH (%v)", peer, err)
		}
		ours, _ := quickest(b, path, peerRuns)
		b.ReportMetric(ours.Seconds()*1000, "ms")
		b.ReportMetric(theirs, "peer-ms")
		b.ReportMetric(theirs/(ours.Seconds()*1000), "x-peer-speed")
	}
	b.ReportMetric(0, "ns/op")
}

func BenchmarkReadOsuBesideRosu(b *testing.B) {
	benchmarkBeside(b, "osu/camellia-*.osu", "rosu-pp-js", "new peer.Beatmap(bytes).free()")
}

func BenchmarkReadBMSBesideBmsJS(b *testing.B) {
	benchmarkBeside(b, "bms/nhelv.bme", "bms", `const chart = peer.Compiler.compile(peer.Reader.read(bytes)).chart;
		peer.Timing.fromBMSChart(chart), peer.Notes.fromBMSChart(chart)`)
}

func BenchmarkReadATwoHourSSC(b *testing.B) {
	path := corpus(b, "ssc/camellia-mix.ssc")[0]
	for b.Loop() {
		open(b, path)
	}
}

func BenchmarkTenTimesTheNotes(b *testing.B) {
	for _, extension := range append(fixtures, ".woodshed") {
		b.Run(extension[1:], func(b *testing.B) {
			small, large := put(b, b.TempDir(), "a"+extension, stream(extension, 20_000)), put(b, b.TempDir(), "a"+extension, stream(extension, 200_000))
			for b.Loop() {
				smallTime, smallBytes := quickest(b, small, 7)
				largeTime, largeBytes := quickest(b, large, 7)
				b.ReportMetric(largeTime.Seconds()/smallTime.Seconds(), "x-time")
				b.ReportMetric(float64(largeBytes)/float64(smallBytes), "x-memory")
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}
