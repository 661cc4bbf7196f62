package session_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/app/session"
	"github.com/kubewhen/kubewhen/tests/fixture"
)

func TestNoMarkerLeavesThePageInALinkOrAnExport(t *testing.T) {
	paths, _ := filepath.Glob("../../../tests/cases/secrets/*")
	require.NotEmpty(t, paths)
	for _, path := range paths {
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		attached := open(t, "")
		attached.call(session.Request{Method: "attach", Name: "file"}, content)
		attached.write("0 9 * * *")
		for _, r := range []*reader{open(t, string(content)), attached} {
			share := r.call(session.Request{Method: "share"}, nil).Share
			assert.NotRegexp(t, fixture.SecretMarker, share.Text+marked(share.Stripped), path)
			assert.Contains(t, marked(share.Stripped), "the input contains", path)
			for _, format := range []string{"markdown", "json", "svg", "ics"} {
				effect := r.act("export", format, "")
				exported := effect.Copy
				if effect.Download != nil {
					exported = strings.ReplaceAll(effect.Download.Content, "\r\n ", "") // A calendar folds its lines.
				}
				require.NotEmpty(t, exported)
				assert.NotRegexp(t, fixture.SecretMarker, exported, path)
				assert.Contains(t, marked(effect.Message), marked(share.Stripped), path)
			}
			whole := r.call(session.Request{Method: "share", Whole: true}, nil).Share
			assert.Contains(t, whole.Text, strings.TrimSpace(string(content)))
			assert.Empty(t, whole.Stripped)
		}
	}
}

func TestAnExportOfPrivateInputSaysWhatWasRemoved(t *testing.T) {
	r := open(t, pod+"\n---\nkind: Secret\n---\n{apiVersion: v1, kind: Pod, metadata: {name: empty}}\n")
	exported := r.act("export", "json", "").Download.Content
	assert.Contains(t, exported, `"pod":"default/web"`)
	assert.Contains(t, exported, `{"severity":"error","code":"stripped","message":"These results may be wrong, because the original input has 1 error."`)
	assert.Contains(t, exported, "Objects with errors are left out.")

	effect := open(t, pod).act("export", "json", "")
	assert.NotContains(t, effect.Download.Content, "stripped")
	assert.Empty(t, effect.Message)
}

func TestTheLastValidResultsStayPrivateOnceTheirSecretIsDeleted(t *testing.T) {
	r := open(t, pod+"\n---\nkind: Secret\n")
	r.write("kind: [")
	assert.Contains(t, marked(r.act("export", "markdown", "").Message), "contains a Secret")
}

func TestAShareIsStrippedWhileTheLatestYAMLHasNotBeenRead(t *testing.T) {
	r := open(t, pod+" # a comment\n")
	r.call(session.Request{Method: "load", Text: "0 9 * * *"}, nil)
	r.call(session.Request{Method: "cancel"}, nil)
	share := r.call(session.Request{Method: "share"}, nil).Share
	assert.NotContains(t, share.Text, "a comment")
	assert.NotEmpty(t, share.Stripped)
}
