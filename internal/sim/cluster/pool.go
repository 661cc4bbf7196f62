package cluster

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Pool is a group of like nodes. It is never changed once made.
type Pool struct {
	Name     string
	Selector *kube.Selector
	Declared int // its place in the Scenario's nodePools, or None if it is inferred
	Max      int // 0 if it does not grow
	BootTime time.Duration
	// ReplaceAfter is Never if its dead nodes stay.
	ReplaceAfter time.Duration
}

// ScaleUp is the autoscaler's latest word on a pod that fits nowhere.
type ScaleUp struct {
	Pool    int    // None if no node comes for it
	Message string // then why not
	ReadyAt Time
}

// PoolOf returns the first that has the node, or nil.
func (r *Record) PoolOf(n *Node) *Pool {
	for _, pool := range r.Pools {
		if pool.Selector.Matches(n.Labels) && !n.Inferred {
			return pool
		}
	}
	return nil
}

// IsWorker reports whether it is no part of the control plane.
func (n *Node) IsWorker() bool {
	_, master := n.Labels["node-role.kubernetes.io/master"]
	_, controlPlane := n.Labels["node-role.kubernetes.io/control-plane"]
	return !master && !controlPlane
}

// Workers lists those that have not been deleted.
func (r *Record) Workers() []*Node {
	return slices.DeleteFunc(slices.Clone(r.Nodes), func(n *Node) bool { return n.Deleted || !n.IsWorker() })
}

// ZoneIsLost reports whether the node's zone is down as a whole.
func (r *Record) ZoneIsLost(n *Node) bool {
	return slices.ContainsFunc(r.Nodes, func(other *Node) bool { return other.ZoneFailed && kube.Zone(other.Labels) == kube.Zone(n.Labels) })
}

// Sibling is a new node like this one, without the taints that tell of its own troubles.
func (n *Node) Sibling(name string) *placement.Node {
	sibling := *n.Node
	sibling.Name, sibling.Unschedulable, sibling.Images, sibling.Labels = name, false, nil, n.Labels.With(kube.LabelHostname, name)
	sibling.Taints = slices.DeleteFunc(slices.Clone(n.Taints), func(t kube.Taint) bool {
		return strings.HasPrefix(t.Key, "node.kubernetes.io/") || strings.HasPrefix(t.Key, "node.cloudprovider.kubernetes.io/") ||
			strings.HasSuffix(t.Key, "ClusterAutoscaler") || t.Key == "karpenter.sh/disrupted"
	})
	return &sibling
}

// AddSibling registers such a node, which was asked for at a moment.
func (x NodeClient) AddSibling(launched Time) *Node {
	c, first := x.c, x.n
	for first.Like != None {
		first = c.Nodes[first.Like]
	}
	name := first.Name + "-new"
	for i := 2; slices.ContainsFunc(c.Nodes, func(n *Node) bool { return n.Name == name }); i++ {
		name = first.Name + "-new" + strconv.Itoa(i)
	}
	if item := c.FindObject("CSINode", x.n.Name); item != nil {
		drivers := *item.Object.(*kube.CSINode)
		drivers.Metadata.Name = name
		c.Store().Put(&manifest.Item{Entry: &manifest.Entry{Object: &drivers, ID: drivers.ID(), Kind: item.Kind, Path: item.Path}, Source: item.Source})
	}
	n := &Node{ID: len(c.Nodes), Like: x.n.ID, Launched: launched, Reports: Ready, HeardAt: Never, Tainting: None}
	n.NodeState = NodeState{Node: x.n.Sibling(name), Condition: Ready, FailedAt: Never}
	c.Log(n.Key(), "RegisteredNode", "Registered Node "+name+" in Controller")
	c.Node(n).register()
	return n
}

func (x NodeClient) register() {
	x.c.Nodes = append(x.c.Nodes, x.n)
	x.record()
	x.c.On.NodeAdded.tell(x.n)
}

// Reclaim takes a spot node away after a notice.
func (x NodeClient) Reclaim(notice time.Duration, from Origin) {
	x.c.On.NodeReclaimed.tell(Reclamation{x.n, notice, from})
}

// Reclamation is the notice that a node is to go.
type Reclamation struct {
	Node   *Node
	Notice time.Duration
	Origin Origin
}

// Unschedulable tells of a pod that the scheduler has tried in vain.
func (x PodClient) Unschedulable() { x.c.On.PodUnschedulable.tell(x.p) }

// SayScaleUp goes on from why a pod is Pending, if the cluster has an autoscaler for its nodes. Else it is "".
func (r *Record) SayScaleUp(p *Pod) string {
	s, clause := p.ScaleUp, ""
	if s != nil && s.Pool != None {
		return "; the pool " + r.Pools[s.Pool].Name + " has a node for it at +" + words.Offset(s.ReadyAt)
	}
	if s != nil {
		clause = "; pod didn't trigger scale-up: " + s.Message
	}
	if r.mayGrowUnseen(p) {
		clause += "; " + r.NodeAutoscaler + " may add a node of a kind that the text does not show"
	}
	return clause
}

// mayGrowUnseen reports whether an autoscaler could help a Pending pod in a way that is not modelled: it has no known pool,
// or it is Karpenter, which can choose a node unlike any present one.
func (r *Record) mayGrowUnseen(p *Pod) bool {
	return r.NodeAutoscaler != "" && p.OnlyNode == "" && len(r.Spec.NodePools) == 0 && (len(r.Pools) == 0 || r.NodeAutoscaler == Karpenter && !r.Attempts[p.Attempt].ByVolume)
}

// MayGetUnseenNode reports whether that leaves it open if a pod ever gets a node. The pod may be nil.
func (r *Record) MayGetUnseenNode(p *Pod) bool {
	return p != nil && p.Node == None && p.Attempt != None && r.mayGrowUnseen(p)
}

// Karpenter is one value of NodeAutoscaler.
const Karpenter = "Karpenter"
