// Package latency has the timings of node failure, and OpenShift's worker latency profiles that set them.
package latency

import (
	"fmt"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// Profile is a value of workerLatencyProfile.
type Profile string

// The profiles.
const (
	Unset   Profile = ""
	Default Profile = "Default"
	Medium  Profile = "MediumUpdateAverageReaction"
	Low     Profile = "LowUpdateSlowReaction"
)

// Profiles lists them from the quickest to notice a failure to the slowest, after Unset.
var Profiles = []Profile{Unset, Default, Medium, Low}

// Short is the name that people use.
func (p Profile) Short() string {
	switch p {
	case Unset:
		return "Unset"
	case Medium:
		return "Medium"
	case Low:
		return "Low"
	case Default:
	}
	return string(p)
}

// Periods that no profile changes.
const (
	Lease   = 10 * time.Second // between a kubelet's heartbeats
	Monitor = 5 * time.Second  // between the node controller's passes

	NormalInterval  = 10 * time.Second  // between two NoExecute taints in a zone
	ReducedInterval = 100 * time.Second // the same, in a large zone that is partly down
)

// Timings decide how long a failure takes to move a pod.
type Timings struct {
	StatusUpdate, Grace   time.Duration
	NotReady, Unreachable int64 // the seconds of the injected tolerations
	// TaintLag is how long after turning Unknown a node gets its NoExecute taint.
	TaintLag time.Duration
}

// Timings gives the profile's values on that minor version of Kubernetes.
func (p Profile) Timings(minor int) Timings {
	t := Timings{StatusUpdate: 10 * time.Second, Grace: 40 * time.Second, NotReady: 300, Unreachable: 300}
	switch {
	case p == Medium:
		t = Timings{StatusUpdate: 20 * time.Second, Grace: 2 * time.Minute, NotReady: 60, Unreachable: 60}
	case p == Low:
		t = Timings{StatusUpdate: time.Minute, Grace: 5 * time.Minute, NotReady: 60, Unreachable: 60}
	case p == Unset && minor >= 32:
		t.Grace = 50 * time.Second
	}
	if minor <= 33 {
		t.TaintLag = Monitor
	}
	return t
}

// Total is the time from a node going silent to the eviction of a pod with the injected tolerations.
func (t Timings) Total() time.Duration { return t.Grace + t.TaintLag + kube.Seconds(t.Unreachable) }

// Silence is the gap in heartbeats that a delay causes: the first late one was sent a lease interval after the last on time.
func Silence(delay time.Duration) time.Duration { return Lease + delay }

// Overrides replace a profile's values one by one.
type Overrides struct {
	NodeStatusUpdateFrequency           *kube.Duration `help:"How often the kubelet computes its status. Heartbeats are leases, every 10s, so this does not speed up detection."`
	NodeMonitorGracePeriod              *kube.Duration `help:"How long a node may be silent before it is marked Unknown."`
	DefaultNotReadyTolerationSeconds    *int64         `help:"Injected into new pods, for a node that reports Ready=False."`
	DefaultUnreachableTolerationSeconds *int64         `help:"Injected into new pods, for a node that goes silent."`
}

// With applies the overrides.
func (t Timings) With(o Overrides) Timings {
	t.StatusUpdate = kube.Or(o.NodeStatusUpdateFrequency, kube.Duration{Duration: t.StatusUpdate}).Duration
	t.Grace = kube.Or(o.NodeMonitorGracePeriod, kube.Duration{Duration: t.Grace}).Duration
	t.NotReady = kube.Or(o.DefaultNotReadyTolerationSeconds, t.NotReady)
	t.Unreachable = kube.Or(o.DefaultUnreachableTolerationSeconds, t.Unreachable)
	return t
}

// Extreme reports whether a change skips Medium, which OpenShift refuses.
func Extreme(from, to Profile) bool {
	return from != Medium && to != Medium && (from == Low) != (to == Low)
}

// Refusal is the API server's answer to an extreme change.
func Refusal(from, to Profile) string {
	return fmt.Sprintf("spec.workerLatencyProfile: Invalid value: %q: cannot update worker latency profile from %q to %q as extreme profile transition is unsupported, please select any other profile with supported transition such as %q",
		to, from, to, Medium)
}
