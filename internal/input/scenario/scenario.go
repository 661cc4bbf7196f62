// Package scenario defines the Scenario document, which describes what happens to the cluster during a simulation.
package scenario

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/latency"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// APIVersion is the version of the format.
const APIVersion = "kubewhen/v1"

// Gate is the one feature gate that is modeled.
const Gate = "TaintTolerationComparisonOperators"

// LatestMinor is the Kubernetes release whose scheduler is simulated.
const LatestMinor = 37

// Scenario is the document.
type Scenario struct {
	kube.Header
	Spec Spec
}

// Spec has the events and the settings of a simulation.
type Spec struct {
	Start              kube.Time         `help:"The simulation's start time. Defaults to the current time."`
	Duration           *kube.Duration    `help:"How long the simulation lasts, in s, m, h or d. By default, it ends 1h after the last event."`
	Seed               *int64            `help:"The random seed that breaks ties between nodes with the same score. Defaults to 1."`
	Pack               bool              `help:"If true, every tie between nodes is broken in favor of the same zone and the same nodes. This simulates the worst case."`
	Placement          *Placement        `help:"Constructs a placement of the pods, instead of leaving it to the scheduler's scores. The review writes this to show a finding."`
	Startup            *kube.Duration    `help:"Extra time for each new pod to pull its images and start. It is added to the estimate from the pod's probes. Defaults to 0s."`
	KubernetesVersion  Version           `help:"Selects the node failure timings. Defaults to the newest kubelet's version, or 1.37. Scheduling always follows 1.37."`
	ControllerTimeZone string            `help:"The time zone for CronJobs that don't set <timeZone>. Defaults to UTC." from:"timeZone"`
	FeatureGates       map[string]bool   `help:"<TaintTolerationComparisonOperators> allows <Gt> and <Lt> in tolerations. By default, it is on here but off in real clusters." from:"gate"`
	Latency            latency.Overrides `help:"Overrides individual settings of the latency profile."`
	Platform           string            `help:"Decides how nodes are repaired and upgraded by default. With <none>, nothing repairs them. By default, it is recognized from the nodes." enum:"eks gke aks openshift none"`
	NodePools          []NodePool        `help:"Node pools. A pool with a <count> creates its own nodes. Pools that aren't listed are inferred from cloud provider labels."`
	Events             []Event           `help:"The events to simulate, such as node failures, commands and upgrades."`
	Expect             []string          `help:"Statements that must be true, such as <web is never evicted>. Run <kubewhen check> to test them."`
	Accept             []Acceptance      `help:"Findings that the review lists, but that never fail it. Each entry needs a <reason>."`
}

// SeedOrDefault returns the seed, or 1 if it is unset.
func (s *Spec) SeedOrDefault() int64 { return kube.Or(s.Seed, 1) }

// Event is one thing that happens.
type Event struct {
	At       *Moment        `help:"When the event happens, as a timestamp or an offset from the simulation's start time. If <window> is set, this is an offset from <edge>."`
	Window   string         `help:"Repeats the event each time this window opens. The window can come from AWS, Karpenter, Argo CD, KEDA or kured." from:"window"`
	Edge     string         `help:"The point in the window at which the event happens. Defaults to <start>." enum:"start cutoff end"`
	Fail     *Target        `help:"These nodes stop sending heartbeats. Give a node name, a list of names, <{zone: a}> or <{selector: pool=spot}>." from:"node"`
	Cause    string         `help:"Why the nodes fail. The <machine> freezes (the default), only the <kubelet> hangs, or the machine is <terminated>." enum:"machine kubelet terminated"`
	NotReady *Target        `help:"These nodes report <Ready=False>." from:"node"`
	Recover  *Target        `help:"These nodes become healthy again." from:"node"`
	Delay    *Target        `help:"Heartbeats from these nodes arrive late. Set the length of the delay with the <by> field." from:"node"`
	By       *kube.Duration `help:"How late the heartbeats arrive in a <delay> event."`
	Outage   string         `help:"This control plane component stops running." enum:"controller-manager scheduler"`
	For      *kube.Duration `help:"How long the event lasts. By default, it lasts until the simulation ends."`
	Run      string         `help:"Runs kubectl or oc commands, such as <drain>, <scale> or <rollout restart>. Each line waits for the previous one to finish." from:"command"`
	Load     string         `help:"Changes this workload's CPU demand to the value of <cpu>. Its HorizontalPodAutoscaler scales to match." from:"workloadName"`
	CPU      *kube.Quantity `help:"The workload's total CPU demand in a <load> event. It is shared among the Ready pods."`
	Upgrade  *Target        `help:"Starts a rolling upgrade of these nodes. Give <{}> for all workers, <{pool: a}>, <{zone: a}>, a selector or node names." from:"node"`
	UpgradeRules
	Reclaim  *Target        `help:"These spot nodes are removed after a notice period, even if they still have pods. Most platforms drain them meanwhile." from:"node"`
	Notice   *kube.Duration `help:"The notice period before a spot node is reclaimed. Defaults to 30s on GKE and AKS, and 2m elsewhere."`
	Pressure *Target        `help:"These nodes come under memory or disk pressure, and their kubelets evict pods." from:"node"`
	Resource string         `help:"The resource that is under pressure. Defaults to <memory>." enum:"memory disk"`
	Short    *kube.Quantity `help:"How much memory or disk space the kubelet must free. It evicts pods until it has freed this amount."`
	Apply    *Manifest      `help:"Creates or updates this object, as <kubectl apply> does."`
}

