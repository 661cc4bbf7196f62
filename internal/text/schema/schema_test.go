package schema

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/text/tree"
)

type sample struct {
	APIVersion string
	Replicas   *int64
	Parts      []struct{ Labels map[string]string }

	_ struct{} `unread:"status"`
}

func read(t *testing.T, text string, lenient bool) (value sample, messages []string) {
	root, err := tree.ParseYAML(text)
	require.Nil(t, err)
	for _, p := range Decode(root, &value, lenient) {
		messages = append(messages, p.Severity.String()+": "+p.Message)
	}
	return value, messages
}

func TestEncodeGivesBackWhatWasRead(t *testing.T) {
	const kept = "apiVersion: v1\nreplicas: 0\nparts:\n- labels:\n    a: \"1\"\n    b: c\n"
	value, messages := read(t, kept+"status: {secret: 1}\n", false)
	assert.Empty(t, messages)
	assert.Equal(t, kept, Encode(&value).YAML())
}

func TestProblems(t *testing.T) {
	for text, want := range map[string]string{
		"replica: 1":           "error: unknown field \"replica\". Did you mean `replicas`?",
		"labels: {}":           "error: unknown field \"labels\". Did you mean `parts[].labels`? Check the indentation.",
		"replicas: 3000000000": "error: `replicas` can't be `3000000000`. Write a whole number that fits in 32 bits.",
		"parts: [{labels: {a.b: no}}]": "error: `parts[0].labels[a.b]` must be a string, but its value is read as a boolean (cannot unmarshal bool into string). " +
			"Put quotes around the value.",
	} {
		_, messages := read(t, text, false)
		assert.Equal(t, []string{want}, messages)
	}
}

func TestALiveObjectMayHaveNewerFields(t *testing.T) {
	_, messages := read(t, "{invented: 1, replica: 1}", true)
	assert.Equal(t, []string{"warning: unknown field \"replica\". Did you mean `replicas`?"}, messages)
}
