package scenario

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
)

// UpgradeRules are the settings of an upgrade event. Unset fields take the platform's defaults.
type UpgradeRules struct {
	Like           string         `help:"Uses this platform's upgrade order and defaults. With <none>, nodes reboot in place, one at a time. Defaults to each node's own platform." enum:"eks karpenter gke aks openshift none"`
	MaxSurge       *kube.Portion  `help:"How many extra nodes the upgrade may add at a time. Set 0 to upgrade in place. A percentage is rounded up."`
	MaxUnavailable *kube.Portion  `help:"How many nodes may be unavailable at a time. A percentage is rounded down."`
	BootTime       *kube.Duration `help:"How long a rebooted or new node takes to become Ready. Defaults to the pool's <bootTime>."`
	DrainTimeout   *kube.Duration `help:"If a drain takes this long, the upgrade fails, unless <force> is true. Set 0s for no timeout."`
	Force          *bool          `help:"If true, pods that remain after <drainTimeout> are deleted regardless of their PDBs, and the upgrade continues."`
	Soak           *kube.Duration `help:"How long to wait after a node is drained before it is rebooted or deleted."`
}

// hasNoSurge reports whether the upgrade adds no nodes. That is unknown if it follows the nodes' own platform and sets no maxSurge.
func (r *UpgradeRules) hasNoSurge() bool {
	if r.MaxSurge != nil {
		return r.MaxSurge.Value == 0
	}
	like := platform.Named(r.Like)
	return like != nil && like.Upgrade.MaxSurge == 0
}

// Strategy is how one pool is upgraded, with an event's overrides applied and percentages resolved to node counts.
type Strategy struct {
	platform.Upgrade
	Like     *platform.Platform
	BootTime time.Duration
}

// Apply returns a pool's default strategy with the overrides applied, for the given numbers of nodes and zones.
func (r *UpgradeRules) Apply(s Strategy, nodes, zones int) Strategy {
	if r.MaxUnavailable != nil {
		s.MaxUnavailable = r.MaxUnavailable.Of(nodes, false)
	}
	if r.MaxSurge != nil {
		s.MaxSurge = r.MaxSurge.Of(nodes, true)
	} else if s.Surge == platform.Ahead {
		s.MaxSurge = max(s.MaxSurge*zones, s.MaxUnavailable)
	}
	s.MaxSurge = min(s.MaxSurge, nodes)
	if s.MaxSurge == 0 || s.Surge == platform.Ahead {
		s.MaxUnavailable = max(1, s.MaxUnavailable)
	}
	s.BootTime, s.DrainTimeout, s.Soak = r.BootTime.Or(s.BootTime), r.DrainTimeout.Or(s.DrainTimeout), r.Soak.Or(s.Soak)
	s.Force = kube.Or(r.Force, s.Force)
	return s
}