// Failure returns the way in which a fail event's nodes fail.
func (e *Event) Failure() platform.Failure {
	return platform.Failure(max(0, slices.Index(platform.FailureNames, e.Cause)))
}

// Target returns the nodes that the event affects, or nil.
func (e *Event) Target() *Target {
	return cmp.Or(e.Fail, e.NotReady, e.Recover, e.Delay, e.Upgrade, e.Reclaim, e.Pressure)
}

// TargetField returns the name of the field that selects the event's nodes.
func (e *Event) TargetField() string {
	at := slices.Index([]*Target{e.Fail, e.NotReady, e.Recover, e.Delay, e.Upgrade, e.Reclaim, e.Pressure}, e.Target())
	return [...]string{"fail", "notReady", "recover", "delay", "upgrade", "reclaim", "pressure"}[at]
}

// Moment is an offset or a timestamp.
type Moment struct {
	Offset kube.Duration
	Time   kube.Time
}

// Decode reads an offset or a timestamp.
func (m *Moment) Decode(n *tree.Node) error {
	if m.Offset.Decode(n) != nil && m.Time.Decode(n) != nil {
		return errors.New("must be an offset from the simulation's start time, such as `10m`, or a timestamp with a time zone, such as `2027-03-13T00:00:00Z`")
	}
	return nil
}

// Encode is the reverse of Decode.
func (m *Moment) Encode() *tree.Node {
	if m.Time.IsZero() {
		return m.Offset.Encode()
	}
	return m.Time.Encode()
}

// Suggest proposes a valid value, by adding a unit to a number or by correcting a timestamp.
func (m *Moment) Suggest(n *tree.Node) string { return m.Offset.Suggest(n) + m.Time.Suggest(n) }

// Since returns the moment as an offset. A nil Moment is the simulation's start time.
func (m *Moment) Since(start time.Time) time.Duration {
	switch {
	case m == nil:
		return 0
	case m.Time.IsZero():
		return m.Offset.Duration
	}
	return min(m.Time.Sub(start), kube.Longest)
}

// Version is a minor version of Kubernetes. Zero means that it is unset.
type Version struct{ Minor int }

// Decode reads 1.37, "1.30" or v1.34.3.
func (v *Version) Decode(n *tree.Node) (err error) {
	rest, ok := strings.CutPrefix(strings.TrimPrefix(n.Text, "v"), "1.")
	minor, _, _ := strings.Cut(rest, ".")
	v.Minor, err = strconv.Atoi(minor)
	if !ok || err != nil || v.Minor < 18 {
		return errors.New("must be Kubernetes version 1.18 or later, such as `\"1.37\"`")
	}
	return nil
}

// Encode is the reverse of Decode.
func (v *Version) Encode() *tree.Node { return tree.Str("1." + strconv.Itoa(v.Minor)) }

// Target picks nodes.
type Target struct {
	Names    []string
	Zone     *string
	Pool     string
	Workers  bool // This selects all nodes except the control plane.
	Selector *kube.Selector
	written  *tree.Node
}

// Decode reads a name, a list, {zone: a}, {pool: a}, {selector: pool=spot} or {}.
func (t *Target) Decode(n *tree.Node) (err error) {
	t.written = n
	switch single := n.Kind == tree.Map && len(n.Children) == 1 && n.Children[0].Kind < tree.Map; {
	case n.Kind < tree.Map:
		t.Names = []string{n.Text}
	case n.Kind == tree.List && len(n.Children) > 0:
		for _, name := range n.Children {
			t.Names = append(t.Names, name.Text)
			if name.Kind >= tree.Map {
				err = errors.New("must be a list of node names only. Use a separate event for each zone or selector")
			}
		}
	case n.Kind == tree.Map && len(n.Children) == 0:
		t.Workers = true
	case single && n.Value("pool") != "":
		t.Pool = n.Value("pool")
	case single && n.Get("zone") != nil:
		t.Zone = &n.Get("zone").Text
	case single && n.Value("selector") != "":
		t.Selector, err = kube.ParseSelector(n.Value("selector"))
	default:
		err = errors.New("must be a node name, a list of names, `{zone: a}`, `{pool: a}` or `{selector: pool=spot}`")
	}
	return err
}

// Encode is the reverse of Decode.
func (t *Target) Encode() *tree.Node { return t.written }

// Manifest is an object inside an event. The manifest package reads it.
type Manifest struct{ Tree *tree.Node }

// Decode keeps the tree.
func (m *Manifest) Decode(n *tree.Node) error {
	m.Tree = n
	if n.Kind != tree.Map {
		return errors.New("must be a full manifest, with `apiVersion`, `kind` and `metadata`")
	}
	return nil
}

// Encode is the reverse of Decode.
func (m *Manifest) Encode() *tree.Node { return m.Tree }

// Minor is the Kubernetes version to follow.
func (s *Spec) Minor() int {
	if s.KubernetesVersion.Minor == 0 {
		return LatestMinor
	}
	return s.KubernetesVersion.Minor
}

// Comparisons reports whether Gt and Lt tolerations are on.
func (s *Spec) Comparisons() bool {
	on, set := s.FeatureGates[Gate]
	return on || !set && s.Minor() >= GateMinor
}

// GateMinor is the first minor version that has the Gate.
const GateMinor = 35
