package reason

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Scaler is a program that adds nodes for Pending pods. Its value is the name used in messages.
type Scaler string

// These are the values of Scaler.
const (
	NoScaler          Scaler = ""
	ClusterAutoscaler Scaler = "the Cluster Autoscaler"
	Karpenter         Scaler = "Karpenter"
	Fargate           Scaler = "Fargate"
)

// Unhealthy has the counts that make the Cluster Autoscaler halt, and its thresholds. It is the zero value while the autoscaler works.
type Unhealthy struct{ Unready, Nodes, MostUnready, MostPercent int }

// Repair is what is done about a failed node.
type Repair struct {
	Node        string
	Platform    *platform.Platform
	Pool        string // This is set if the pool's replaceAfter decides, instead of the platform.
	HealthCheck string // This is set if a MachineHealthCheck decides.
	OptedIn     bool   // The input turns on a repair that is off by default.
	Failure     platform.Failure
	// MayBeKubelet is set if the input doesn't show whether only the kubelet has failed, in which case the node would stay.
	MayBeKubelet bool
	Action       platform.Action
	Excuse       Excuse
	After        time.Duration // from the failure until the action
	BootTime     time.Duration
	At           time.Duration // when the action is taken, or Never if it isn't during the simulation
}

// Length is the time from the failure until the Node is deleted or has been restarted.
func (r Repair) Length() time.Duration {
	if r.Action == platform.Restart {
		return r.After + r.BootTime
	}
	return r.After
}

// Excuse is why a node is left as it is, although its platform would usually repair it.
type Excuse uint8

// These are the values of Excuse.
const (
	NoExcuse Excuse = iota
	ZoneIsDown
	Overdue // The dump shows that the node has been down for longer than a repair takes.
	Undated // The input shows that the node is down, but not since when.
	TooManyUnhealthy
)

// PlatformDefaults has what each of the cluster's platforms does about a frozen machine.
type PlatformDefaults struct {
	Repairs []Repair
	Chosen  bool // The Scenario names the platform.
}

// SpotDefaults is what a platform does when a spot node is reclaimed.
type SpotDefaults struct {
	Platform string
	platform.Spot
}

// ProtectionKind is one of the things that keep an upgrade from starting on a node.
type ProtectionKind uint8

// The comment on each ProtectionKind names the fields of Protection that are set for it.
const (
	NodeAnnotated    ProtectionKind = iota // Node
	PodAnnotated                           // Node, Pod, Mention
	PodHeld                                // Node, Hold
	NoneAllowed                            // Pool, Unready
	ConfigPoolPaused                       // Pool
)

// Protection is why Karpenter or the Machine Config Operator leaves a node alone.
type Protection struct {
	Kind       ProtectionKind
	Node, Pool string
	Pod        int
	Mention    words.Pod
	Hold       *Hold
	Unready    int
}

// ReturningPod is a workload whose pods tolerate a cordon, and so may return to a node that an upgrade is draining.
type ReturningPod struct{ Workload string }
