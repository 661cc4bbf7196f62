package latency

import (
	"math"
	"strconv"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// Set applies one flag of the controller manager or the API server. It reports false if it doesn't know the flag or the value is invalid.
func (t *Timings) Set(flag, value string) bool {
	switch flag {
	case kube.FlagGracePeriod:
		grace, err := time.ParseDuration(value)
		return setIf(&t.Grace, grace, err == nil && grace > 0 && grace <= kube.Longest)
	case kube.FlagNotReadySeconds, kube.FlagUnreachableSeconds:
		seconds, err := strconv.ParseInt(value, 10, 64)
		return setIf(map[string]*int64{kube.FlagNotReadySeconds: &t.NotReady, kube.FlagUnreachableSeconds: &t.Unreachable}[flag], seconds, err == nil)
	case kube.FlagEvictionRate, kube.FlagSecondaryRate:
		rate, err := strconv.ParseFloat(value, 64)
		interval := kube.Forever
		if rate > 1/kube.Longest.Seconds() {
			interval = time.Duration(math.Round(1000/rate)) * time.Millisecond
		}
		return setIf(map[string]*time.Duration{kube.FlagEvictionRate: &t.Interval, kube.FlagSecondaryRate: &t.ReducedInterval}[flag], interval, err == nil && rate >= 0)
	}
	return false
}

func setIf[T any](field *T, value T, valid bool) bool {
	if valid {
		*field = value
	}
	return valid
}
