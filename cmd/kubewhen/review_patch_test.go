package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const blockedDrain = `# Café
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 3
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: c, image: i}]}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  maxUnavailable: 0   # Ask first.
`

func inUTF16(text string) string {
	var saved []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		saved = append(saved, byte(unit), byte(unit>>8))
	}
	return string(saved)
}

func TestAFixChangesOnlyItsOwnBytesHoweverTheFileWasSaved(t *testing.T) {
	for name, save := range map[string]func(string) string{
		"with a space.yaml": func(text string) string { return text },
		"crlf.yaml":         func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"mixed.yaml":        func(text string) string { return strings.Replace(text, "\n", "\r\n", 5) },
		"bom.yaml":          func(text string) string { return "\ufeff" + text },
		"unended.yaml":      strings.TrimSpace,
		"latin-1.yaml":      func(text string) string { return strings.ReplaceAll(text, "é", "\xe9") },
		"utf-16.yaml":       inUTF16,
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			assertFixed := func() {
				saved, err := os.ReadFile(name)
				require.NoError(t, err)
				assert.Equal(t, save(strings.Replace(blockedDrain, "maxUnavailable: 0", "maxUnavailable: 1", 1)), string(saved))
			}
			require.NoError(t, os.WriteFile(name, []byte(save(blockedDrain)), 0o700))
			diff, notes, _ := printedBy("review --diff --fixes 1", name)
			printedBy("review --write --fixes 1", name)
			assertFixed()
			info, err := os.Stat(name)
			require.NoError(t, err)
			assert.Equal(t, os.FileMode(0o700), info.Mode())
			if name == "utf-16.yaml" {
				assert.Empty(t, diff)
				assert.Contains(t, notes, "Use `--write` for it.")
				return
			}
			require.NoError(t, os.WriteFile(name, []byte(save(blockedDrain)), 0o700))
			apply := exec.Command("git", "-c", "core.autocrlf=false", "apply")
			apply.Stdin = strings.NewReader(diff)
			said, err := apply.CombinedOutput()
			require.NoError(t, err, "%s\n%s", said, diff)
			assertFixed()
		})
	}
}
