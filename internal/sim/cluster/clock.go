package cluster

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Time is a moment in a simulation, measured from its start time.
type Time = history.Time

// Never is the Time of something that hasn't happened.
const Never = kube.Forever

// None is the ID or index that refers to nothing.
const None = -1

// Add adds a duration to a time. The result is Never if either is Never or the sum overflows.
func Add(t Time, d time.Duration) Time {
	if d == Never || t > 0 && d > Never-t {
		return Never
	}
	return t + d
}

// Clock converts a simulation time to a calendar time.
func (c *Cluster) Clock(t Time) time.Time { return c.Start.Add(t) }

// Offset is the reverse of Clock, for times within a century of the start.
func (c *Cluster) Offset(t time.Time) Time {
	return max(-kube.Longest, min(t.Sub(c.Start), kube.Longest))
}

// After returns the current time plus a duration, without overflow.
func (c *Cluster) After(d time.Duration) Time { return Add(c.Now, d) }

// Past converts a timestamp from the input to a time that is no later than the start. A missing timestamp counts as the start.
func (c *Cluster) Past(t kube.Time) Time {
	if t.IsZero() {
		return 0
	}
	return min(0, c.Offset(t.Time))
}
