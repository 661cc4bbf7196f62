package session_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/engine"
	"github.com/kubewhen/kubewhen/internal/app/session"
)

func TestTheJavaScriptAPIMatchesTheGoAPI(t *testing.T) {
	r, text := open(t, ""), pod+"---\n0 * * * *\n"
	options := engine.Options{Now: time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC), Firings: 2}
	for method, expected := range map[string]any{"evaluate": engine.Evaluate(text, options), "review": engine.Review(text, options)} {
		encoded, err := json.Marshal(expected)
		require.NoError(t, err)
		assert.JSONEq(t, string(encoded), r.call(session.Request{Method: method, Text: text, Now: "2027-03-01T00:00:00Z", Firings: 2}, nil).Text)
		assert.Contains(t, r.fault(session.Request{Method: method, Text: text, Now: "today"}), "now must be a time")
	}
}

func TestHoverHelpSetsANameInCodeType(t *testing.T) {
	// This field has no list of valid values, so its only code comes from its help tag.
	text := pod + "  initContainers: []\n"
	hover := open(t, text).call(session.Request{Method: "hover", Text: text, At: len(utf16.Encode([]rune(pod + "  init")))}, nil).Hover
	require.NotNil(t, hover)
	assert.Contains(t, hover.Message, session.Span{Text: "restartPolicy: Always", Code: true})
	for _, span := range hover.Message {
		assert.NotRegexp(t, "[`<>]", span.Text)
	}
}

func TestCompletionAndHoverCountUTF16Units(t *testing.T) {
	r := open(t, pod)
	units := func(text string) int { return len(utf16.Encode([]rune(text))) }

	typed := pod + "  nodeSel"
	completion := r.call(session.Request{Method: "complete", Text: typed, At: units(typed)}, nil).Completion
	require.NotNil(t, completion)
	assert.Equal(t, units(pod+"  "), completion.From)
	assert.Equal(t, "nodeSelector", completion.Options[0].Label)

	before, _, _ := strings.Cut(pod, "containers")
	hover := r.call(session.Request{Method: "hover", Text: pod, At: units(before) + 1}, nil).Hover
	require.NotNil(t, hover)
	assert.Equal(t, [2]int{units(before), units(before + "containers")}, [2]int{hover.From, hover.To})
}
