package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/static"
)

func checkOutput(paths ...string) (code int, output string) {
	var out strings.Builder
	code = dispatch(append([]string{"check"}, paths...), streams{strings.NewReader(""), &out, &out})
	return code, out.String()
}

// expectedExamples writes each bundled example to a folder, with the expect statements that it must meet.
func expectedExamples(t *testing.T) string {
	archive, err := txtar.ParseFile("testdata/examples/expectations.txt")
	require.NoError(t, err)
	require.Len(t, archive.Files, len(static.Paths("examples")))
	folder := t.TempDir()
	for _, file := range archive.Files {
		text := strings.Replace(static.Text("examples/"+file.Name+".yaml"), "kind: Scenario\nspec:\n", "kind: Scenario\nspec:\n  expect:\n"+string(file.Data), 1)
		require.NoError(t, os.WriteFile(filepath.Join(folder, file.Name+".yaml"), []byte(text), 0o600))
	}
	return folder
}

func TestCheckPassesEveryBundledLessonAndExample(t *testing.T) {
	for _, folder := range []string{expectedExamples(t), "../../static/lessons"} {
		files, err := filepath.Glob(folder + "/*")
		require.NoError(t, err)
		code, output := checkOutput(folder)
		assert.Equal(t, exitOK, code, output)
		for _, file := range files {
			assert.Contains(t, output, "ok  "+file+": ")
		}
		assert.NotContains(t, output, "no expectations")
	}
}

func TestCheckReportsAMissAtItsLine(t *testing.T) {
	for _, c := range []struct{ file, old, replacement, want string }{
		{"examples/tour.yaml", "duration: 10m", "expect: [web is evicted after 5m]", "tour.yaml:8: miss: `web is evicted after 5m` is not met. "},
		{"examples/tour.yaml", "*/5 * * * *", "*/5 * * *", "tour.yaml:16:"},
		{"lessons/01-reading-cron.md", "+  schedule: \"30", "+  schedule: \"31", "01-reading-cron.md:1: miss: The solution doesn't meet the goal"},
		{"lessons/01-reading-cron.md", "lesson: kubewhen/v1", "lessn: kubewhen/v1", "01-reading-cron.md:2: error: "},
	} {
		text, err := os.ReadFile("../../static/" + c.file)
		require.NoError(t, err)
		path := filepath.Join(t.TempDir(), filepath.Base(c.file))
		require.NoError(t, os.WriteFile(path, []byte(strings.Replace(string(text), c.old, c.replacement, 1)), 0o600))
		code, output := checkOutput(path)
		assert.Equal(t, exitBadInput, code)
		assert.Contains(t, output, c.want)
	}
}

func TestCheckRejectsADirectoryWithNothingToCheck(t *testing.T) {
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "README.md"), []byte("# Notes\n"), 0o600))
	code, output := checkOutput(folder)
	assert.Equal(t, exitWrongCall, code)
	assert.Contains(t, output, "Found no lessons or manifests")
}
