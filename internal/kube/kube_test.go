package kube

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubewhen/kubewhen/internal/text/tree"
)

func TestQuantitiesRoundUp(t *testing.T) {
	for text, want := range map[string][2]int64{
		"500m": {1, 500}, "0.0001": {1, 1}, "1.5Ki": {1536, 1536000}, "1e3": {1000, 1000000}, "-1.5": {-2, -1500}, "0e2000000000": {0, 0},
		"1e-2000000000": {1, 1}, "1e2000000000": {math.MaxInt64, math.MaxInt64}, "7Ei": {7 << 60, math.MaxInt64}, "8Ei": {math.MaxInt64, math.MaxInt64},
	} {
		q, err := ParseQuantity(text)
		require.NoError(t, err)
		assert.Equal(t, want, [2]int64{q.Value, q.Milli}, text)
	}
}

func TestDurations(t *testing.T) {
	for text, want := range map[string]time.Duration{"2d": 48 * time.Hour, "1d12h": 36 * time.Hour, "1h 30m": 90 * time.Minute, "1.5s": 1500 * time.Millisecond} {
		var d Duration
		require.NoError(t, d.Decode(tree.Str(text)))
		require.NoError(t, d.Decode(d.Encode()))
		assert.Equal(t, want, d.Duration, text)
	}
	for _, text := range []string{"", "10", "-1s", "36501d", "NaNd", "1d5"} {
		_, err := ParseDuration(text)
		assert.Error(t, err, text)
	}
}

func TestOnlyAPlainSleepIsKept(t *testing.T) {
	for text, want := range map[string]time.Duration{`[sleep, "60"]`: time.Minute, `[/bin/sh, -c, "exec sleep 2m;"]`: 2 * time.Minute, "[sleep, infinity]": -1, `[sh, -c, "sleep 5; work"]`: 0} {
		var c Container
		root, _ := tree.ParseYAML(text)
		require.NoError(t, c.Command.Decode(root))
		got, _ := c.SleepTime()
		assert.Equal(t, want, got, text)
		assert.Equal(t, want == 0, c.Command[0] == "...", text)
	}
}
