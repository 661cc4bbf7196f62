package assess

import (
	"cmp"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
)

// Cause is why something goes wrong. Findings are grouped by it, and a Scenario can accept it, so its values must not change.
type Cause string

// These are the causes.
const (
	Rejected        Cause = "refused"
	Unschedulable   Cause = "unschedulable"
	NeverReady      Cause = "never-ready"
	SharedVolume    Cause = "shared-volume"
	PDBAllowsNone   Cause = "pdb-allows-none"
	EvictionBlocked Cause = "eviction-blocked"
	Webhook         Cause = "webhook"
	Colocated       Cause = "colocated"
	ZonalVolume     Cause = "zonal-volume"
	LocalVolume     Cause = "local-volume"
	NoHeadroom      Cause = "no-headroom"
	HPAMaximum      Cause = "hpa-max"
	NoOtherNode     Cause = "no-other-node"
	ControlPlane    Cause = "control-plane"
	StuckOnNode     Cause = "stuck-on-node"
	NotReplaced     Cause = "not-replaced"
	InertRule       Cause = "inert-rule"
	NoRequests      Cause = "no-requests"
	NotModeled      Cause = "unknown"
	NotReviewed     Cause = "not-reviewed"
	SingleZone      Cause = "single-zone"
	NoPDB           Cause = "no-pdb"
	UpdateStrategy  Cause = "update-strategy"
	SpreadRule      Cause = "spread-rule"
	SingleReplica   Cause = "single-replica"
	PileUp          Cause = "pile-up"
	Schedule        Cause = "schedule"
)

// Causes lists every cause. Among problems of the same severity, the review follows this order.
var Causes = []Cause{Rejected, Unschedulable, NeverReady, SharedVolume, PDBAllowsNone, EvictionBlocked, Webhook, Colocated, ZonalVolume, LocalVolume,
	NoHeadroom, HPAMaximum, NoOtherNode, ControlPlane, StuckOnNode, NotReplaced, InertRule, NoRequests, NotModeled, NotReviewed, SingleZone, NoPDB, UpdateStrategy,
	SpreadRule, SingleReplica, PileUp, Schedule}

// sparedCauses has the reasons why a pod on a failed node isn't evicted, where tainting that node wouldn't help.
var sparedCauses = map[result.Spared]Cause{result.ControlPlaneLost: ControlPlane, result.AllNodesDown: NoOtherNode}

// whyNotReplaced finds what keeps a lost pod from getting a Ready replacement. The pod may not exist.
func whyNotReplaced(run *result.Run, lost result.Pod) Cause {
	if !lost.Exists() {
		return NotReplaced
	}
	if run.EvictionOf(lost) == nil {
		return cmp.Or(sparedCauses[run.WhySpared(lost, 0)], whyStuck(run, lost))
	}
	switch outcome, _ := run.Succession(lost); outcome {
	case result.ReplacementPending, result.ReplacementNotReady:
		return whyWaiting(run, run.Successor(lost))
	case result.ReplacementRefused: // A quota is full.
		return NoHeadroom
	case result.ReplacementOnSilentNode, result.NodeBound:
		return NoOtherNode
	case result.NoController, result.JobFailed, result.ControllerNotModeled:
		return NotReplaced
	case result.NameHeld, result.JobWaits:
		return whyStuck(run, lost)
	case result.NameKept, result.NotReplacedYet, result.ReplacementRuns:
	}
	return StuckOnNode
}

// whyStuck is for a pod that stays on a failed node. If its volume couldn't move either, deleting the pod wouldn't help, so the volume is the cause.
func whyStuck(run *result.Run, p result.Pod) Cause {
	if p.HasClaims() {
		if disk := run.ProspectOf(p).Disk; disk != nil {
			return volumeCause(disk)
		}
	}
	return StuckOnNode
}

func volumeCause(disk *result.Disk) Cause {
	if disk.Volume.IsLocal() {
		return LocalVolume
	}
	return ZonalVolume
}

// whyWaiting finds what keeps a pod from becoming Ready.
func whyWaiting(run *result.Run, p result.Pod) Cause {
	if p.Node() != result.None {
		switch waiting := run.WhyWaiting(p); {
		case waiting.Kind == reason.Unmounted && waiting.Mount.Kind == reason.DiskInUse:
			return SharedVolume
		case waiting.Kind == reason.Unmounted && waiting.Mount.Node != "", !p.Active():
			return StuckOnNode
		}
		return NeverReady
	}
	spec := p.Shape().Spec
	switch {
	case p.Attempt() == result.None || run.UnboundClaim(p) != "" && run.Attempts().At(p.Attempt()).Hopeless:
		return Unschedulable
	case run.LacksOnlyRoom(p):
		return NoHeadroom
	case run.BlockingDisk(p) != nil:
		return volumeCause(run.BlockingDisk(p))
	case kube.Or(kube.Or(spec.Affinity, kube.Affinity{}).PodAntiAffinity, kube.PodAffinity{}).Required != nil,
		slices.ContainsFunc(spec.TopologySpreadConstraints, func(c kube.SpreadConstraint) bool { return c.WhenUnsatisfiable == "DoNotSchedule" }):
		if !run.Attempts().At(p.Attempt()).Hopeless {
			return SpreadRule
		}
	}
	return NoOtherNode
}

// isAboutNodes reports whether more or larger nodes could remove the cause.
func (c Cause) isAboutNodes() bool { return c == NoHeadroom || c == NoOtherNode || c == SpreadRule }

// CauseIn finds why a workload has a pod that is Pending or is not replaced in a simulation. It is "" if it has none.
func CauseIn(run *result.Run, w result.Workload) Cause {
	for p := range run.PodsOf(w).Values() {
		if _, back := run.Succession(p); run.EvictionOf(p) != nil && back == result.Never && w.IsService() {
			return whyNotReplaced(run, p)
		}
		if p.Active() && p.Node() == result.None {
			return whyWaiting(run, p)
		}
	}
	return ""
}
