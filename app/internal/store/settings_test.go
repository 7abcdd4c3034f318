package store

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"woodshed/charts"
)

func homeWithSettings(t *testing.T, text string) (home, path string) {
	t.Helper()
	home = t.TempDir()
	path = filepath.Join(home, "settings.toml")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return home, path
}

func settingsIn(t *testing.T, home string) (*SettingsFile, Settings) {
	t.Helper()
	file, settings, err := OpenSettings(home, func(err error) { t.Error(err) })
	if err != nil {
		t.Fatal(err)
	}
	return file, settings
}

func TestSettingsOfVersion1OpenWholeHoweverTheyWereSaved(t *testing.T) {
	fixture, err := os.ReadFile("testdata/v1/settings.toml")
	if err != nil {
		t.Fatal(err)
	}
	var want Settings
	if read, err := toml.Decode(string(fixture), &want); err != nil || len(read.Undecoded()) > 0 {
		t.Fatalf("%v; these keys have no place: %v", err, read.Undecoded())
	}
	if want.Recent[0].Cursor != charts.NewBeat(17, 4) || want.Sound.Offsets["Headphones"].Audio != 21.5 || !want.Field.Arrows {
		t.Fatalf("the fixture reads as %+v", want)
	}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(fixture)
	for name, text := range map[string]string{
		"plain": string(fixture), "UTF-16": string(wide), "BOM and CRLF": "\ufeff" + strings.ReplaceAll(string(fixture), "\n", "\r\n"),
	} {
		home, _ := homeWithSettings(t, text)
		file, _ := settingsIn(t, home)
		file.Change(func(*Settings) {})
		file.Flush()
		if _, got := settingsIn(t, home); !cmp.Equal(want, got) {
			t.Errorf("%s, read and written again: %s", name, cmp.Diff(want, got))
		}
	}
}

func TestSettingsThatCannotBeReadAreLeftAlone(t *testing.T) {
	for text, want := range map[string]string{
		"version = 2\n[field]\nspeed = \"fast\"\n": "settings.toml: these settings are version 2, from a newer Woodshed",
		"version = 1\n[field]\nspeed = \n":         "settings.toml:3: ",
	} {
		home, path := homeWithSettings(t, text)
		var refusal error
		file, settings, err := OpenSettings(home, func(err error) { refusal = err })
		if err == nil || !strings.Contains(err.Error(), want) || !cmp.Equal(settings, DefaultSettings()) {
			t.Errorf("the error is %v, want %q and the defaults", err, want)
		}
		file.Change(func(s *Settings) { s.Field.Speed = 1000 })
		file.Flush()
		if left, _ := os.ReadFile(path); string(left) != text || refusal == nil {
			t.Errorf("a change gave %v, and left %q", refusal, left)
		}
	}
}

func TestTwoWindowsKeepEachOthersSettings(t *testing.T) {
	home := t.TempDir()
	first, _ := settingsIn(t, home)
	second, _ := settingsIn(t, home)
	first.Change(func(s *Settings) { s.Field.Speed = 1000 })
	second.Change(func(s *Settings) { s.Practice.Rules = "itg" })
	first.Flush()
	second.Flush()
	if _, got := settingsIn(t, home); got.Field.Speed != 1000 || got.Practice.Rules != "itg" {
		t.Errorf("the speed is %v and the rules %q", got.Field.Speed, got.Practice.Rules)
	}
}
