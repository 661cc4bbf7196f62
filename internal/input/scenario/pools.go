package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// NodePool is a group of similar nodes. It either selects nodes from the input, or describes nodes to create.
type NodePool struct {
	Name         string          `from:"pool"`
	Selector     *NodeSelector   `help:"Selects the pool's nodes, such as <pool=a>. Defaults to the nodes whose cloud provider pool label matches the name." from:"selector"`
	InstanceType string          `help:"The AWS, Google Cloud or Azure type of the nodes to create, such as <m6i.xlarge>." from:"instanceType"`
	CPU          *kube.Quantity  `help:"The CPUs of each machine, if there is no <instanceType>. The platform reserves some of them."`
	Memory       *kube.Quantity  `help:"The memory of each machine, if there is no <instanceType>. The platform reserves some of it."`
	GPUs         int64           `name:"gpus" help:"How many <nvidia.com/gpu> each node has. Defaults to those of the instance type."`
	MaxPods      int64           `help:"How many pods fit on each node. Defaults to the platform's limit."`
	Count        *int64          `help:"How many nodes to create. They are named after the pool, such as <main-1>. Defaults to <min>."`
	Zones        []platform.Text `help:"The nodes are spread evenly over these zones. Defaults to the zones that the input names, or else to <a>, <b> and <c>." from:"zone"`
	Spot         bool            `help:"Gives the nodes the platform's labels and taints for spot machines."`
	Labels       kube.Labels     `help:"Further labels for the nodes that the pool creates." from:"nodeLabel"`
	Taints       []kube.Taint    `help:"Taints for the nodes that the pool creates."`
	Min          *int64          `help:"The pool's minimum size. Scale-down is not simulated."`
	Max          *int64          `help:"The Cluster Autoscaler grows the pool up to this many nodes when pods are Pending."`
	BootTime     *kube.Duration  `help:"How long a new node takes to become Ready after it is requested. Defaults to 3m, or 1m with Karpenter."`
	ReplaceAfter *Wait           `help:"A node that is down for this long is deleted and replaced. Set <never> to turn repair off. By default, the platform decides."`
}

// Wait is a duration that may be "never".
type Wait struct{ kube.Duration }

// Decode reads a duration or "never".
func (w *Wait) Decode(n *tree.Node) error {
	if n.Text == "never" {
		w.Duration.Duration = kube.Forever
		return nil
	}
	return w.Duration.Decode(n)
}

// Encode is the reverse of Decode.
func (w *Wait) Encode() *tree.Node {
	if w.Duration.Duration == kube.Forever {
		return tree.Str("never")
	}
	return w.Duration.Encode()
}

// Describes reports whether the pool creates its own nodes.
func (p *NodePool) Describes() bool { return p.InstanceType != "" || p.CPU != nil || p.Memory != nil }

func (p *NodePool) machine() platform.Machine {
	m := platform.SizedOr(p.InstanceType, kube.Or(p.CPU, kube.Quantity{}).Milli, kube.Or(p.Memory, kube.Quantity{}).Value)
	m.GPUs = cmp.Or(p.GPUs, m.GPUs)
	return m
}

// Description returns the nodes that the pool describes. If no platform is chosen, the instance type shows it.
func (p *NodePool) Description(chosen *platform.Platform) platform.Pool {
	m := p.machine()
	pool := platform.Pool{Name: p.Name, Platform: cmp.Or(chosen, m.Platform()), Machine: m, Count: int(kube.Or(cmp.Or(p.Count, p.Min), 0)),
		MaxPods: p.MaxPods, Labels: p.Labels, Taints: p.Taints, Spot: p.Spot}
	for _, zone := range p.Zones {
		pool.Zones = append(pool.Zones, string(zone))
	}
	return pool
}

