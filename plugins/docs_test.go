package plugins

import (
	"regexp"
	"testing"
)

func TestEveryScriptInTheDocsRuns(t *testing.T) {
	t.Parallel()
	scripts := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(must(ReadSource("../docs/plugins.md")), -1)
	if len(scripts) == 0 {
		t.Fatal("the docs have no scripts")
	}
	for _, match := range scripts {
		p, err := Check(t.Context(), "docs.go", match[1])
		if err != nil {
			t.Fatal(err)
		}
		trace(t, p, find("wife3"), Setting{Chart: steadyChart(32)}) // which fails unless something comes of it
	}
}
