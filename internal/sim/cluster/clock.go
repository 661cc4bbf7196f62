package cluster

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Time is a moment of a run, counted from its start.
type Time = history.Time

// Never is the Time of what has not happened.
const Never = kube.Forever

// None is the index of nothing.
const None = -1

// Add sums two times; Never stays Never.
func Add(t Time, d time.Duration) Time {
	if d == Never || t > 0 && d > Never-t {
		return Never
	}
	return t + d
}

// Clock gives the calendar time of a moment.
func (c *Cluster) Clock(t Time) time.Time { return c.Start.Add(t) }

// Offset is the reverse of Clock, for times within a century of the start.
func (c *Cluster) Offset(t time.Time) Time {
	return max(-kube.Longest, min(t.Sub(c.Start), kube.Longest))
}

// After adds to the present without overflow.
func (c *Cluster) After(d time.Duration) Time { return Add(c.Now, d) }
