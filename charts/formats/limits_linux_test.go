package formats_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"woodshed/charts"
	"woodshed/charts/formats"
)

// memoryCap is what a process may take to open any one file.
const memoryCap = 1 << 30

// TestMain opens the file that WOODSHED_OPEN_CAPPED names, in place of running the tests.
func TestMain(m *testing.M) {
	path := os.Getenv("WOODSHED_OPEN_CAPPED")
	if path == "" {
		os.Exit(m.Run())
	}
	if err := syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: memoryCap, Max: memoryCap}); err != nil {
		panic(err)
	}
	file, err := formats.Open(path, formats.Options{})
	if err == nil {
		_, err = formats.Prepare(file, path, formats.AllCharts) // which reads it back
	}
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Printf("opened and saved %d notes, with warnings %v\n", len(file.Song.Charts[0].Notes), file.Warnings)
}

// claiming returns a package whose one entry says that it unpacks to the given size.
func claiming(t *testing.T, name string, size uint64) string {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	if _, err := w.CreateRaw(&zip.FileHeader{Name: name, Method: zip.Deflate, UncompressedSize64: size}); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestLimitsHoldUnderACapOnMemory(t *testing.T) {
	// fill repeats a part up to the limit of a file's size.
	fill := func(before, part, after string) func() string {
		return func() string { return before + strings.Repeat(part, (charts.MaxFileSize-200)/len(part)) + after }
	}
	text := func(s string) func() string { return func() string { return s } }
	deep := strings.Repeat("[", 101) + strings.Repeat("]", 101)
	type limit struct {
		extension string
		content   func() string
		says      string
	}
	limits := []limit{
		{".sm", fill("#TITLE:"+strings.Repeat(" ", 300), " ", ""), "limit of 64 MiB"},
		{".sm", fill("#NOTES:dance-single:::::\n", "1111\n", ";"), "limit of 250,000 notes"},
		{".sm", fill("#TITLE:;", "#A:;", ""), "limit of 100,000 tags"},
		{".sm", fill("#BPMS:", "1=1,", ";"), "limit of 1,000,000"},
		{".sm", text(strings.Repeat("#NOTES:dance-single:::::;", 1001)), "limit of 1,000 charts"},
		{".osu", fill(osu("0,500", ""), "0,0,1,1\n", ""), "limit of 250,000 notes"},
		{".qua", fill(qua(""), "- Lane: 1\n", ""), "limit of 250,000 notes"},
		{".qua", fill("{", "a: 1, ", "}"), "limit of 8 MiB"},
		{".bms", fill(bms("00011:"), "01", ""), "limit of 250,000 notes"},
		{".bms", fill("", "#A\n", ""), "limit of 1,000,000"},
		{".bmson", fill(`{"lines":[`, "{},", "{}]}"), "limit of"},
		{".woodshed", fill(`{"version":1,"charts":[`, "{},", "{}]}"), "limit of"},

		{".sm", text(sm("#BPMS:0=0.001;", fourRows)), "limit of 12 hours"},
		{".bms", text(bms("BPM 0.001|00111:01")), "limit of 12 hours"},
		{".bmson", text(`{"info":{"init_bpm":1},"sound_channels":[{"notes":[{"x":1,"y":1e15}]}]}`), "limit of 12 hours"},
		{".osu", text(osu("0,500", "0,0,43200001,1,0")), "limit of 12 hours"},
		{".qua", text(qua("- {Lane: 1, EndTime: 2147483647}")), "limit of 12 hours"},

		{".woodshed", text(deep), "limit of 100 levels"},
		{".bmson", text(deep), "limit of 100 levels"},
		{".qua", text("Title: " + deep + "\n" + qua("")), "limit of 100 levels"},
		{".qua", text("a: &a [*a, *a]\n" + qua("")), "limit of 100 levels"},
		{".bms", text(strings.Repeat("#RANDOM 1\n#IF 1\n", 101)), "limit of 100 levels"},

		{".osz", text(claiming(t, "a.wav", 2<<30+1)), "limit of 2 GiB"},
		{".qp", text(claiming(t, "a.qua", 64<<20+1)), "limit of 64 MiB"},
		{".osz", text(zipOf(t, strings.Fields(strings.Repeat("a x ", 10_001))...)), "limit of 10,000 files"},
		{".osz", func() string { return zipOf(t, strings.Fields(strings.Repeat("a x ", 300_000))...) }, "limit of 10,000 files"},
	}
	for _, extension := range append(fixtures, ".woodshed") {
		limits = append(limits,
			limit{extension, func() string { return stream(extension, charts.MaxNotes) }, "opened and saved 250000 notes, with warnings []"},
			limit{extension, func() string { return stream(extension, charts.MaxNotes+4) }, "limit of 250,000 notes"})
	}
	for _, l := range limits {
		t.Run(l.extension+" "+l.says, func(t *testing.T) {
			child := exec.Command(os.Args[0])
			child.Env = append(os.Environ(), "WOODSHED_OPEN_CAPPED="+put(t, t.TempDir(), "a"+l.extension, l.content()))
			if out, err := child.CombinedOutput(); err != nil || !bytes.Contains(out, []byte(l.says)) {
				t.Errorf("it gives %v: %.300s", err, out)
			}
		})
	}
}
