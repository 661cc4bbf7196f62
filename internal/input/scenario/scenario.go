// Package scenario is the document that says what happens over time.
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
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// APIVersion is the version of the format.
const APIVersion = "kubewhen/v1"

// Gate is the one feature gate that is modeled.
const Gate = "TaintTolerationComparisonOperators"

// LatestMinor is the Kubernetes release that placement follows.
const LatestMinor = 37

// Scenario is the document.
type Scenario struct {
	kube.Header
	Spec Spec
}

// Spec is what happens, and under which settings.
type Spec struct {
	Start              kube.Time         `help:"When the run begins. Default: now."`
	Duration           *kube.Duration    `help:"Default: one hour past the last event. Units: s, m, h, d."`
	Seed               *int64            `help:"Breaks ties between nodes. Default 1."`
	Pack               bool              `help:"Of tied nodes, all pods prefer the same zone, and the same nodes in it. This is luck at its worst."`
	Startup            *kube.Duration    `help:"For image pulls and boots: added to what a new pod's probes say. Default 0s."`
	KubernetesVersion  Version           `help:"Selects the node-failure timings. Default: that of the newest kubelet, or 1.37. Placement always follows 1.37."`
	ControllerTimeZone string            `help:"For CronJobs without timeZone. Default UTC." from:"timeZone"`
	FeatureGates       map[string]bool   `help:"TaintTolerationComparisonOperators allows Gt and Lt. On here, off in real clusters." from:"gate"`
	Latency            latency.Overrides `help:"Overrides the latency profile, field by field."`
	NodePools          []NodePool        `help:"Groups of nodes that grow, or replace their dead. Others are inferred from the providers' labels."`
	Events             []Event           `help:"What happens, and when."`
	Expect             []string          `help:"Statements that must hold, such as: web is never evicted. kubewhen check tests them."`
}

// SeedOrDefault is the seed that is in force.
func (s *Spec) SeedOrDefault() int64 { return kube.Or(s.Seed, 1) }

// Event is one thing that happens.
type Event struct {
	At       *Moment        `help:"An offset from the start, or a timestamp. With window, an offset from its edge."`
	Window   string         `help:"Happens each time this window opens: one of AWS, Karpenter, Argo CD, KEDA or kured." from:"window"`
	Edge     string         `help:"Which moment of the window. Default start." enum:"start cutoff end"`
	Fail     *Target        `help:"These nodes go silent: a name, a list, {zone: a} or {selector: pool=spot}." from:"node"`
	NotReady *Target        `help:"These nodes report Ready=False." from:"node"`
	Recover  *Target        `help:"These nodes are healthy again." from:"node"`
	Delay    *Target        `help:"These nodes' heartbeats arrive late." from:"node"`
	By       *kube.Duration `help:"How late."`
	Outage   string         `help:"This component is down." enum:"controller-manager scheduler"`
	For      *kube.Duration `help:"How long it lasts. Default: to the end."`
	Run      string         `help:"kubectl or oc commands, such as drain, scale or rollout restart. Each line waits for the one before." from:"command"`
	Load     string         `help:"This workload's demand changes. Its HorizontalPodAutoscaler follows." from:"workloadName"`
	CPU      *kube.Quantity `help:"The whole demand, shared by the ready pods."`
	Upgrade  *Target        `help:"These nodes are upgraded in turn: {} for every worker, {pool: a}, {zone: a}, a selector or names." from:"node"`
	UpgradeRules
	Reclaim  *Target        `help:"These spot nodes are drained for the notice, and are then gone whatever is left." from:"node"`
	Notice   *kube.Duration `help:"Default 2m; 30s on GKE and AKS."`
	Pressure *Target        `help:"These nodes run short, and their kubelets evict." from:"node"`
	Resource string         `help:"What they are short of. Default memory." enum:"memory disk"`
	Short    *kube.Quantity `help:"The kubelet evicts until that much is freed."`
	Apply    *Manifest      `help:"An object to create or change."`
}

// Target is the nodes that it is about, or nil.
func (e *Event) Target() *Target {
	return cmp.Or(e.Fail, e.NotReady, e.Recover, e.Delay, e.Upgrade, e.Reclaim, e.Pressure)
}

// TargetField is the name of the field that has them.
func (e *Event) TargetField() string {
	at := slices.Index([]*Target{e.Fail, e.NotReady, e.Recover, e.Delay, e.Upgrade, e.Reclaim, e.Pressure}, e.Target())
	return [...]string{"fail", "notReady", "recover", "delay", "upgrade", "reclaim", "pressure"}[at]
}

// Moment is an offset or a timestamp.
type Moment struct {
	Offset kube.Duration
	Time   kube.Time
}

// Decode reads either.
func (m *Moment) Decode(n *tree.Node) error {
	if m.Offset.Decode(n) != nil && m.Time.Decode(n) != nil {
		return errors.New("expected an offset from the start such as 10m, or a time such as 2027-03-13T00:00:00Z, with its Z or offset")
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

// Suggest gives a bare number its unit, or mends a time.
func (m *Moment) Suggest(n *tree.Node) string { return m.Offset.Suggest(n) + m.Time.Suggest(n) }

// Since returns the moment as an offset. A nil Moment is the start.
func (m *Moment) Since(start time.Time) time.Duration {
	switch {
	case m == nil:
		return 0
	case m.Time.IsZero():
		return m.Offset.Duration
	}
	return min(m.Time.Sub(start), kube.Longest)
}

// Version is a minor version of Kubernetes; 0 is unset.
type Version struct{ Minor int }

// Decode reads 1.37, "1.30" or v1.34.3.
func (v *Version) Decode(n *tree.Node) (err error) {
	rest, ok := strings.CutPrefix(strings.TrimPrefix(n.Text, "v"), "1.")
	minor, _, _ := strings.Cut(rest, ".")
	v.Minor, err = strconv.Atoi(minor)
	if !ok || err != nil || v.Minor < 18 {
		return errors.New(`expected a Kubernetes version from "1.18" on, such as "1.37"`)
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
	Workers  bool // all but the control plane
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
				err = errors.New("a list holds only the names of nodes: give a zone or a selector an event of its own")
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
		err = errors.New("expected a node's name, a list of names, {zone: a}, {pool: a} or {selector: pool=spot}")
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
		return errors.New("expected a whole object, with apiVersion, kind and metadata")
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
	return on || !set
}
