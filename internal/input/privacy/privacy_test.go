package privacy_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/input/privacy"
)

// The shell's test reads the same table.
func TestEachCaseOfTheTable(t *testing.T) {
	content, err := os.ReadFile("testdata/cases.json")
	require.NoError(t, err)
	var cases []struct {
		Name, Text string
		privacy.Finding
	}
	require.NoError(t, json.Unmarshal(content, &cases))
	require.NotEmpty(t, cases)
	for _, c := range cases {
		if c.Holds == "" {
			assert.Nil(t, privacy.Find(c.Text), c.Name)
		} else {
			assert.Equal(t, &c.Finding, privacy.Find(c.Text), c.Name)
		}
	}
}

func TestNoExampleOrLessonIsPrivate(t *testing.T) {
	static := os.DirFS("../../../static")
	paths, _ := fs.Glob(static, "[el]*s/*")
	require.Greater(t, len(paths), 30)
	for _, path := range paths {
		text, err := fs.ReadFile(static, path)
		require.NoError(t, err)
		assert.Nil(t, privacy.Find(string(text)), path)
	}
}
