package session

import (
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/present/view/action"
)

func TestTheSessionOrTheShellCarriesOutEachAction(t *testing.T) {
	shell, err := os.ReadFile("../../../web/shell/actions.ts")
	require.NoError(t, err)
	for _, each := range action.All() {
		inShell := regexp.MustCompile(`(?m)^  "?` + each.String() + `"?: `).Match(shell)
		assert.True(t, looks[each] != nil || edits[each] != nil || inShell, each.String())
		assert.False(t, looks[each] != nil && edits[each] != nil, each.String())
		assert.Equal(t, each, action.Named(each.String()))
	}
	assert.Equal(t, action.None, action.Named("no-such-action"))
}
