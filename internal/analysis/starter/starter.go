// Package starter adds objects and events to the YAML, so that someone who has none can build a scenario. Each addition fits what is already there.
package starter

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/knob"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/kube/taint"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// Name identifies something that can be added.
type Name string

// These can be added.
const (
	Workload    Name = "workload"
	CronJob     Name = "cronjob"
	Node        Name = "node"
	TaintedNode Name = "tainted-node"
	Toleration  Name = "toleration"
	Budget      Name = "pdb"
	Failure     Name = "failure"
)

// Choice is an entry of the Add dialog.
type Choice struct {
	Name        Name
	Title, Help string
	Kind        string // This is the kind of the new object. It is empty if the addition goes into an existing object.
}

// Choices lists what can be added.
var Choices = []Choice{
	{Workload, "Workload", "A Deployment with three replicas", "Deployment"},
	{CronJob, "CronJob", "A Job that runs every five minutes", "CronJob"},
	{Node, "Node", "A worker in the zone that has the fewest", "Node"},
	{TaintedNode, "Tainted node", "A worker that pods must tolerate", "Node"},
	{Toleration, "Toleration", "Lets a workload run on a tainted node", ""},
	{Budget, "PDB", "Limits how many pods a drain can evict", "PodDisruptionBudget"},
	{Failure, "Node failure", "A node stops sending heartbeats", ""},
}

// NeedsWorkload reports whether a workload must be added first, because the addition would have nothing to act on.
func NeedsWorkload(run *result.Run, name Name) bool {
	switch name {
	case Toleration:
		return subject(run, "", func(*manifest.Item) bool { return true }) == nil
	case Budget:
		return subject(run, "", hasLabels) == nil
	case Failure:
		return !run.HasWorkloads() && run.Pods().Len() == 0
	case Workload, CronJob, Node, TaintedNode:
	}
	return false
}

// subject returns the selected workload if it suits the addition, and otherwise the first one that does. It prefers one that isn't a CronJob.
func subject(run *result.Run, selected string, suits func(*manifest.Item) bool) (found *manifest.Item) {
	for _, item := range run.Input().Items {
		if knob.HasKnobs(item) && !item.Sample && suits(item) && (found == nil || item.ID == selected || found.Kind == "CronJob" && found.ID != selected) {
			found = item
		}
	}
	return found
}

// unusedName numbers a name if an object of that kind already has it.
func unusedName(run *result.Run, kind, namespace, wanted string) string {
	name := wanted
	for count := 2; run.Input().Find(kube.ID(kind, namespace, name)) != nil; count++ {
		name = wanted + "-" + strconv.Itoa(count)
	}
	return name
}

// Manifest returns the YAML of a new workload, CronJob, node or PDB. The selected object is the ID of the workload that the user is looking at.
func Manifest(run *result.Run, name Name, selected string) (string, error) {
	switch name {
	case Workload:
		return workload(run), nil
	case CronJob:
		return strings.NewReplacer("report", unusedName(run, "CronJob", "default", "report"), "30 2 * * *", "*/5 * * * *").
			Replace(kube.FindResource("cronjob").SampleText()), nil
	case Node, TaintedNode:
		return nodes(run, name == TaintedNode), nil
	case Budget:
		return budget(run, selected)
	case Toleration, Failure:
	}
	return "", errors.New("that can't be added")
}

