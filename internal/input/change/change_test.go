package change

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/text/lines"
)

func object(kind, name string) string {
	return "apiVersion: v1\nkind: " + kind + "\nmetadata: {name: " + name + "}\n"
}

func joined(documents ...string) string { return strings.Join(documents, "---\n") }

func TestSplitReturnsEachDocumentToItsFile(t *testing.T) {
	a, b, c, other := object("Pod", "a"), object("Pod", "b"), object("Pod", "c"), object("Pod", "other")
	budget, scenario := object("PodDisruptionBudget", "b"), object("Scenario", "s")
	for name, tc := range map[string]struct{ editor, first, second, rest string }{
		"nothing changed":            {joined(a, b, c), joined(a, b), c, ""},
		"an edit":                    {joined(a, b+"# Hello\n", c), joined(a, b+"# Hello\n"), c, ""},
		"a renamed object":           {joined(a, b, other), joined(a, b), other, ""},
		"a PDB after its workload":   {joined(a, b, budget, c), joined(a, b, budget), c, ""},
		"a new object inside a file": {joined(a, other, b, c), joined(a, other, b), c, ""},
		"a new object at the end":    {joined(a, b, c, other), joined(a, b), c, other},
		"a Scenario":                 {joined(a, scenario, b, c), joined(a, b), c, scenario},
		"a file that was removed":    {joined(a, b), joined(a, b), "", ""},
		"objects that swap places":   {joined(c, a, b), joined(a, b), c, ""},
		"broken YAML":                {joined(a, b, "kind: [\n"), joined(a, b), "kind: [\n", ""},
	} {
		files := []File{{Before: joined(a, b)}, {Before: c}}
		assert.Equal(t, tc.rest, Split(tc.editor, files), name)
		assert.Equal(t, []string{tc.first, tc.second}, []string{files[0].After, files[1].After}, name)
	}
}

func TestSplitLosesNoLine(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var files []File
		var documents []string
		for i := range 1 + random.IntN(4) {
			own := []string{object("Pod", fmt.Sprint("p", i)), object("Service", "same"), "# Only a comment\n"}[:1+random.IntN(3)]
			files, documents = append(files, File{Before: joined(own...)}), append(documents, own...)
		}
		for i := range random.IntN(4) {
			documents = slices.Insert(documents, random.IntN(len(documents)+1), []string{object("Scenario", "s"), object("Pod", fmt.Sprint("n", i)), "@daily\n"}[random.IntN(3)])
		}
		random.Shuffle(random.IntN(len(documents)), func(i, j int) { documents[i], documents[j] = documents[j], documents[i] })
		all := Split(joined(documents...), files)
		for _, file := range files {
			all += file.After
		}
		require.ElementsMatch(t, strings.Split(strings.Join(documents, ""), "\n"), strings.Split(strings.ReplaceAll(all, "---\n", ""), "\n"))
	}
}

func TestADiffAvoidsLinesThatMayHoldSecrets(t *testing.T) {
	const before = "spec:\n  env:\n  - name: KEY\n    value: hunter2\n  replicas: 1\n  paused: false\n  args:\n  - hunter2\n"
	diff, isSensitive := Diff(File{Path: "a", Before: before, After: strings.Replace(before, "replicas: 1", "replicas: 2", 1)})
	assert.Equal(t, "--- a/a\n+++ b/a\n@@ -5,3 +5,3 @@\n-  replicas: 1\n+  replicas: 2\n   paused: false\n   args:\n", diff)
	assert.False(t, isSensitive)

	for _, after := range []string{before + "  - --quiet\n", strings.Replace(before, "  paused", "  command: [login, hunter2]\n  paused", 1)} {
		_, isSensitive = Diff(File{Path: "a", Before: before, After: after})
		assert.True(t, isSensitive, after)
	}
}

// git is the oracle. The lines with secrets make some of the diffs shorten their context.
func TestGitAppliesEveryDiff(t *testing.T) {
	t.Chdir(t.TempDir())
	random := rand.New(rand.NewPCG(3, 4))
	line := func() string {
		return fmt.Sprintf([]string{"a%d: b\n", "a%d: b\n", "value: s%d\n"}[random.IntN(3)], random.IntN(1000))
	}
	var files []File
	for i := range 200 {
		var text []string
		for range 1 + random.IntN(12) {
			text = append(text, line())
		}
		before := []string{"", lines.ByteOrderMark}[i%2] + strings.ReplaceAll(strings.Join(text, ""), "\n", []string{"\n", "\r\n"}[i/2%2])
		for range 1 + random.IntN(3) {
			at := random.IntN(len(text) + 1)
			text = slices.Replace(text, at, min(len(text), at+random.IntN(2)), line())
		}
		file := File{Path: fmt.Sprint("é ", i), Before: before, After: lines.Encode(strings.Join(text, ""), before)}
		require.Equal(t, strings.Join(text, ""), lines.Unix(lines.Decode(file.After)))
		require.NoError(t, os.WriteFile(file.Path, []byte(before), 0o600))
		files = append(files, file)
	}
	files = append(files, File{Path: "new", After: "a: b\n"})
	diff, _ := Diff(files...)
	apply := exec.Command("git", "-c", "core.autocrlf=false", "apply")
	apply.Stdin = strings.NewReader(diff)
	said, err := apply.CombinedOutput()
	require.NoError(t, err, string(said))
	for _, file := range files {
		saved, _ := os.ReadFile(file.Path)
		assert.Equal(t, file.After, string(saved))
	}
}

func TestManyChangesToOneFileLeaveItsOtherLinesAlone(t *testing.T) {
	const added = "spread:\n- by: node\n- by: zone\n"
	var before, after, documents strings.Builder
	for i := range 200 {
		head, tail := fmt.Sprintf("name: app%d\nspec:\n", i), "containers:\n- image: app\n  port: 80\n  env:\n  - hunter2\n---\n"
		saved := strings.ReplaceAll(tail, "hunter2\n", "hunter2\r\n") // A rewritten line would lose its own ending.
		before.WriteString(head + saved)
		after.WriteString(head + added + saved)
		documents.WriteString(head + added + tail)
	}
	assert.Equal(t, after.String(), lines.Encode(documents.String(), before.String()))
	diff, isSensitive := Diff(File{Path: "a", Before: before.String(), After: after.String()})
	assert.Equal(t, 200*3+1, strings.Count(diff, "\n+")) // One of them names the file.
	assert.Zero(t, strings.Count(diff, "\n-"))
	assert.False(t, isSensitive)
}
