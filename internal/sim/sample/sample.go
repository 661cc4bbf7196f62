// Package sample invents nodes for an input that has none, so that no pod is Pending only because the nodes are invented.
package sample

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Demand is what one workload, bare pod or volume needs of nodes.
type Demand struct {
	*placement.Shape
	Kind     string // "" for a volume
	Replicas int
}

// Cluster is a set of sample nodes.
type Cluster struct {
	Nodes   []*kube.Node
	resized bool
	labels  []string // the keys of the labels that were added because something selects them
}

// group is a set of nodes with the same labels and size.
type group struct {
	labels  kube.Labels
	members []Demand
	places  []place
	single  bool // It is one node that is selected by its name.
}

// place is the name and the zone of one node.
type place struct{ name, zone string }

type fitting struct {
	zones    []string
	zoneKeys []string // the labels whose value is the zone
	domains  []string // the labels that pods are spread over
	groups   []*group
	daemons  []Demand
	spares   bool
}

// Fit adapts the usual sample nodes to the demands. The nodes keep their names, and keep their number and size if everything fits on them.
// Demands whose labels conflict get nodes of their own. With spares, each zone has a node left over even if it holds every replica.
func Fit(usual []*kube.Node, zones []string, selected []kube.Requirement, demands []Demand, spares bool) Cluster {
	base := &group{labels: kube.Labels{kube.LabelOS: "linux"}}
	f := &fitting{zones: zones, zoneKeys: []string{kube.LabelZone}, groups: []*group{base}, spares: spares}
	for i := range max(len(usual), len(zones)) {
		base.places = append(base.places, place{"worker-" + strconv.Itoa(i+1), zones[i%len(zones)]})
		if i < len(usual) {
			base.places[i].name = usual[i].Metadata.Name
		}
	}
	for _, r := range selected {
		f.addKey(r.Key, false)
	}
	for _, d := range demands {
		for _, key := range topologyKeys(d.Spec) {
			f.addKey(key, true)
		}
	}
	for _, d := range demands {
		if d.Kind == "DaemonSet" {
			f.daemons = append(f.daemons, d)
		} else {
			f.assign(d)
		}
	}
	return f.build()
}

// addKey notes a label that names the zone. It also notes any other label that pods are spread over.
func (f *fitting) addKey(key string, isDomain bool) {
	switch {
	case slices.Contains(f.zoneKeys, key) || slices.Contains(f.domains, key) || key == kube.LabelHostname:
	case kube.IsZoneLabel(key):
		f.zoneKeys = append(f.zoneKeys, key)
	case isDomain:
		f.domains = append(f.domains, key)
	}
}

// topologyKeys lists the labels without which a node can't run the pod.
func topologyKeys(spec *kube.PodSpec) (keys []string) {
	for _, constraint := range spec.TopologySpreadConstraints {
		if constraint.WhenUnsatisfiable == "DoNotSchedule" {
			keys = append(keys, constraint.TopologyKey)
		}
	}
	for _, term := range kube.Or(kube.Or(spec.Affinity, kube.Affinity{}).PodAffinity, kube.PodAffinity{}).Required {
		keys = append(keys, term.TopologyKey)
	}
	return keys
}

// labelsAt returns the labels of a node that has a group's labels.
func (f *fitting) labelsAt(at place, own kube.Labels) kube.Labels {
	labels := kube.Labels{kube.LabelHostname: at.name, kube.LabelOS: "linux", kube.LabelArch: "amd64"}
	for _, key := range f.domains {
		labels[key] = at.zone
	}
	maps.Copy(labels, own)
	for _, key := range f.zoneKeys {
		labels[key] = at.zone
	}
	return labels
}

// reach counts the places that a demand selects, if they have those labels.
func (f *fitting) reach(d Demand, places []place, own kube.Labels) (count int) {
	if len(d.Spec.NodeSelector) == 0 && d.Spec.RequiredNodes() == nil {
		return len(places)
	}
	for _, at := range places {
		if d.Spec.SelectsNode(at.name, f.labelsAt(at, own)) {
			count++
		}
	}
	return count
}

// assign adds a demand to the first group that can be given its labels, or else to a new group. A demand that no node could meet is left out.
func (f *fitting) assign(d Demand) {
	const mostGroups = 100
	for _, g := range f.groups {
		if f.join(g, d) {
			return
		}
	}
	g := &group{labels: kube.Labels{}}
	for _, zone := range f.zones {
		g.places = append(g.places, place{"", zone})
	}
	for _, r := range d.Spec.NodeRequirements() {
		if r.Key == kube.LabelHostname && r.Operator == "In" && len(r.Values) > 0 && !g.single {
			g.places, g.single = []place{{r.Values[0], f.zones[len(f.groups)%len(f.zones)]}}, true
		}
	}
	isTaken := slices.ContainsFunc(f.groups, func(other *group) bool {
		return g.single && slices.ContainsFunc(other.places, func(at place) bool { return at.name == g.places[0].name })
	})
	if len(f.groups) < mostGroups && !isTaken && f.join(g, d) {
		f.groups = append(f.groups, g)
	}
}

