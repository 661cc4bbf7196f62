package fix

import (
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
)

// Kind is a kind of problem that may have a fix.
type Kind string

// These are the kinds of problem.
const (
	Pending      Kind = "pending"
	Evicted      Kind = "evicted"
	BlockedDrain Kind = "drain"
	LostRun      Kind = "lost"
	Finding      Kind = "finding" // The Object is the ID of a review finding.
)

// Trouble is a problem that may have a fix. Object is the ID of a workload or a schedule. It may be "" for a drain.
type Trouble struct {
	Kind   Kind
	Object string
}

// String is the form that ParseTrouble reads.
func (t Trouble) String() string { return string(t.Kind) + " " + t.Object }

// ParseTrouble is the reverse of String.
func ParseTrouble(text string) Trouble {
	kind, object, _ := strings.Cut(text, " ")
	return Trouble{Kind(kind), object}
}

func stuckPod(run *result.Run, w result.Workload) result.Pod { return run.PodsOf(w).Find(run.IsStuck) }

func evictedPod(run *result.Run, w result.Workload) result.Pod {
	return run.PodsOf(w).Find(func(p result.Pod) bool { return run.EvictionOf(p) != nil })
}
