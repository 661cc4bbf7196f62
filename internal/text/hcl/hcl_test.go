package hcl

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/text/tree"
)

func TestBeginsTellsTerraformFromOtherLines(t *testing.T) {
	for line, want := range map[string]bool{
		`resource "a" "b" {`: true, `variable hours {}`: true, "locals {": true, `hours = 3`: true,
		"data: {a: b}": false, "A=b kubectl get pods": false, "output of the command {": false, "resource limits are set": false, "": false,
	} {
		assert.Equal(t, want, Begins(line), line)
	}
}

func TestDeepNestingIsRejected(t *testing.T) {
	for _, opener := range []string{"(", `"${`} {
		_, _, err := Parse("a = " + strings.Repeat(opener, 1_000_000))
		require.NotNil(t, err)
		assert.Equal(t, tree.OverLimit, err.Kind)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("resource \"a\" \"b\" {\n  c = \"x${var.y}\\u00e9\" # z\n  d = <<-E\n  }\n  E\n  e { f = [1, { g = (2) }] }\n /* h */ }\n")
	f.Fuzz(func(t *testing.T, text string) {
		item, end, err := Parse(text)
		require.True(t, 0 <= end && end <= len(text))
		if err == nil {
			again, _, err := Parse(text[:end])
			require.Nil(t, err)
			require.Equal(t, item, again)
		}
	})
}
