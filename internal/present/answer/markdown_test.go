package answer

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMarkdownKeepsCodeAndEscapesTheRest(t *testing.T) {
	for message, want := range map[string]string{
		"`db_0` tells @team <b>":     "`db_0` tells \\@team \\<b\\>",
		"`a|b` can't split a cell":   "a\\|b can't split a cell",
		"`a\n# b` stays on one line": "`a # b` stays on one line",
		"a lone ` opens [nothing]":   "a lone \\` opens \\[nothing\\]",
		"`` a`<b> `` is one name":    "`` a`<b> `` is one name",
	} {
		assert.Equal(t, want, EscapeMarkdown(message))
	}
}
