package upstream

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	v1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/klog/v2"
	daemonutil "k8s.io/kubernetes/pkg/controller/daemon/util"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/schema"
	"github.com/kubewhen/kubewhen/internal/text/tree"
)

// twins are the real scheduler and the engine. Both receive the same changes.
type twins struct {
	t       testing.TB
	real    *realScheduler
	cluster *placement.Cluster
	budgets []placement.Budget

	nodes           []object // by ID; nil once removed
	pods            []*twinPod
	claims, volumes map[string]object
	// manifests are the objects that are neither nodes nor pods.
	manifests []object
}

type twinPod struct {
	written object
	real    *v1.Pod
	own     *placement.Pod
	owner   object // its ReplicaSet or StatefulSet, or nil
	replica bool
	gone    bool
}

var epoch = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// decoded reads an object as the engine does.
func decoded[T any](t testing.TB, o object) *T {
	root, fault := tree.ParseJSON(string(toJSON(o)))
	require.Nil(t, fault)
	result := new(T)
	require.Empty(t, schema.Decode(root, result, false))
	return result
}

func (w *twins) configure(setting *placement.Setting, configuration object, namespaces, services, budgets []object) {
	setting.Comparisons, setting.Namespaces = true, map[string]kube.Labels{}
	w.manifests = slices.Concat(namespaces, services, budgets)
	if configuration != nil {
		setting.Config, w.manifests = decoded[placement.Config](w.t, configuration), append(w.manifests, configuration)
	}
	for _, o := range namespaces {
		own := decoded[kube.Namespace](w.t, o)
		setting.Namespaces[own.Metadata.Name] = own.Metadata.Labels
		require.NoError(w.t, w.real.informers.Core().V1().Namespaces().Informer().GetStore().Add(typed[v1.Namespace](o)))
	}
	for _, o := range services {
		setting.Services = append(setting.Services, decoded[kube.Service](w.t, o))
		require.NoError(w.t, w.real.informers.Core().V1().Services().Informer().GetStore().Add(typed[v1.Service](o)))
	}
	for _, o := range budgets {
		own := decoded[kube.Budget](w.t, o)
		w.budgets = append(w.budgets, placement.Budget{
			Name: own.Metadata.Name, Namespace: own.Metadata.Namespace, Selector: own.Spec.Selector, Allowed: int(*own.Status.DisruptionsAllowed),
		})
		w.real.budgets.items = append(w.real.budgets.items, typed[policyv1.PodDisruptionBudget](o))
	}
	w.cluster.Apply(placement.Change{Op: placement.Configure, Setting: setting})
}

func nodeName(id int) string {
	if id < 0 {
		return ""
	}
	return fmt.Sprint("n", id)
}

func (w *twins) setNode(id int, o object) {
	if id == len(w.nodes) {
		w.nodes = append(w.nodes, nil)
	}
	if w.nodes[id] == nil {
		w.real.Cache.AddNode(klog.Background(), typed[v1.Node](o))
	} else {
		w.real.Cache.UpdateNode(klog.Background(), typed[v1.Node](w.nodes[id]), typed[v1.Node](o))
	}
	w.nodes[id] = o
	own := decoded[kube.Node](w.t, o)
	if own.Status.Allocatable == nil {
		own.Status.Allocatable = own.Status.Capacity
	}
	w.cluster.Apply(placement.Change{Op: placement.SetNode, NodeID: id, Node: &placement.Node{
		Name: own.Metadata.Name, Labels: own.Metadata.Labels, Taints: own.Spec.Taints, Unschedulable: own.Spec.Unschedulable,
		Allocatable: own.Status.Allocatable, Images: own.Status.Images,
	}})
}

func (w *twins) removeNode(id int) {
	require.NoError(w.t, w.real.Cache.RemoveNode(klog.Background(), typed[v1.Node](w.nodes[id])))
	w.nodes[id] = nil
	w.cluster.Apply(placement.Change{Op: placement.RemoveNode, NodeID: id})
}

// podSketch is what a new pod is made from.
type podSketch struct {
	namespace                   string
	labels, spec, status, owner object
	onlyNode                    string
	// like is an earlier pod with the same spec. The engine should reuse its cached results.
	like *twinPod
}

// addPod creates a Pending pod, or returns nil if the API server rejects it.
func (w *twins) addPod(s podSketch) *twinPod {
	name := fmt.Sprint("p", len(w.pods))
	p := &twinPod{owner: s.owner, replica: s.like != nil, written: labeled(manifest("v1", "Pod", s.namespace, name, object{"spec": s.spec, "status": s.status}), s.labels)}
	if s.owner != nil {
		p.written["metadata"].(object)["ownerReferences"] = []object{{
			"apiVersion": "apps/v1", "kind": s.owner["kind"], "name": s.owner["metadata"].(object)["name"], "uid": "owner", "controller": true,
		}}
	}
	written := typed[v1.Pod](p.written)
	written.UID = types.UID(name)
	if s.onlyNode != "" {
		written.Spec.Affinity = daemonutil.ReplaceDaemonSetPodNodeNameNodeAffinity(written.Spec.Affinity, s.onlyNode)
	}
	var err error
	p.real, err = created(written)
	if err != nil {
		return nil
	}
	own := decoded[kube.Pod](w.t, p.written)
	spec := &own.Spec
	if s.like != nil {
		spec = s.like.own.Shape.Spec
	}
	shape := placement.NewShape(s.namespace, own.Metadata.Labels, spec, w.addOwner(s.owner), &own.Status)
	if s.like != nil && s.like.own.Shape.Labels.String() == shape.Labels.String() {
		shape = s.like.own.Shape
	}
	p.own = &placement.Pod{ID: len(w.pods), Name: s.namespace + "/" + name, Shape: shape, Tie: uint64(len(w.pods)), OnlyNode: s.onlyNode}
	w.pods = append(w.pods, p)
	w.store(p, p.real)
	return p
}