// Validate checks the pool at that path.
func (p *NodePool) Validate(path string) (problems problem.List) {
	problems.NotNegative(path+".count", p.Count)
	problems.NotNegative(path+".min", p.Min)
	problems.NotNegative(path+".max", p.Max)
	problems.NotNegative(path+".gpus", &p.GPUs)
	problems.NotNegative(path+".maxPods", &p.MaxPods)
	switch size := kube.Or(cmp.Or(p.Count, p.Min), 0); {
	case p.Name == "":
		problems.Required(path+".name", "each node pool needs a name")
	case p.Count != nil && *p.Count < kube.Or(p.Min, 0):
		problems.Invalid(path+".count", *p.Count, "must be greater than or equal to `min`")
	case p.Max != nil && *p.Max > 0 && *p.Max < size:
		problems.Invalid(path+".max", *p.Max, "must be greater than or equal to `count` and `min`")
	case p.Describes():
		p.validateDescription(path, &problems)
	case p.Count != nil || p.Zones != nil || len(p.Labels)+len(p.Taints) > 0 || p.Spot || p.GPUs+p.MaxPods > 0:
		problems.Required(path+".instanceType", "a pool that creates nodes needs an `instanceType`, such as `m6i.xlarge`, or else `cpu` and `memory`")
	}
	return problems
}

func (p *NodePool) validateDescription(path string, problems *problem.List) {
	const leastMemory = 256 << 20
	switch m := p.machine(); {
	case p.Selector != nil:
		problems.Forbidden(path+".selector", "a pool that creates its own nodes can't also select nodes. Use two pools")
	case !m.Known() && p.InstanceType != "":
		problems.Add(problem.Error, problem.Invalid, path+".instanceType",
			"%s Check the spelling, or give the size instead, such as `cpu: 8, memory: 32Gi`.", platform.UnknownType(p.InstanceType))
	case !m.Known():
		problems.Required(path, "a pool without an `instanceType` needs both `cpu` and `memory`, such as `cpu: 8, memory: 32Gi`")
	case m.Memory < leastMemory:
		problems.Invalid(path+".memory", p.Memory.Text, "is too little for a node. Add a unit, as in `32Gi`")
	case p.Count == nil && p.Min == nil:
		problems.Required(path+".count", "say how many nodes the pool has, such as `count: 3`")
	case kube.LabelValueFault(p.Name) != "":
		problems.Invalid(path+".name", p.Name, kube.LabelValueFault(p.Name))
	}
	for i, zone := range p.Zones {
		if zone == "" || kube.LabelValueFault(string(zone)) != "" {
			problems.Invalid(tree.Index(path+".zones", i), string(zone), "must be the name of a zone, such as `eu-west-1a`")
		}
	}
	*problems = append(*problems, kube.ValidateNodeTemplate(path, p.Labels, p.Taints)...)
}

// ParsePool reads the short form of a pool, such as 6xm6i.xlarge. An error is whole sentences.
func ParsePool(name, text string) (NodePool, error) {
	digits, instanceType, _ := strings.Cut(text, "x")
	count, err := strconv.ParseUint(digits, 10, 31)
	switch {
	case err != nil || count == 0 || instanceType == "":
		return NodePool{}, problem.Sentence("Give a number of nodes and an instance type, such as `6xm6i.xlarge`.")
	case !platform.Size(instanceType).Known():
		return NodePool{}, problem.Sentence(platform.UnknownType(instanceType) + " " + SizeInstead(name, int(count)))
	}
	return NodePool{Name: name, InstanceType: instanceType, Count: new(int64(count))}, nil
}

// SizeInstead says how to describe a pool whose instance type is not known.
func SizeInstead(name string, count int) string {
	return fmt.Sprintf("Check the spelling, or give the size in a Scenario instead, such as %s.",
		words.Code(fmt.Sprintf("nodePools: [{name: %s, count: %d, cpu: 8, memory: 32Gi}]", name, count)))
}

// FirstDescribed returns the index of the first pool that creates its own nodes, or -1.
func (s *Spec) FirstDescribed() int {
	return slices.IndexFunc(s.NodePools, func(pool NodePool) bool { return pool.Describes() })
}

// WithPools returns the Scenario's pools with more of them added. One that has the name of a listed pool gives that pool its nodes.
func (s *Spec) WithPools(more []NodePool) []NodePool {
	pools := slices.Clone(s.NodePools)
	for _, pool := range more {
		at := slices.IndexFunc(pools, func(listed NodePool) bool { return listed.Name == pool.Name })
		if at < 0 {
			pools = append(pools, pool)
			continue
		}
		listed := &pools[at]
		listed.InstanceType, listed.Count, listed.CPU, listed.Memory, listed.Selector = pool.InstanceType, pool.Count, nil, nil, nil
	}
	return pools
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
