package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func checkOutput(paths ...string) (code int, output string) {
	var out strings.Builder
	code = dispatch(append([]string{"check"}, paths...), streams{strings.NewReader(""), &out, &out})
	return code, out.String()
}

func TestCheckPassesEveryBundledLessonAndExample(t *testing.T) {
	files, err := filepath.Glob("../../static/[el]*/*")
	require.NoError(t, err)
	code, output := checkOutput("../../static/examples", "../../static/lessons")
	assert.Equal(t, exitOK, code, output)
	for _, file := range files {
		assert.Contains(t, output, "ok  "+file+": ")
	}
	assert.NotContains(t, output, "no expectations")
}

func TestCheckReportsAMissAtItsLine(t *testing.T) {
	for _, c := range []struct{ file, old, replacement, want string }{
		{"examples/tour.yaml", "after 5m50s", "after 5m", "tour.yaml:12: miss: `web is evicted after 5m` is not met. "},
		{"examples/tour.yaml", "*/5 * * * *", "*/5 * * *", "tour.yaml:18:"},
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
