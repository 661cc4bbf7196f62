package scenario

import (
	"errors"
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// UsualBootTime is how long a new or rebooted node is assumed to take to become Ready. It is an estimate, because no provider guarantees a boot time.
const UsualBootTime = 3 * time.Minute

// NodePool is a group of similar nodes.
type NodePool struct {
	Name         string         `from:"pool"`
	Selector     *NodeSelector  `help:"Selects the pool's nodes, such as <pool=a>. Defaults to the nodes whose cloud provider pool label matches the name." from:"selector"`
	Max          *int64         `help:"The pool scales up to this many nodes when pods are Pending. Each new node is a copy of an existing one."`
	BootTime     *kube.Duration `help:"How long a new node takes to become Ready after it is requested. Defaults to 3m."`
	ReplaceAfter *kube.Duration `help:"A node that is down for this long is deleted and replaced. By default, nodes are never replaced."`
}

// NodeSelector is a label selector in the syntax of kubectl -l.
type NodeSelector struct {
	*kube.Selector `name:"-"`
	written        string
}

// Decode reads a selector such as pool=a.
func (s *NodeSelector) Decode(n *tree.Node) (err error) {
	if n.Kind >= tree.Map || n.Text == "" {
		return errors.New("must be a label selector, such as `pool=a`")
	}
	s.written = n.Text
	s.Selector, err = kube.ParseSelector(n.Text)
	return err
}

// Encode is the reverse of Decode.
func (s *NodeSelector) Encode() *tree.Node { return tree.Str(s.written) }

// UpgradeRules are the settings of an upgrade event. Unset fields take the provider's defaults.
type UpgradeRules struct {
	Like           string         `help:"Uses this provider's documented upgrade order and defaults. If unset, nodes are upgraded in place, one at a time." enum:"eks gke aks openshift"`
	MaxSurge       *kube.Portion  `help:"How many extra nodes the upgrade may add at a time. Set 0 to upgrade in place. A percentage is rounded up."`
	MaxUnavailable *kube.Portion  `help:"How many nodes may be unavailable at a time. A percentage is rounded down."`
	BootTime       *kube.Duration `help:"How long a rebooted or new node takes to become Ready. Defaults to the pool's <bootTime>, or 3m."`
	DrainTimeout   *kube.Duration `help:"If a drain takes this long, the upgrade fails, unless <force> is true. Set 0s for no timeout."`
	Force          *bool          `help:"If true, pods that remain after <drainTimeout> are deleted regardless of their PDBs, and the upgrade continues."`
	Soak           *kube.Duration `help:"How long to wait after a node is drained before it is rebooted or deleted."`
}

// Surge is how a provider uses its extra nodes.
type Surge uint8

// These are the surge strategies.
const (
	PerNode Surge = iota // Each node gets a replacement before it is drained, and is then deleted.
	Ahead                // Replacements are created first, in every zone. All old nodes are cordoned, and all are deleted.
	Spares               // Extra nodes add capacity while the old nodes are reimaged, and are deleted at the end.
)

// Provider describes how one provider upgrades nodes.
type Provider struct {
	Name, Title    string
	Surge          Surge
	MaxSurge       int // For Ahead, this applies to each zone.
	MaxUnavailable int
	DrainTimeout   time.Duration
	Soak           time.Duration
	Force          bool
	Shuffles       bool // Nodes are upgraded in random order.
	ZoneByZone     bool
	Patient        bool // Nodes that are down or cordoned count as unavailable, and a blocked drain is retried at intervals.
	PoolLabel      string
	Notice         time.Duration // This is the notice period before a spot node is reclaimed.
}

// Providers lists the known providers. The first is the default for an upgrade that doesn't name one.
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

// KarpenterPool is the label on nodes that Karpenter created.
const KarpenterPool = "karpenter.sh/nodepool"

// ProviderNamed returns the provider with that name, or the default provider if the name is unknown.
func ProviderNamed(name string) *Provider {
	return &Providers[max(0, slices.IndexFunc(Providers, func(p Provider) bool { return p.Name == name }))]
}

// ProviderOf detects the provider from a node's labels.
func ProviderOf(labels kube.Labels) *Provider {
	if _, found := labels["node.openshift.io/os_id"]; found {
		return ProviderNamed("openshift")
	}
	return &Providers[max(0, slices.IndexFunc(Providers, func(p Provider) bool { return labels[p.PoolLabel] != "" }))]
}

// PoolOf returns the name of a node's pool and the provider label that has that name. Both are "" if the node has no such label.
func PoolOf(labels kube.Labels) (name, label string) {
	for _, label := range [...]string{ProviderOf(labels).PoolLabel, KarpenterPool, "alpha.eksctl.io/nodegroup-name"} {
		if labels[label] != "" {
			return labels[label], label
		}
	}
	return "", ""
}

// Strategy is a provider's upgrade settings, with an event's overrides applied and percentages resolved to node counts.
type Strategy struct {
	Provider
	BootTime time.Duration
}

// Strategy computes the strategy for the given numbers of nodes and zones.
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
