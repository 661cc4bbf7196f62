package fix

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/edit"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/sim/platform"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// written is the pod spec that a user would edit, such as a Deployment's template rather than the spec of one of its pods.
type written struct {
	item *manifest.Item
	spec *kube.PodSpec
	path string
}

// asWritten is the workload as it appears in the input, before any command changed it.
func asWritten(run *result.Run, w result.Workload) *manifest.Item {
	return cmp.Or(run.Input().Find(w.Key()), w.Item())
}

func writtenFor(run *result.Run, p result.Pod) written {
	item := asWritten(run, run.Root(p))
	if run.Root(p).Object() == nil {
		item, _ = run.Written(p)
	}
	spec, path := kube.SpecOf(item.Object)
	return written{item, spec, path + "."}
}

// step is one small edit that helps a pod pass one scheduler filter.
type step struct {
	title   string
	changes []edit.Change
}

// forPending builds remedies that make the pod pass every filter on one node. It starts with the nodes that come closest.
func forPending(run *result.Run, w result.Workload) (remedies []remedy) {
	p := stuckPod(run, w)
	if !p.Exists() {
		return nil
	}
	at := writtenFor(run, p)
	if p.Gated() {
		return []remedy{at.renewing(run, p, "gates", "Remove the scheduling gates", edit.Remove(at.path+"schedulingGates"))}
	}
	if run.WaitsForOlder(p) {
		return []remedy{recreate(run, w)}
	}
	if p.Created() > 0 && p.Replaces() == result.None && w.TemplateChanges() > 0 {
		remedies = forRollout(run, w)
	}
	attempt := firstFailure(run, p)
	if attempt.ByVolume {
		remedies = append(remedies, forVolumes(run, p, attempt.At)...)
	}
	verdicts := run.Replay().Explain(attempt).Nodes
	slices.SortStableFunc(verdicts, func(a, b placement.Verdict) int { return cmp.Compare(a.Distance(), b.Distance()) })
	const nearest, strengths = 40, 4
	for _, verdict := range verdicts[:min(nearest, len(verdicts))] {
		n := run.Node(verdict.NodeID)
		if n.Timeline().At(0).Unschedulable && len(verdict.Objections()) == 1 {
			remedies = append(remedies, uncordon(n))
		}
		for strength := range strengths {
			var plugins, titles []string
			var changes []edit.Change
			for _, refusal := range verdict.Refusals {
				s := at.stepFor(run, p, n.At(attempt.At), refusal, strength)
				plugins, titles, changes = append(plugins, refusal.Plugin), append(titles, s.title), append(changes, s.changes...)
			}
			if len(titles) > 0 && !slices.Contains(titles, "") {
				remedies = append(remedies, at.renewing(run, p, strings.Join(plugins, " "), words.Capital(words.And(titles)), changes...))
			}
		}
	}
	return remedies
}

func firstFailure(run *result.Run, p result.Pod) history.Attempt {
	return run.Attempts().At(run.Attempts().IndexFunc(func(a history.Attempt) bool { return a.Pod == p.ID() }))
}

// stepFor returns an edit for one failed filter, or an empty step. A greater strength makes a larger change, in case other replicas need it too.
func (at written) stepFor(run *result.Run, p result.Pod, node *history.NodeState, refusal placement.Refusal, strength int) step {
	path := at.path + refusal.Path
	switch refusal.Plugin {
	case "TaintToleration":
		return at.tolerate(run, p, node)
	case "NodeResourcesFit":
		return at.lowerRequests(refusal.Short, strength)
	case "NodeAffinity":
		return at.relaxNodeRules(node)
	case "NodePorts":
		return at.dropHostPorts()
	case "PodTopologySpread":
		if strength == 0 {
			return step{"exclude tainted nodes from the topology spread constraint (`nodeTaintsPolicy: Honor`)",
				[]edit.Change{edit.Set(path+".nodeTaintsPolicy", tree.Str("Honor"))}}
		}
		changes := []edit.Change{edit.Set(path+".whenUnsatisfiable", tree.Str("ScheduleAnyway"))}
		if at.item.Tree().Find(path+".minDomains") != nil {
			changes = append(changes, edit.Remove(path+".minDomains"))
		}
		return step{"make the topology spread constraint a preference (`ScheduleAnyway`)", changes}
	case "InterPodAffinity":
		half, _, _ := strings.Cut(path, "."+kube.RequiredField)
		if terms := at.item.Tree().Find(half + "." + kube.RequiredField); terms != nil && refusal.Path != "" {
			return prefer(half, "podAffinityTerm", terms.Children)
		}
	}
	return step{}
}

