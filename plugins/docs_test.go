package plugins

import (
	"regexp"
	"strings"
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
		t.Log(strings.Count(trace(t, p, find("wife3"), Setting{Chart: steadyChart(32), Catalog: OpenCatalog("", nil)}), "\n"), "lines from", p.Doc)
	}
}
