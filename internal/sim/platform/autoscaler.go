package platform

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Autoscaler has the settings of the Cluster Autoscaler that affect scale-up.
type Autoscaler struct {
	Groups []Group // This is nil if the input doesn't show the groups' sizes.
	// The autoscaler halts while the unready nodes are more than both OKUnready and UnreadyPercentage of all nodes.
	OKUnready, UnreadyPercentage int
	// Pods with a priority below Expendable don't trigger a scale-up.
	Expendable int
	MaxNodes   int // the most nodes in the whole cluster, or 0
}

// UsualAutoscaler has the defaults of the flags.
var UsualAutoscaler = Autoscaler{OKUnready: 3, UnreadyPercentage: 45, Expendable: -10}

// Group is one of the cloud's groups of machines, with its maximum size.
type Group struct {
	Name string
	Max  int
}

// Holds reports whether a node's name shows that it is in the group. That is so on GKE and AKS.
func (g Group) Holds(node string) bool {
	return strings.HasPrefix(node, strings.TrimSuffix(g.shortName(), "grp")) && (g.IsZonal() || strings.HasSuffix(g.Name, "-vmss"))
}

// IsZonal reports whether the group is one of GKE's, which each cover one zone of a pool.
func (g Group) IsZonal() bool { return strings.HasSuffix(g.Name, "-grp") }

func (g Group) shortName() string { return g.Name[strings.LastIndexByte(g.Name, '/')+1:] }

// PoolAmong returns the longest of the pools' names that the group's name contains, or "". A cloud builds a group's name around that of its pool.
func (g Group) PoolAmong(pools []string) (owner string) {
	for _, pool := range pools {
		if len(pool) > len(owner) && strings.Contains("-"+g.shortName()+"-", "-"+pool+"-") {
			owner = pool
		}
	}
	return owner
}

// AutoscalerContainer returns the index of the container that runs the Cluster Autoscaler in a workload's pods, or -1.
func AutoscalerContainer(workload string, spec *kube.PodSpec) int {
	const name = "cluster-autoscaler"
	return slices.IndexFunc(spec.Containers, func(c kube.Container) bool {
		return strings.Contains(c.Image+" "+workload, name) && !strings.Contains(c.Image+workload, name+"-operator")
	})
}

// autoscalerFlag matches the flags that are read, whose values can't be secret.
var autoscalerFlag = regexp.MustCompile(
	`--(nodes)[= ]["']?(\d{1,6}):(\d{1,6}):([\w./:-]+)|--(ok-total-unready-count|max-total-unready-percentage|expendable-pods-priority-cutoff|max-nodes-total)[= ]["']?(-?\d{1,10})`)

// KeepAutoscalerFlags restores the Cluster Autoscaler's flags in its Deployment. Decoding discards the whole command line.
func KeepAutoscalerFlags(d *kube.Deployment, written *tree.Node) {
	at := AutoscalerContainer(d.Metadata.Name, &d.Spec.Template.Spec)
	if at < 0 {
		return
	}
	own, line := written.Find(tree.Index("spec.template.spec.containers", at)), ""
	for _, argument := range slices.Concat(own.Get("command").Items(), own.Get("args").Items()) {
		line += argument.Text + " "
	}
	if flags := autoscalerFlag.FindAllString(line, -1); flags != nil {
		d.Spec.Template.Spec.Containers[at].Args = append(kube.Sleep{kube.Hidden}, flags...)
	}
}

// ReadFlags applies the flags that KeepAutoscalerFlags has kept.
func (a *Autoscaler) ReadFlags(arguments []string) {
	settings := map[string]*int{
		"ok-total-unready-count": &a.OKUnready, "max-total-unready-percentage": &a.UnreadyPercentage, "expendable-pods-priority-cutoff": &a.Expendable,
		"max-nodes-total": &a.MaxNodes,
	}
	for _, flag := range autoscalerFlag.FindAllStringSubmatch(strings.Join(arguments, " "), -1) {
		if flag[1] != "" {
			a.Groups = append(a.Groups, Group{flag[4], int(number(flag[3]))})
		} else {
			*settings[flag[5]] = int(number(flag[6]))
		}
	}
}

// AutoscalerStatus is the ConfigMap in which the Cluster Autoscaler reports its state. On GKE and AKS, it is the only sign of the autoscaler.
type AutoscalerStatus struct {
	kube.Header
	Data struct {
		Status groupSizes

		_ struct{} `unread:"*"`
	}

	_ struct{} `unread:"*"`
}

var statusKind = kube.Kind{
	Name: "ConfigMap", APIVersion: "v1", Namespaced: true, Rare: true,
	New: func() kube.Object { return &AutoscalerStatus{} }, Validate: func(kube.Object) problem.List { return nil },
}

// StatusKind returns the kind of AutoscalerStatus if that is what the object is, and otherwise nil.
func StatusKind(n *tree.Node, kind string) *kube.Kind {
	if kind == statusKind.Name && n.Value("metadata", "name") == "cluster-autoscaler-status" {
		return &statusKind
	}
	return nil
}

// groupSizes is all that is kept of the status.
type groupSizes []Group

// statusField matches the fields of both formats of the status: YAML, and the plain text of releases before 1.30.
var statusField = regexp.MustCompile(`(?i)\b(name|maxSize)[:=] *["']?([\w./:-]+)`)

// Decode reads the status. A group ends when both of its fields have been seen, because their order varies.
func (s *groupSizes) Decode(n *tree.Node) error {
	fields := map[string]string{}
	for _, field := range statusField.FindAllStringSubmatch(n.Text, -1) {
		fields[strings.ToLower(field[1])] = field[2]
		if len(fields) == 2 {
			*s = append(*s, Group{fields["name"], int(number(fields["maxsize"]))})
			clear(fields)
		}
	}
	return nil
}

// Encode is the reverse of Decode.
func (s *groupSizes) Encode() *tree.Node {
	text := "nodeGroups:\n"
	for _, group := range *s {
		text += "- name: " + group.Name + "\n  health: {maxSize: " + strconv.Itoa(group.Max) + "}\n"
	}
	return tree.Str(text)
}
