// Package latency defines the timings of a node failure, and the OpenShift worker latency profiles that set them.
package latency

import (
	"fmt"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// Profile is a value of workerLatencyProfile.
type Profile string

// These are the profiles. Unset means that the Kubernetes defaults apply.
const (
	Unset   Profile = ""
	Default Profile = "Default"
	Medium  Profile = "MediumUpdateAverageReaction"
	Low     Profile = "LowUpdateSlowReaction"
)

// Profiles lists Unset first, and then the profiles from the quickest to detect a failure to the slowest.
var Profiles = []Profile{Unset, Default, Medium, Low}

// Short returns the profile's display name.
func (p Profile) Short() string {
	switch p {
	case Unset:
		return "None (Kubernetes defaults)"
	case Medium:
		return "Medium"
	case Low:
		return "Low"
	case Default:
	}
	return string(p)
}

// These intervals are the same in every profile.
const (
	Lease   = 10 * time.Second // This is the time between a kubelet's heartbeats.
	Monitor = 5 * time.Second  // This is the time between the node controller's checks.
)

// Timings determine how long it takes to evict a pod after its node fails.
type Timings struct {
	StatusUpdate, Grace   time.Duration
	NotReady, Unreachable int64 // These are the tolerationSeconds of the default tolerations.
	// TaintLag is the delay between a node's status becoming Unknown and the node getting its NoExecute taint.
	TaintLag time.Duration
	// Interval is the time between two NoExecute taints in a zone. ReducedInterval replaces it in a large zone that is partly down.
	// Either is kube.Forever if its rate is 0.
	Interval, ReducedInterval time.Duration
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
	t.Interval, t.ReducedInterval = 10*time.Second, 100*time.Second
	if minor <= 33 {
		t.TaintLag = Monitor
	}
	return t
}

// Total returns the time from a node's last heartbeat to the eviction of a pod that has the default tolerations.
func (t Timings) Total() time.Duration { return t.Grace + t.TaintLag + kube.Seconds(t.Unreachable) }

// Silence returns the gap in heartbeats that a network delay causes. The first late heartbeat is sent one lease interval after the last punctual
// one.
func Silence(delay time.Duration) time.Duration { return Lease + delay }

// Overrides replace individual values of a profile.
type Overrides struct {
	NodeStatusUpdateFrequency           *kube.Duration `help:"How often the kubelet computes its status. This doesn't speed up failure detection, which uses lease heartbeats sent every 10s."`
	NodeMonitorGracePeriod              *kube.Duration `help:"How long a node can miss heartbeats before its status becomes Unknown."`
	DefaultNotReadyTolerationSeconds    *int64         `help:"The default <tolerationSeconds> that new pods get for a node that reports <Ready=False>."`
	DefaultUnreachableTolerationSeconds *int64         `help:"The default <tolerationSeconds> that new pods get for a node that stops sending heartbeats."`
}

// With applies the overrides.
func (t Timings) With(o Overrides) Timings {
	t.StatusUpdate = kube.Or(o.NodeStatusUpdateFrequency, kube.Duration{Duration: t.StatusUpdate}).Duration
	t.Grace = kube.Or(o.NodeMonitorGracePeriod, kube.Duration{Duration: t.Grace}).Duration
	t.NotReady = kube.Or(o.DefaultNotReadyTolerationSeconds, t.NotReady)
	t.Unreachable = kube.Or(o.DefaultUnreachableTolerationSeconds, t.Unreachable)
	return t
}

// Extreme reports whether a change of profile skips Medium. OpenShift rejects such a change.
func Extreme(from, to Profile) bool {
	return from != Medium && to != Medium && (from == Low) != (to == Low)
}

// Refusal returns the API server's error for a change that skips Medium.
func Refusal(from, to Profile) string {
	return fmt.Sprintf("spec.workerLatencyProfile: Invalid value: %q: cannot update worker latency profile from %q to %q as extreme profile transition is unsupported, please select any other profile with supported transition such as %q",
		to, from, to, Medium)
}
