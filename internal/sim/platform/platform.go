// Package platform describes what managed Kubernetes platforms do by default, with one file for each platform.
// It also reads the objects that describe node pools, and creates nodes from such a description. The controllers apply this data.
package platform

import (
	"cmp"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
)

// Platform is whatever creates a node's machine, repairs it and upgrades it. It is immutable.
type Platform struct {
	Name, Title string
	// Base is the platform that this one runs on, or nil.
	Base      *Platform
	PoolLabel string
	// BootTime is how long a new or rebooted node takes to become Ready. It is an estimate, because no provider guarantees one.
	BootTime time.Duration
	// DeletesNodes is set if a cloud controller deletes a Node that is not Ready and whose machine is gone.
	DeletesNodes bool
	Repairs      [Failures]Repair
	Spot         Spot
	Upgrade      Upgrade

	recognizes func(*kube.Node) bool
	cloud      *cloud // It is nil if the platform runs on any cloud.
	reserves   func(m Machine, maxPods int64) Reservation
	maxPods    func(Machine) int64
	dress      func(n *kube.Node, pool *Pool) // This adds the platform's own labels and taints.
}

// UsualBootTime is the boot time on most platforms.
const UsualBootTime = 3 * time.Minute

// Failure is the way in which a node fails.
type Failure uint8

// These are the failures.
const (
	Frozen      Failure = iota // The machine still exists, but doesn't respond.
	KubeletHung                // The machine passes the cloud's health checks.
	Terminated                 // The machine is gone.
	Failures    = iota
)

// FailureNames has each failure's name in a Scenario.
var FailureNames = []string{Frozen: "machine", KubeletHung: "kubelet", Terminated: "terminated"}

// Action is what a platform does about a failed node.
type Action uint8

// These are the actions.
const (
	Leave     Action = iota // Nothing happens until a person acts.
	Replace                 // The Node is deleted, and a machine of the same kind is launched.
	Remove                  // The Node is deleted. Only Pending pods bring a new one.
	Restart                 // The machine is rebooted or recreated, and comes back under the same name.
	Remediate               // A new machine is launched. The old Node is deleted after a drain that obeys PDBs.
)

// Repair is a platform's response to one kind of failure. The zero value leaves the node as it is.
type Repair struct {
	Action Action
	After  time.Duration // This is counted from the failure.
}

// Spot is what a platform does when a spot node is reclaimed.
type Spot struct {
	Notice time.Duration
	Drains bool
	// Shutdown is the longest grace period that the kubelet gives pods when it stops them at the notice. It is 0 if the kubelet doesn't stop them.
	Shutdown time.Duration
	Refill   Refill
	// KeepsNode is set if the Node outlives its machine.
	KeepsNode bool
}

// Refill is when a platform launches a machine in place of a reclaimed one.
type Refill uint8

// These are the values of Refill.
const (
	NoRefill Refill = iota // Only an autoscaler adds a node, for Pending pods.
	AtNotice
	AtReclaim
)

// known lists the platforms in the order in which they are recognized. One that runs on another comes before it.
var known = []*Platform{Fargate, AutoMode, Karpenter, OpenShift, EKS, GKE, AKS, K3s}

// Choices lists the platforms that a Scenario can name.
var Choices = []*Platform{EKS, GKE, AKS, OpenShift, None}

// Procedures lists the platforms whose upgrade procedure an event can name.
var Procedures = []*Platform{None, EKS, Karpenter, GKE, AKS, OpenShift}

// Names lists the names of some platforms.
func Names(platforms []*Platform) (names []string) {
	for _, p := range platforms {
		names = append(names, p.Name)
	}
	return names
}

// Named returns the platform with that name, or nil.
func Named(name string) *Platform {
	if at := slices.IndexFunc(Procedures, func(p *Platform) bool { return p.Name == name }); at >= 0 {
		return Procedures[at]
	}
	return nil
}

// Root returns the platform that this one runs on, or else the platform itself.
func (p *Platform) Root() *Platform { return cmp.Or(p.Base, p) }

// Recognize returns a node's platform. If the user has chosen one, the node's signs can only narrow it down, such as from EKS to Fargate.
func Recognize(n *kube.Node, chosen *Platform) *Platform {
	for _, p := range known {
		if p.recognizes(n) && (chosen == nil || chosen == p.Root()) {
			return p
		}
	}
	return cmp.Or(chosen, None)
}

// PoolOf returns the name of the pool that a node's labels or its OpenShift Machine show, or "".
func PoolOf(n *kube.Node) string {
	if Fargate.recognizes(n) {
		return Fargate.Name
	}
	for _, p := range known {
		if name := n.Metadata.Labels[p.PoolLabel]; name != "" {
			return name
		}
	}
	return cmp.Or(n.Metadata.Labels[eksctlPool], n.Metadata.Labels[ownPool], machineSetOf(n))
}

func hasLabel(n *kube.Node, key string) bool {
	_, found := n.Metadata.Labels[key]
	return found
}
