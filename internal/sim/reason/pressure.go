package reason

import (
	"cmp"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
)

// Pressure is a node condition that reports a resource shortage.
type Pressure uint8

// These are the node pressure conditions.
const (
	MemoryPressure Pressure = iota
	DiskPressure
	PIDPressure

	// Pressures is the number of conditions.
	Pressures = iota
)

// String returns the type of the node condition.
func (p Pressure) String() string {
	return [...]string{"MemoryPressure", "DiskPressure", "PIDPressure"}[p]
}

// Resource returns the name of the resource that the node is low on.
func (p Pressure) Resource() string {
	return [...]string{kube.Memory, kube.EphemeralStorage, "pids"}[p]
}

// Taint returns the key of the taint that a node gets with the condition.
func (p Pressure) Taint() string {
	return [...]string{taint.MemoryPressure, taint.DiskPressure, taint.PIDPressure}[p]
}

// Rating has the values that the kubelet uses to rank a pod for eviction.
type Rating struct {
	Pod            int
	Usage, Request int64
	Priority       int64
	Stated         bool // Usage comes from the pod's annotation. Otherwise it is assumed to equal Request.
	Exempt         bool
}

// Exceeds reports whether the pod uses more than it requests.
func (r *Rating) Exceeds() bool { return r.Usage > r.Request }

// Compare returns a negative number if r is evicted before other. The QoS class does not affect the order.
func (r *Rating) Compare(other *Rating) int {
	last := func(holds bool) int {
		if holds {
			return 1
		}
		return 0
	}
	return cmp.Or(last(r.Exempt)-last(other.Exempt), last(other.Exceeds())-last(r.Exceeds()), cmp.Compare(r.Priority, other.Priority),
		cmp.Compare(other.Usage-other.Request, r.Usage-r.Request))
}

// KubeletEviction is why a kubelet evicted a pod.
type KubeletEviction struct {
	Message string
	// Limit is the sentence in Message that names the limit that the pod exceeded, without its period. It is "" for a node-pressure eviction.
	Limit    string
	Pressure Pressure
	// Rating is for the evicted pod, and Next is for the pod after it in the eviction order.
	// Both are nil if the pod exceeded its own limit. Next is also nil if no other pod could be evicted.
	Rating, Next *Rating
	Earlier      int // how many pods the kubelet had already evicted for this shortage
}
