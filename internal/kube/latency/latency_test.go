package latency

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/kubewhen/kubewhen/internal/kube"
)

func TestTotalsAreTheGracePeriodAndTheToleration(t *testing.T) {
	for profile, seconds := range map[Profile]time.Duration{Unset: 50 + 300, Default: 40 + 300, Medium: 120 + 60, Low: 300 + 60} {
		assert.Equal(t, seconds*time.Second, profile.Timings(37).Total(), profile)
	}
	assert.Equal(t, 40*time.Second, Unset.Timings(31).Grace)
	assert.Equal(t, 70*time.Second, Low.Timings(37).With(Overrides{NodeMonitorGracePeriod: &kube.Duration{Duration: 10 * time.Second}}).Total())
}

func TestOnlyAChangeThatSkipsMediumIsExtreme(t *testing.T) {
	var extreme [][2]Profile
	for _, from := range Profiles {
		for _, to := range Profiles {
			if Extreme(from, to) {
				extreme = append(extreme, [2]Profile{from, to})
			}
		}
	}
	assert.Equal(t, [][2]Profile{{Unset, Low}, {Default, Low}, {Low, Unset}, {Low, Default}}, extreme)
}
