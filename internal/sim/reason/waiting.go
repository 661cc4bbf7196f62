package reason

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/text/words"
)

// WaitKind is why a pod is not ready.
type WaitKind uint8

// The kinds. Each comment names the fields of Waiting that go with it.
const (
	NotWaiting WaitKind = iota // The pod is ready, has finished or is gone.
	Evicted                    // Message
	Terminating
	TerminatingUnheard
	KeptByFinalizer // Finalizers
	Rejected        // Status, Message
	Gated
	NotTried
	Unschedulable // Message, ScaleUp
	UnreadyInDump // Status
	NodeSilent    // Node
	NodeNotReady  // Node
	Unmounted     // Mount
	CrashLooping
	NeverReady // Startup
	Starting   // Startup
)

// Waiting is why a pod is not ready.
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

// ScaleUp is what a node autoscaler does about a pod that fits nowhere. The zero value means that there is no autoscaler.
type ScaleUp struct {
	// Pool is adding a node for the pod, which is ready at ReadyAt. It is "" if no node is coming.
	Pool    string
	ReadyAt time.Duration
	// Declined is set if the autoscaler has found that no new node would help, and Message is its reason.
	Declined bool
	Message  string
	// Unmodeled names an autoscaler that could add a kind of node that the input does not show, or is "".
	Unmodeled string
}

// MountKind is why a pod that has a node does not have its volumes.
type MountKind uint8

// The kinds. Each comment names the fields of Mount that go with it.
const (
	AwaitsAttach     MountKind = iota
	ClaimMissing               // Claim
	ClaimUnbound               // Claim
	DiskNotUnmounted           // Claim, Node
	DiskOnSilentNode           // Claim, Node, Holder
	DiskInUse                  // Claim, Node, Holder
)

// Mount is why a pod that has a node does not have its volumes.
type Mount struct {
	Kind        MountKind
	Claim, Node string
	Holder      words.Pod // the pod that has the disk
}
