package reason

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/text/words"
)

// WaitKind is the kind of reason why a pod is not Ready.
type WaitKind uint8

// The comment on each WaitKind names the fields of Waiting that are set for it.
const (
	NotWaiting WaitKind = iota // The pod is Ready, has finished or has been removed.
	Evicted                    // Message
	Terminating
	TerminatingUnheard
	KeptByFinalizer // Finalizers
	Rejected        // Status, Message
	Gated
	NotTried
	Unexplained   // Message, which is the real scheduler's and may be ""
	Unschedulable // Message, ScaleUp
	UnreadyInDump // Status
	NodeSilent    // Node
	NodeNotReady  // Node
	Unmounted     // Mount
	CrashLooping
	NeverReady // Startup
	Starting   // Startup
)

// Waiting is why a pod is not Ready.
type Waiting struct {
	Kind       WaitKind
	Status     string // as kubectl get pods prints it
	Message    string
	Node       string
	Finalizers []string
	ScaleUp    ScaleUp
	Mount      Mount
	Startup    Startup
}

// ScaleUp is what a node autoscaler does about an unschedulable pod. The zero value means that there is no autoscaler.
type ScaleUp struct {
	// Pool is the node pool that is adding a node for the pod, or "" if there is none. The node becomes Ready at ReadyAt.
	Pool    string
	ReadyAt time.Duration
	// Declined is set if the Cluster Autoscaler has found that no new node would help, and Message is its reason.
	Declined  bool
	Message   string
	Unhealthy Unhealthy
	// Karpenter is its reason for adding no node. If a NodePool's limits are the reason, Limited is its name and Limits lists them.
	Karpenter, Limited, Limits string
	TooLargeForFargate         bool
	// Unmodeled is an autoscaler that could add a kind of node that the input does not show.
	Unmodeled Scaler
	// OtherPools is set if that is because the input has only NodePools, and so lacks at least the nodes that Karpenter itself runs on.
	OtherPools bool
}

// MountKind is the kind of reason why a scheduled pod's volumes are not mounted.
type MountKind uint8

// The comment on each MountKind names the fields of Mount that are set for it.
const (
	AwaitsAttach     MountKind = iota
	ClaimMissing               // Claim
	ClaimUnbound               // Claim
	DiskNotUnmounted           // Claim, Node
	DiskOnSilentNode           // Claim, Node, Holder
	DiskInUse                  // Claim, Node, Holder
)

// Mount is why a scheduled pod's volumes are not mounted.
type Mount struct {
	Kind        MountKind
	Claim, Node string
	Holder      words.Pod // the pod that is using the volume
}
