package problem

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCodeNamesAreUniqueAndSorted(t *testing.T) {
	all := AllNames()
	assert.NotContains(t, all, "")
	assert.IsIncreasing(t, all)
}

func TestIsClockChangeMatchesTheCodeNames(t *testing.T) {
	for code := range codeCount {
		assert.Equal(t, strings.HasPrefix(code.String(), "clock-change-"), code.IsClockChange(), code)
	}
}