// workload returns a new Deployment. If the input has a PDB but no pods yet, the PDB selects the Deployment's pods.
func workload(run *result.Run) string {
	sample := kube.FindResource("deployment").SampleText()
	for _, item := range run.Input().Items {
		pdb, is := item.Object.(*kube.Budget)
		if !is || run.HasWorkloads() || pdb.Spec.Selector == nil {
			continue
		}
		labels := tree.MapOf(tree.Str("web").As("app"))
		for _, key := range kube.Keys(pdb.Spec.Selector.MatchLabels) {
			labels = labels.With(key, tree.Str(pdb.Spec.Selector.MatchLabels[key]))
		}
		for _, term := range pdb.Spec.Selector.MatchExpressions {
			if term.Operator == "In" {
				labels = labels.With(term.Key, tree.Str(term.Values[0]))
			}
		}
		return strings.NewReplacer("{app: web}", strings.TrimSpace(labels.Inline().YAML()),
			"\n  name: web\n", "\n  name: web\n  namespace: "+tree.Str(pdb.Metadata.Namespace).YAML()).Replace(sample)
	}
	return strings.ReplaceAll(sample, "web", unusedName(run, "Deployment", "default", "web"))
}

// nodes returns a new node. The sample nodes disappear once the input has a Node, so they are written out along with the first one.
func nodes(run *result.Run, tainted bool) string {
	var names []string
	perZone := map[string]int{}
	for n := range run.Settled().Nodes().Values() {
		names = append(names, n.Name())
		perZone[kube.Zone(n.Labels())]++
	}
	delete(perZone, "")
	zones := kube.Keys(perZone)
	if !slices.ContainsFunc(zones, func(zone string) bool { return len(zone) > 1 }) { // These are sample zones, so the node may start another one.
		zones = append(zones, "a", "b", "c")
	}
	number := 1
	for slices.Contains(names, "worker-"+strconv.Itoa(number)) {
		number++
	}
	added := nodeText("worker-"+strconv.Itoa(number), slices.MinFunc(zones, func(a, b string) int { return perZone[a] - perZone[b] }))
	added = strings.Replace(added, `pods: "110"`, `pods: "110"`+devices(run), 1)
	if tainted {
		added += "spec:\n  taints:\n  - " + schema.Encode(new(wantedTaint(run))).Inline().YAML()
	}
	return strings.Join(append(run.Settled().SampleNodes(), added), "---\n")
}

// devices lists the extended resources that the input's containers request, such as GPUs, as further entries of a node's allocatable resources.
func devices(run *result.Run) (entries string) {
	const usual = 4
	amounts := map[string]int64{}
	for _, item := range run.Input().Items {
		spec, _ := kube.SpecOf(item.Object)
		for i := 0; spec != nil && i < len(spec.Containers); i++ {
			for resource, limit := range spec.Containers[i].Resources.Limits { // A request for an extended resource must equal its limit.
				if kube.IsExtended(resource) {
					amounts[resource] = max(usual, amounts[resource], limit.Amount(resource))
				}
			}
		}
	}
	for _, resource := range kube.Keys(amounts) {
		entries += ", " + resource + `: "` + strconv.FormatInt(amounts[resource], 10) + `"`
	}
	return entries
}

func nodeText(name, zone string) string {
	scalar := func(text string) string { return strings.TrimSpace(tree.Str(text).YAML()) }
	return strings.NewReplacer("worker-1", scalar(name), "zone: a", "zone: "+scalar(zone)).Replace(kube.FindResource("node").SampleText())
}

// wantedTaint returns a taint that the input's first toleration accepts, or else a sample taint.
func wantedTaint(run *result.Run) kube.Taint {
	for _, t := range run.OwnTolerations() {
		bound, _ := kube.ParseDecimal(t.Value)
		wanted := kube.Taint{Key: t.Key, Value: t.Value, Effect: cmp.Or(t.Effect, kube.NoSchedule)}
		switch t.Operator {
		case "Gt":
			wanted.Value = strconv.FormatInt(bound+max(1, bound/4), 10)
		case "Lt":
			wanted.Value = strconv.FormatInt(max(0, bound/2), 10)
		}
		if t.Key != "" {
			return wanted
		}
	}
	if run.Input().Find(manifest.GatesID) != nil {
		return kube.Taint{Key: "score", Value: "50", Effect: kube.NoSchedule}
	}
	return kube.Taint{Key: "dedicated", Value: "batch", Effect: kube.NoSchedule}
}