func (w *twins) addOwner(o object) *kube.Selector {
	apps := w.real.informers.Apps().V1()
	switch o["kind"] {
	case nil:
		return nil
	case "ReplicaSet":
		require.NoError(w.t, apps.ReplicaSets().Informer().GetStore().Add(typed[appsv1.ReplicaSet](o)))
	default:
		require.NoError(w.t, apps.StatefulSets().Informer().GetStore().Add(typed[appsv1.StatefulSet](o)))
	}
	return decoded[kube.Selector](w.t, o["spec"].(object)["selector"].(object))
}

func (w *twins) store(p *twinPod, changed *v1.Pod) {
	p.real = changed
	require.NoError(w.t, w.real.informers.Core().V1().Pods().Informer().GetStore().Add(changed))
}

func (p *twinPod) bound() bool { return !p.gone && p.real.Spec.NodeName != "" }

func (w *twins) bind(p *twinPod, id int, started time.Duration) {
	w.real.SchedulingQueue.Delete(klog.Background(), p.real)
	pod := p.real.DeepCopy()
	pod.Spec.NodeName, pod.Status.NominatedNodeName, pod.Status.StartTime = nodeName(id), "", &metav1.Time{Time: epoch.Add(started)}
	w.store(p, pod)
	require.NoError(w.t, w.real.Cache.AddPod(klog.Background(), pod))
	w.cluster.Apply(placement.Change{Op: placement.Bind, Pod: p.own, NodeID: id, Started: started})
}

func (w *twins) terminate(p *twinPod, op placement.Op) {
	pod := p.real.DeepCopy()
	pod.DeletionTimestamp = (&metav1.Time{Time: epoch})
	if op == placement.Preempted {
		pod.Status.Conditions = append(pod.Status.Conditions, v1.PodCondition{Type: v1.DisruptionTarget, Status: v1.ConditionTrue, Reason: v1.PodReasonPreemptionByScheduler})
	}
	require.NoError(w.t, w.real.Cache.UpdatePod(klog.Background(), p.real, pod))
	w.store(p, pod)
	w.cluster.Apply(placement.Change{Op: op, Pod: p.own})
}

func (w *twins) unbind(p *twinPod) {
	require.NoError(w.t, w.real.Cache.RemovePod(klog.Background(), p.real))
	p.gone = true
	w.cluster.Apply(placement.Change{Op: placement.Unbind, Pod: p.own})
}

func (w *twins) nominate(p *twinPod, id int) {
	w.real.SchedulingQueue.Delete(klog.Background(), p.real)
	pod := p.real.DeepCopy()
	pod.Status.NominatedNodeName = nodeName(id)
	w.store(p, pod)
	if id >= 0 {
		w.real.SchedulingQueue.Add(w.real.ctx, pod)
	}
	w.cluster.Apply(placement.Change{Op: placement.Nominate, Pod: p.own, NodeID: id})
}

func podNames(pods []*placement.Pod) []string {
	var names []string
	for _, pod := range pods {
		names = append(names, pod.Name)
	}
	return names
}

// explain runs an attempt in the engine, and converts the result to the same form as the real scheduler's.
func (w *twins) explain(p *twinPod) (placement.Explanation, answer) {
	budgets := func() []placement.Budget { return w.budgets }
	outcome := w.cluster.Schedule(p.own, budgets)
	e, result := w.cluster.Explain(p.own, budgets), newAnswer()
	require.Equal(w.t, outcome, e.Outcome, "Schedule and Explain")
	for _, v := range e.Nodes {
		for _, refusal := range v.Refusals {
			require.NotEmpty(w.t, refusal.Details, refusal.Reason)
		}
		if len(v.Refusals) > 0 {
			result.Rejected[v.Name] = rejection{v.Refusals[0].Plugin, sortedReasons(v.Refusals[0].Reason)}
			continue
		}
		result.Totals[v.Name] = v.Total
		for _, s := range v.Scores {
			result.Scores[v.Name] = append(result.Scores[v.Name], points{s.Plugin, s.Raw, s.Normalized * s.Weight})
		}
	}
	if e.NodeID >= 0 {
		result.Best = e.Best
		require.Contains(w.t, e.Best, nodeName(e.NodeID))
	}
	result.Message, result.Nominated = e.Message, nodeName(e.Nominated)
	result.Victims, result.Displaced = podNames(e.Victims), slices.Sorted(slices.Values(podNames(e.Displaced)))
	for _, c := range e.Candidates {
		result.Candidates[c.Name] = (candidate{podNames(c.Victims), c.Violations})
		if c.Tied {
			result.Tied = append(result.Tied, c.Name)
		}
	}
	slices.Sort(result.Tied)
	return e, result
}
