package scenario

import (
	"errors"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// UsualBootTime is from asking for a node, or rebooting one, to its being Ready. No provider promises any.
const UsualBootTime = 3 * time.Minute

// NodePool is a group of like nodes.
type NodePool struct {
	Name         string         `from:"pool"`
	Selector     *NodeSelector  `help:"Its nodes, such as pool=a. Default: those whose provider's label has this name." from:"selector"`
	Max          *int64         `help:"It grows up to this many nodes, for pods that are Pending. A new node is like a present one."`
	BootTime     *kube.Duration `help:"From asking for a node to its being Ready. Default 3m."`
	ReplaceAfter *kube.Duration `help:"A node that has been down for this long is deleted, and another is asked for. Default: never."`
}

// NodeSelector is a selector as kubectl's -l takes it.
type NodeSelector struct {
	*kube.Selector `name:"-"`
	written        string
}

// Decode reads pool=a.
func (s *NodeSelector) Decode(n *tree.Node) (err error) {
	if n.Kind >= tree.Map || n.Text == "" {
		return errors.New("expected a selector such as pool=a")
	}
	s.written = n.Text
	s.Selector, err = kube.ParseSelector(n.Text)
	return err
}

// Encode is the reverse of Decode.
func (s *NodeSelector) Encode() *tree.Node { return tree.Str(s.written) }

// UpgradeRules are an upgrade's. What they leave out is as its provider has it.
type UpgradeRules struct {
	Like           string         `help:"That provider's order and defaults, from its documentation. Default: in place, one at a time." enum:"eks gke aks openshift"`
	MaxSurge       *kube.Portion  `help:"Extra nodes at a time. 0 upgrades in place. A percentage is rounded up."`
	MaxUnavailable *kube.Portion  `help:"Nodes that may be out of service at a time. A percentage is rounded down."`
	BootTime       *kube.Duration `help:"How long a node takes to reboot, or a new one to be Ready. Default: its pool's, or 3m."`
	DrainTimeout   *kube.Duration `help:"A drain that takes this long ends the upgrade, or is forced. 0s is no limit."`
	Force          *bool          `help:"At the drainTimeout the pods are deleted, whatever their budgets, and the upgrade goes on."`
	Soak           *kube.Duration `help:"The wait between a node's drain and its reboot or its end."`
}

// Surge is how a provider uses its extra nodes.
type Surge uint8

// The ways.
const (
	PerNode Surge = iota // each has a successor before it is drained, and is then deleted
	Ahead                // successors come first, some in every zone; all the old nodes are cordoned, and none is kept
	Spares               // they make room while the old nodes are reimaged, and go at the end
)

// Provider is one's way of upgrading.
type Provider struct {
	Name, Title    string
	Surge          Surge
	MaxSurge       int // for Ahead, in each zone
	MaxUnavailable int
	DrainTimeout   time.Duration
	Soak           time.Duration
	Force          bool
	Shuffles       bool // its order is chance
	ZoneByZone     bool
	Patient        bool // nodes that are down or cordoned count as unavailable, and a held drain is tried at intervals
	PoolLabel      string
	Notice         time.Duration // of a spot reclaim
}

// Providers lists them. The first is for an upgrade that names none.
var Providers = []Provider{
	{Title: "In place", MaxUnavailable: 1, Notice: 2 * time.Minute},
	{Name: "eks", Title: "EKS", Surge: Ahead, MaxSurge: 2, MaxUnavailable: 1, DrainTimeout: 15 * time.Minute, Soak: time.Minute, Shuffles: true,
		PoolLabel: "eks.amazonaws.com/nodegroup", Notice: 2 * time.Minute},
	{Name: "gke", Title: "GKE", MaxSurge: 1, DrainTimeout: time.Hour, Force: true, ZoneByZone: true,
		PoolLabel: "cloud.google.com/gke-nodepool", Notice: 30 * time.Second},
	{Name: "aks", Title: "AKS", Surge: Spares, MaxSurge: 1, DrainTimeout: 30 * time.Minute, PoolLabel: "kubernetes.azure.com/agentpool", Notice: 30 * time.Second},
	{Name: "openshift", Title: "OpenShift", MaxUnavailable: 1, Patient: true, PoolLabel: "hypershift.openshift.io/nodePool", Notice: 2 * time.Minute},
}

func providerNames() (names []string) {
	for _, p := range Providers[1:] {
		names = append(names, p.Name)
	}
	return names
}

// KarpenterPool is the label of a node that Karpenter has made.
const KarpenterPool = "karpenter.sh/nodepool"

// ProviderNamed gives the first for a name that is not known.
func ProviderNamed(name string) *Provider {
	return &Providers[max(0, slices.IndexFunc(Providers, func(p Provider) bool { return p.Name == name }))]
}

// ProviderOf goes by a node's labels.
func ProviderOf(labels kube.Labels) *Provider {
	if _, found := labels["node.openshift.io/os_id"]; found {
		return ProviderNamed("openshift")
	}
	return &Providers[max(0, slices.IndexFunc(Providers, func(p Provider) bool { return labels[p.PoolLabel] != "" }))]
}

// PoolOf is the name of the pool that a provider's label gives, with that label; or "".
func PoolOf(labels kube.Labels) (name, label string) {
	for _, label := range [...]string{ProviderOf(labels).PoolLabel, KarpenterPool, "alpha.eksctl.io/nodegroup-name"} {
		if labels[label] != "" {
			return labels[label], label
		}
	}
	return "", ""
}

// Strategy is a provider's way, with an event's own rules and the numbers for its nodes.
type Strategy struct {
	Provider
	BootTime time.Duration
}

// Strategy works it out for that many nodes in that many zones.
func (r *UpgradeRules) Strategy(nodes, zones int, bootTime time.Duration) Strategy {
	s := Strategy{*ProviderNamed(r.Like), kube.Or(r.BootTime, kube.Duration{Duration: bootTime}).Duration}
	if r.MaxUnavailable != nil {
		s.MaxUnavailable = r.MaxUnavailable.Of(nodes, false)
	}
	if r.MaxSurge != nil {
		s.MaxSurge = r.MaxSurge.Of(nodes, true)
	} else if s.Surge == Ahead {
		s.MaxSurge = max(s.MaxSurge*zones, s.MaxUnavailable)
	}
	s.MaxSurge = min(s.MaxSurge, nodes)
	if s.MaxSurge == 0 || s.Surge == Ahead {
		s.MaxUnavailable = max(1, s.MaxUnavailable)
	}
	s.DrainTimeout, s.Soak = kube.Or(r.DrainTimeout, kube.Duration{Duration: s.DrainTimeout}).Duration, kube.Or(r.Soak, kube.Duration{Duration: s.Soak}).Duration
	s.Force = kube.Or(r.Force, s.Force)
	return s
}