func hasLabels(item *manifest.Item) bool {
	replicated := kube.ReplicatedOf(item.Object)
	return replicated != nil && len(replicated.Template.Metadata.Labels) > 0
}

// budget returns a PDB for a workload that has none. A second PDB on the same pods would make every eviction fail.
func budget(run *result.Run, selected string) (string, error) {
	item := subject(run, selected, func(item *manifest.Item) bool {
		return hasLabels(item) && !slices.ContainsFunc(run.Input().Items, func(other *manifest.Item) bool {
			pdb, is := other.Object.(*kube.Budget)
			return is && pdb.Metadata.Namespace == item.Object.Head().Metadata.Namespace && pdb.Spec.Selector != nil &&
				pdb.Spec.Selector.Matches(kube.ReplicatedOf(item.Object).Template.Metadata.Labels)
		})
	})
	if item == nil {
		return "", errors.New("every workload already has a PDB")
	}
	namespace := item.Object.Head().Metadata.Namespace
	pdb := &kube.Budget{Header: kube.Header{APIVersion: "policy/v1", Kind: "PodDisruptionBudget"}}
	pdb.Metadata.Name = unusedName(run, pdb.Kind, namespace, item.Name())
	if namespace != "default" {
		pdb.Metadata.Namespace = namespace
	}
	pdb.Spec.MaxUnavailable = &kube.Portion{Value: 1}
	pdb.Spec.Selector = &kube.Selector{MatchLabels: kube.ReplicatedOf(item.Object).Template.Metadata.Labels}
	return schema.Encode(pdb).YAML(), nil
}

// NewToleration returns a workload and the change that adds a toleration to it. The toleration is for a taint that the workload doesn't tolerate yet.
// If there is none, it shortens the wait on an unreachable node.
func NewToleration(run *result.Run, selected string) (*manifest.Item, edit.Change, error) {
	const shortWait = 60
	var wanted []kube.Taint
	for _, own := range run.OwnTaints() {
		wanted = append(wanted, own.Taint)
	}
	for _, t := range append(wanted, kube.Taint{Key: taint.Unreachable, Effect: kube.NoExecute}) {
		item := subject(run, selected, func(item *manifest.Item) bool {
			spec, _ := kube.SpecOf(item.Object)
			return run.Matcher().First(spec.Tolerations, &t) < 0
		})
		if item == nil {
			continue
		}
		toleration := taint.Needed(t)
		if value, numeric := kube.ParseDecimal(t.Value); numeric && run.Input().Find(manifest.GatesID) != nil && run.Matcher().Comparisons {
			toleration.Operator, toleration.Value = "Gt", strconv.FormatInt(min(value-1, value/2), 10)
		} else if t.Key == taint.Unreachable {
			toleration.TolerationSeconds = new(int64(shortWait))
		}
		_, path := kube.SpecOf(item.Object)
		return item, edit.Insert(path+".tolerations", schema.Encode(&toleration), false), nil
	}
	return nil, nil, errors.New("every workload already tolerates every taint. Add a tainted node first")
}

// NodeToFail returns the node with the most pods at a time, among those that no event fails.
func NodeToFail(run *result.Run, at result.Time) (string, error) {
	pods := make([]int, run.Nodes().Len())
	for p := range run.Pods().Values() {
		if p.RunningAt(at) {
			pods[p.Node()]++
		}
	}
	healthy := run.Nodes().Filter(func(n result.Node) bool {
		return n.At(at) != nil && !n.Timeline().ContainsFunc(func(state history.NodeState) bool { return !state.Up() })
	})
	if len(healthy) == 0 {
		return "", errors.New("every node already fails. Add a node first")
	}
	return slices.MaxFunc(healthy, func(a, b result.Node) int { return pods[a.ID()] - pods[b.ID()] }).Name(), nil
}
