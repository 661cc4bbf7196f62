package reason

import (
	"cmp"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
)

// Pressure is a node condition that tells of a shortage.
type Pressure uint8

// The conditions.
const (
	MemoryPressure Pressure = iota
	DiskPressure
	PIDPressure

	// Pressures is how many there are.
	Pressures = iota
)

// String is the condition's type.
func (p Pressure) String() string {
	return [...]string{"MemoryPressure", "DiskPressure", "PIDPressure"}[p]
}

// Resource is what is short.
func (p Pressure) Resource() string {
	return [...]string{kube.Memory, kube.EphemeralStorage, "pids"}[p]
}

// Taint is the key of the taint that goes with the condition.
func (p Pressure) Taint() string {
	return [...]string{taint.MemoryPressure, taint.DiskPressure, taint.PIDPressure}[p]
}

// Rating is what a kubelet goes by when it chooses whom to evict.
type Rating struct {
	Pod            int
	Usage, Request int64
	Priority       int64
	Stated         bool // by its annotation; else it is taken to use what it requests
	Exempt         bool
}

// Exceeds reports whether it uses more than it requests.
func (r *Rating) Exceeds() bool { return r.Usage > r.Request }

// Compare puts first the one that goes first. The QoS class plays no part.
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

// KubeletEviction is why a kubelet has ended a pod.
type KubeletEviction struct {
	Message string
	// Limit is the sentence of the Message that names a limit of the pod's own, without its period. It is "" under node pressure.
	Limit    string
	Pressure Pressure
	// These are nil for a pod that is over a limit of its own. Next is also nil if no other could be evicted.
	Rating, Next *Rating
}
