package result_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
)

func TestOutagesAreCountedOnlyIfTimePassesInAndBetweenThem(t *testing.T) {
	level := func(from, to result.Time, live int) result.Level { return result.Level{From: from, To: to, Live: live} }
	assert.Equal(t, 0, result.Outages([]result.Level{level(0, 5, 1), level(5, 5, 0), level(5, result.Never, 1)}))
	assert.Equal(t, 1, result.Outages([]result.Level{level(0, 5, 1), level(5, 7, 0), level(7, 7, 1), level(7, 9, 0), level(9, result.Never, 1)}))
	assert.Equal(t, 2, result.Outages([]result.Level{level(0, 5, 1), level(5, 7, 0), level(7, 8, 1), level(8, 9, 0), level(9, result.Never, 1)}))
}
