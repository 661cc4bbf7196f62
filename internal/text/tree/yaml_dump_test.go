package tree_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/tests/fixture"
)

func BenchmarkParseYAMLDump(b *testing.B) {
	text := fixture.Dump(20, 300, false)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		_, err := tree.ParseYAML(text)
		require.Nil(b, err)
	}
}