// prefer turns the required terms of an affinity into preferred ones.
func prefer(path, field string, terms []*tree.Node) step {
	s := step{title: fmt.Sprintf("make the %s preferred instead of required", words.Code(path[strings.LastIndexByte(path, '.')+1:]))}
	for _, term := range terms {
		s.changes = append(s.changes, edit.Insert(path+"."+kube.PreferredField, tree.MapOf(tree.Int(100).As("weight"), term.As(field)), false))
	}
	s.changes = append(s.changes, edit.Remove(path+"."+kube.RequiredField))
	return s
}

func toleration(t kube.Taint) *tree.Node {
	own := kube.Toleration{Key: t.Key, Value: t.Value, Effect: t.Effect}
	if t.Value == "" {
		own.Operator = "Exists"
	}
	return schema.Encode(&own).Inline()
}

func (at written) tolerate(run *result.Run, p result.Pod, node *history.NodeState) (s step) {
	var taints []string
	for _, t := range node.Taints {
		if t.Effect == kube.PreferNoSchedule || run.Matcher().First(p.Shape().Spec.Tolerations, &t) >= 0 {
			continue
		}
		if strings.HasPrefix(t.Key, "node.kubernetes.io/") {
			return step{} // The node is not Ready or is being removed, so tolerating the taint would not help.
		}
		if t.Key == "CriticalAddonsOnly" || t.Key == platform.DisruptedTaint.Key {
			return step{} // The platform uses these to keep ordinary pods away.
		}
		taints, s.changes = append(taints, t.String()), append(s.changes, edit.Insert(at.path+"tolerations", toleration(t), false))
	}
	s.title = "tolerate " + words.And(words.Codes(taints))
	return s
}

func (at written) relaxNodeRules(node *history.NodeState) (s step) {
	var titles []string
	for _, key := range kube.Keys(at.spec.NodeSelector) {
		if value, found := node.Labels[key]; !found || value != at.spec.NodeSelector[key] {
			titles = append(titles, fmt.Sprintf("remove %s from the `nodeSelector`", words.Code(key)))
			s.changes = append(s.changes, edit.Remove(at.path+"nodeSelector["+key+"]"))
		}
	}
	if !at.spec.RequiredNodes().Matches(node.Name, node.Labels) {
		path := at.path + "affinity.nodeAffinity"
		preferred := prefer(path, "preference", at.item.Tree().Find(path+"."+kube.RequiredField+".nodeSelectorTerms").Items())
		titles, s.changes = append(titles, preferred.title), append(s.changes, preferred.changes...)
	}
	s.title = words.And(titles)
	return s
}

func (at written) dropHostPorts() (s step) {
	for i, container := range at.spec.Containers {
		for j, port := range container.Ports {
			if port.HostPort != 0 {
				s.title = "remove the `hostPort`"
				s.changes = append(s.changes, edit.Remove(tree.Index(tree.Index(at.path+"containers", i)+".ports", j)+".hostPort"))
			}
		}
	}
	return s
}

// lowerRequests subtracts the shortfall from the largest request, and rounds down to a multiple of 10m or 1Mi.
func (at written) lowerRequests(shortfalls []placement.Shortfall, strength int) (s step) {
	var titles []string
	for _, short := range shortfalls {
		path, largest := at.largestRequest(short.Resource)
		unit := int64(1 << 20)
		if short.Resource == kube.CPU {
			unit = 10
		}
		lowered := (largest - (short.Need - short.Free)) / int64(strength+1) / unit * unit
		if lowered <= 0 || kube.IsExtended(short.Resource) || short.Resource == kube.PodCount {
			return step{}
		}
		text := kube.QuantityOf(short.Resource, lowered).Text
		titles = append(titles, fmt.Sprintf("lower the %s request to %s", words.Code(short.Resource), words.Code(text)))
		s.changes = append(s.changes, edit.Set(path, tree.Str(text)))
	}
	s.title = words.And(titles)
	return s
}

func (at written) largestRequest(resource string) (path string, amount int64) {
	consider := func(where string, r *kube.Requirements) {
		request, found := r.Requests[resource]
		if !found {
			request = r.Limits[resource]
		}
		if request.Amount(resource) > amount {
			path, amount = where+"resources.requests["+resource+"]", request.Amount(resource)
		}
	}
	if at.spec.Resources != nil {
		consider(at.path, at.spec.Resources)
	}
	for i := range at.spec.Containers {
		consider(tree.Index(at.path+"containers", i)+".", &at.spec.Containers[i].Resources)
	}
	for i := range at.spec.InitContainers {
		consider(tree.Index(at.path+"initContainers", i)+".", &at.spec.InitContainers[i].Resources)
	}
	return path, amount
}
