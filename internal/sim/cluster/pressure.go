package cluster

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// The eviction manager's timings: the time between its passes, and for which a condition outlasts its cause.
const (
	EvictionPeriod   = 10 * time.Second
	TransitionPeriod = 5 * time.Minute
)

// Pressure is a node condition that tells of a shortage.
type Pressure uint8

// The conditions.
const (
	MemoryPressure Pressure = iota
	DiskPressure
	PIDPressure

	pressures = iota
)

// String is the condition's type.
func (p Pressure) String() string {
	return [...]string{"MemoryPressure", "DiskPressure", "PIDPressure"}[p]
}

// Resource is what is short.
func (p Pressure) Resource() string {
	return [...]string{kube.Memory, kube.EphemeralStorage, "pids"}[p]
}

func (p Pressure) taint() string {
	return [...]string{taint.MemoryPressure, taint.DiskPressure, taint.PIDPressure}[p]
}

// Conditions names the pressures that it is under.
func (s *NodeState) Conditions() (names []string) {
	for pressure, under := range s.Pressure {
		if under {
			names = append(names, Pressure(pressure).String())
		}
	}
	return names
}

// Shortage is a node's falling below a hard threshold.
type Shortage struct {
	Node     int
	Pressure Pressure
	Amount   int64
	Until    Time // Never if it lasts only until that much is freed
	Origin   Origin
}

// RunShort begins one.
func (x NodeClient) RunShort(s Shortage) {
	s.Node = x.n.ID
	x.c.On.NodeShort.tell(s)
}

// SetPressure posts the condition, and the taint that goes with it.
func (x NodeClient) SetPressure(pressure Pressure, under bool) {
	n := x.n
	if n.Pressure[pressure] == under {
		return
	}
	n.Pressure[pressure] = under
	reason := [...]string{"NodeHasSufficientMemory", "NodeHasNoDiskPressure", "NodeHasSufficientPID"}[pressure]
	if under {
		reason = [...]string{"NodeHasInsufficientMemory", "NodeHasDiskPressure", "NodeHasInsufficientPID"}[pressure]
	}
	x.c.Log(n.Key(), reason, "Node "+n.Name+" status is now: "+reason)
	x.Edit(func(spec *placement.Node) {
		spec.Taints = taint.Set(spec.Taints, pressure.taint(), kube.NoSchedule, under)
	})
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

// Critical reports whether a kubelet never evicts or refuses the pod.
func (r *Record) Critical(p *Pod) bool {
	const systemCritical = 2_000_000_000
	return r.Workloads[p.Owner].Kind == StaticKind || p.Priority() >= systemCritical
}

// Rank orders pods for eviction. Of equals, one that requests nothing goes first, since it surely uses something; then the seed picks.
func (r *Record) Rank(pods []*Pod, pressure Pressure) []Rating {
	ratings, resource := make([]Rating, len(pods)), pressure.Resource()
	for i, p := range pods {
		request := p.Shape.Requests.Get(resource)
		usage, stated := p.Uses(resource)
		if !stated {
			usage = request
		}
		ratings[i] = Rating{p.ID, usage, request, p.Priority(), stated, r.Critical(p)}
	}
	slices.SortFunc(ratings, func(a, b Rating) int {
		return cmp.Or(a.Compare(&b), cmp.Compare(min(a.Request, 1), min(b.Request, 1)), cmp.Compare(r.Pods[a.Pod].Tie, r.Pods[b.Pod].Tie), a.Pod-b.Pod)
	})
	return ratings
}

// Uses is what its annotation says. Its ephemeral storage is at least that of its volumes.
func (p *Pod) Uses(resource string) (amount int64, stated bool) {
	usage, _ := p.Meta.Annotations.Usage()
	own, stated := usage[resource]
	for name, volume := range usage {
		if resource == kube.EphemeralStorage && strings.HasPrefix(name, kube.EmptyDirPrefix) {
			amount, stated = max(amount, amount+volume.Value), true
		}
	}
	return max(amount, own.Value), stated
}

// KubeletEviction is why a kubelet has ended a pod. It is never changed once made.
type KubeletEviction struct {
	Message  string // the kubelet's
	Pressure Pressure
	// These are nil for a pod that is over a limit of its own. Next is also nil if no other could be evicted.
	Rating, Next *Rating
}

// EvictByKubelet ends its containers. The object stays, as Failed.
func (x PodClient) EvictByKubelet(why *KubeletEviction) {
	const killed = 137
	c, p := x.c, x.p
	c.Warn(p.Key(), "Evicted", strings.TrimSpace(why.Message))
	p.eviction, c.Evictions = len(c.Evictions), append(c.Evictions, Eviction{Pod: p.ID, At: c.Now, Cause: ByPressure, Kubelet: why})
	if owner := c.Workloads[p.Owner]; owner.Kind != "StatefulSet" { // which counts a failed pod as lost itself
		owner.Lost = append(owner.Lost, p.ID)
	}
	x.Finish(killed, true)
}