// join adds a demand to a group, with the labels of the first of its node selector terms that suits the group's other members.
func (f *fitting) join(g *group, d Demand) bool {
	if f.reach(d, g.places, g.labels) > 0 {
		g.members = append(g.members, d)
		return true
	}
	for _, term := range kube.Or(d.Spec.RequiredNodes(), kube.NodeSelector{NodeSelectorTerms: make([]kube.NodeTerm, 1)}).NodeSelectorTerms {
		labels := maps.Clone(g.labels)
		for _, r := range append((&kube.PodSpec{NodeSelector: d.Spec.NodeSelector}).NodeRequirements(), term.MatchExpressions...) {
			if _, isSet := labels[r.Key]; !isSet && r.Key != kube.LabelHostname && !slices.Contains(f.zoneKeys, r.Key) {
				meet(r, labels)
			}
		}
		if f.reach(d, g.places, labels) > 0 && !slices.ContainsFunc(g.members, func(other Demand) bool { return f.reach(other, g.places, labels) == 0 }) {
			g.labels, g.members = labels, append(g.members, d)
			return true
		}
	}
	return false
}

// meet adds the label that a requirement asks for, if it asks for one.
func meet(r kube.Requirement, labels kube.Labels) {
	first := append(r.Values, "")[0]
	bound, _ := strconv.Atoi(first) // The API server has checked the bound of Gt and Lt.
	value, isNeeded := map[string]string{"In": first, "Exists": "true", "Gt": strconv.Itoa(bound + 1), "Lt": strconv.Itoa(bound - 1)}[r.Operator]
	if isNeeded {
		labels[r.Key] = value
	}
}

func (f *fitting) build() (c Cluster) {
	taken, added := map[string]bool{}, kube.Labels{}
	for _, g := range f.groups {
		for _, at := range g.places {
			taken[at.name] = true
		}
	}
	number := len(f.groups[0].places)
	for i, g := range f.groups {
		allocatable, count := f.size(g, i == 0)
		c.resized = c.resized || i > 0 || count > len(g.places) || allocatable[kube.CPU].Milli > usualCores*1000
		for j := range count {
			at := place{zone: f.zones[j%len(f.zones)]}
			if j < len(g.places) {
				at = g.places[j]
			}
			for ; at.name == ""; number++ {
				if name := "worker-" + strconv.Itoa(number+1); !taken[name] {
					at.name = name
				}
			}
			n := &kube.Node{Header: kube.Header{APIVersion: "v1", Kind: "Node", Metadata: kube.Meta{Name: at.name, Labels: f.labelsAt(at, g.labels)}}}
			maps.DeleteFunc(n.Metadata.Labels, func(key, value string) bool { // Any node that is written by hand gets these.
				return key == kube.LabelHostname || key == kube.LabelOS && value == "linux" || key == kube.LabelArch && value == "amd64"
			})
			maps.Copy(added, n.Metadata.Labels)
			n.Status.Allocatable, c.Nodes = allocatable, append(c.Nodes, n)
		}
	}
	delete(added, kube.LabelZone)
	c.labels = kube.Keys(added)
	return c
}

// Describe says what the nodes are like.
func (c Cluster) Describe() string {
	zones, sizes := kube.Labels{}, kube.Labels{}
	for _, n := range c.Nodes {
		has := n.Status.Allocatable
		zones[kube.Zone(n.Metadata.Labels)], sizes[has[kube.CPU].Text+" CPUs and "+has[kube.Memory].Text] = "", ""
	}
	sentences := []string{fmt.Sprintf("Your YAML has no Nodes, so the simulation uses %s sample worker nodes in zones %s.",
		words.Number(len(c.Nodes)), words.And(words.Codes(kube.Keys(zones))))}
	if len(sizes) == 1 {
		sentences = append(sentences, fmt.Sprintf("Each has %s of memory.", kube.Keys(sizes)[0]))
	}
	if c.resized {
		sentences = append(sentences, "They are sized to hold your workloads with room to spare.")
	}
	if len(c.labels) > 0 {
		sentences = append(sentences, fmt.Sprintf("They have the labels that your YAML selects, such as %s.", words.Code(c.labels[0])))
	}
	if c.resized || len(c.labels) > 0 {
		sentences = append(sentences, "To use your own nodes, add a Scenario with a line such as `nodePools: [{name: main, instanceType: m6i.xlarge, count: 6}]`.")
	}
	return words.Sentences(sentences...)
}
