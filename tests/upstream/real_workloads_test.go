package upstream

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta/testrestmapper"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes/scheme"
	scalefake "k8s.io/client-go/scale/fake"
	clienttesting "k8s.io/client-go/testing"
	"k8s.io/client-go/util/flowcontrol"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"k8s.io/kubernetes/pkg/controller/daemon"
	"k8s.io/kubernetes/pkg/controller/deployment"
	"k8s.io/kubernetes/pkg/controller/disruption"
	"k8s.io/kubernetes/pkg/controller/job"
	"k8s.io/kubernetes/pkg/controller/replicaset"
	"k8s.io/kubernetes/pkg/controller/statefulset"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/load"
	input "github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/sim"
)

// moments maps each kind of event to the times when it happened. Pods are identified by their image, and by their ordinal or index if they have one.
type moments map[string][]time.Duration

func (m moments) add(what string, at time.Duration) {
	if at != result.Never {
		m[what] = append(m[what], max(0, at))
	}
}

type life struct {
	kind                          string
	created, ready, deleted, gone time.Duration
}

// addLife skips a pod that is deleted in the same instant as it is created. A race decides whether such a pod exists at all, and whether it is scheduled.
func (m moments) addLife(l life) {
	if l.deleted < l.created+exactly {
		return
	}
	for what, at := range map[string]time.Duration{" created": l.created, " ready": l.ready, " deleted": l.deleted, " gone": l.gone} {
		m.add(l.kind+what, at)
	}
}

func podKind(image string, labels map[string]string) string {
	return image + "/" + labels["apps.kubernetes.io/pod-index"] + labels["batch.kubernetes.io/job-completion-index"]
}

// realWorkloads runs the real workload controllers and the disruption controller on the same scenario as the engine.
type realWorkloads struct {
	*realPods
	objects []object
	actions []action
	seen    moments
	// anyNode and minReady are used only for a DaemonSet.
	anyNode  bool
	minReady time.Duration
	lives    map[types.UID]*life
	made     map[string]int
	// ties records when the engine deleted each pod. It is keyed by podKind, and each list is in creation order.
	ties map[string][]time.Duration
}

var mapper = testrestmapper.TestOnlyStaticRESTMapper(scheme.Scheme)

func newRealWorkloads(nodes ...string) *realWorkloads {
	r := &realWorkloads{
		realPods: &realPods{realAPI: newRealAPI(), start: time.Now().Truncate(time.Second).Add(time.Minute), cordoned: map[string]bool{}, dead: map[string]bool{}, lost: map[string]bool{}},
		seen:     moments{}, lives: map[types.UID]*life{}, made: map[string]int{}, ties: map[string][]time.Duration{},
	}
	r.creating, r.written = r.admit, func(was, is runtime.Object) {
		r.record(was, is)
		r.podWritten(was, is)
	}
	for _, name := range nodes {
		r.objects = append(r.objects, r.addNode(name))
	}
	r.launch = r.controllers
	return r
}

func (r *realWorkloads) addNode(name string) object {
	node := manifest("v1", "Node", "", name, nil)
	utilruntime.Must(r.Tracker().Add(typed[v1.Node](node)))
	r.nodes = append(r.nodes, name)
	return node
}

// controllers creates the controllers for the kinds that the scenario uses.
func (r *realWorkloads) controllers(ctx context.Context, factory informers.SharedInformerFactory) (runs []func()) {
	apps, pods := factory.Apps().V1(), factory.Core().V1().Pods()
	add := func(controller interface{ Run(context.Context, int) }, err error) {
		utilruntime.Must(err)
		runs = append(runs, func() { controller.Run(ctx, 1) })
	}
	uses := func(kind string) bool {
		return strings.Contains(fmt.Sprint(r.objects, r.actions), "kind:"+kind+" ")
	}
	if uses("Deployment") {
		add(deployment.NewDeploymentController(ctx, apps.Deployments(), apps.ReplicaSets(), pods, r))
	}
	if uses("Deployment") || uses("ReplicaSet") {
		add(replicaset.NewReplicaSetController(ctx, apps.ReplicaSets(), pods, r, replicaset.BurstReplicas), nil)
	}
	if uses("StatefulSet") {
		add(statefulset.NewStatefulSetController(ctx, pods, apps.StatefulSets(), factory.Core().V1().PersistentVolumeClaims(), apps.ControllerRevisions(), r), nil)
	}
	if uses("DaemonSet") {
		add(daemon.NewDaemonSetsController(ctx, apps.DaemonSets(), apps.ControllerRevisions(), pods, factory.Core().V1().Nodes(), r,
			flowcontrol.NewBackOff(time.Second, 15*time.Minute)))
	}
	if uses("Job") {
		add(job.NewController(ctx, r, pods, factory.Batch().V1().Jobs(), nil, nil))
	}
	if uses("PodDisruptionBudget") {
		scales := &scalefake.FakeScaleClient{}
		scales.AddReactor("get", "*", func(clienttesting.Action) (bool, runtime.Object, error) { return true, nil, fmt.Errorf("no scale") })
		controller := disruption.NewDisruptionController(ctx, pods, factory.Policy().V1().PodDisruptionBudgets(), factory.Core().V1().ReplicationControllers(),
			apps.ReplicaSets(), apps.Deployments(), apps.StatefulSets(), r, mapper, scales, r.Discovery())
		add(controller, nil)
	}
	return runs
}

// admit gives a Job its selector. It gives a pod the UID that makes the real controller break a tie as the engine did.
func (r *realWorkloads) admit(o runtime.Object) {
	switch o := o.(type) {
	case *batchv1.Job:
		o.Spec.Template.Labels[batchv1.ControllerUidLabel], o.Spec.Template.Labels[batchv1.JobNameLabel] = string(o.UID), o.Name
		o.Spec.Selector = &metav1.LabelSelector{MatchLabels: map[string]string{batchv1.ControllerUidLabel: string(o.UID)}}
	case *v1.Pod:
		o.Status.Phase = v1.PodPending
		kind := podKind(o.Spec.Containers[0].Image, o.Labels)
		r.made[kind]++
		if made := r.made[kind] - 1; made < len(r.ties[kind]) {
			o.UID = types.UID(fmt.Sprintf("%020d-%s", r.ties[kind][made], o.UID))
		}
	}
}

func (r *realWorkloads) record(was, is runtime.Object) {
	now := time.Since(r.start)
	before, _ := was.(*v1.Pod)
	switch o := is.(type) {
	case nil:
		r.lives[before.UID].gone = now
	case *v1.Pod:
		if before == nil {
			r.lives[o.UID] = &life{podKind(o.Spec.Containers[0].Image, o.Labels), now, result.Never, result.Never, result.Never}
		}
		if l := r.lives[o.UID]; o.DeletionTimestamp != nil {
			l.deleted = min(l.deleted, now)
		} else if podutil.IsPodReady(o) && l.ready == result.Never {
			l.ready = now
			r.nudge(o)
		}
	case *appsv1.Deployment:
		if late := "ProgressDeadlineExceeded"; strings.Contains(o.Status.String(), late) && !strings.Contains(was.(*appsv1.Deployment).Status.String(), late) {
			r.seen.add(late, now)
		}
	case *batchv1.Job:
		for _, c := range o.Status.Conditions {
			if what := map[batchv1.JobConditionType]string{batchv1.JobComplete: "Completed", batchv1.JobFailed: c.Reason}[c.Type]; what != "" && r.seen[what] == nil {
				r.seen.add(what, now)
			}
		}
	}
}

func resourceOf(o object) schema.GroupVersionResource {
	return schema.FromAPIVersionAndKind(o["apiVersion"].(string), "").GroupVersion().WithResource(strings.ToLower(o["kind"].(string)) + "s")
}

func (r *realWorkloads) store(o object) {
	decoded, _, err := scheme.Codecs.UniversalDeserializer().Decode(toJSON(o), nil, nil)
	utilruntime.Must(err)
	decoded.GetObjectKind().SetGroupVersionKind(schema.GroupVersionKind{})
	_, err = r.create(resourceOf(o), decoded)
	utilruntime.Must(err)
}

// on adds an event to the scenario. Its effect on the real cluster runs under the lock.
func (r *realWorkloads) on(at time.Duration, event object, do func()) {
	r.actions = append(r.actions, action{at, event, func() {
		r.lock.Lock()
		defer r.lock.Unlock()
		do()
	}})
}

// nudge makes the DaemonSet controller sync as soon as a pod becomes available. Otherwise the controller would sync 1s later.
func (r *realWorkloads) nudge(pod *v1.Pod) {
	if r.minReady > 0 {
		r.after(r.minReady+time.Microsecond, pod, func(pod *v1.Pod) {
			utilruntime.Must(r.editPod(pod.Name, "status", func(pod *v1.Pod) { pod.Status.Message = "available" }))
		})
	}
}

// withoutOldImages drops the image from deletion events. It is needed for a controller that chooses among old pods at random.
func (m moments) withoutOldImages() moments {
	merged := moments{}
	for what, list := range m {
		if _, state, _ := strings.Cut(what, " "); state == "deleted" || state == "gone" {
			what = state
		}
		merged[what] = append(merged[what], list...)
	}
	return merged
}

// compare runs the scenario on both sides. It returns the first difference, or "".
func (r *realWorkloads) compare(t *testing.T, duration, tolerance time.Duration) string {
	slices.SortStableFunc(r.actions, func(a, b action) int { return int(a.at - b.at) })
	_, text := evaluate(t, r.objects, object{"start": r.start, "duration": duration.String()}, r.actions)
	run := result.Finish(sim.New(load.NewLoader().Load(input.File{Text: text}), sim.Options{Now: r.start}))
	ours := moments{}
	for p := range run.Pods().Values() {
		kind := podKind(p.Shape().Spec.Containers[0].Image, p.Shape().Labels)
		r.ties[kind] = append(r.ties[kind], p.Deleted())
		ours.addLife(life{kind, p.Created(), p.ReadyAt(), p.Deleted(), p.Gone()})
	}
	for i := range run.EventCount() {
		e := run.Event(i)
		if strings.HasSuffix(e.Reason, "Exceeded") || slices.Contains([]string{"Completed", "PodFailurePolicy", "FailedIndexes", "SuccessfulRescale"}, e.Reason) {
			ours.add(e.Reason, e.At)
		}
	}
	r.lock.Lock()
	for _, o := range r.objects[len(r.nodes):] {
		r.store(o)
	}
	r.lock.Unlock()
	r.controlPlane.start()
	r.play(r.start, r.actions, duration+tolerance)
	r.lock.Lock()
	defer r.lock.Unlock()
	r.over = true
	for _, l := range r.lives {
		r.seen.addLife(*l)
	}
	if r.anyNode {
		ours, r.seen = ours.withoutOldImages(), r.seen.withoutOldImages()
	}

	first, report := duration, ""
	for _, what := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Keys(ours)), slices.Collect(maps.Keys(r.seen)))))) {
		slices.Sort(ours[what])
		slices.Sort(r.seen[what])
		here, there := append(slices.Clone(ours[what]), duration), append(slices.Clone(r.seen[what]), duration)
		for i := range min(len(here), len(there)) {
			if at := min(here[i], there[i]); (here[i]-there[i]).Abs() > tolerance && at < first {
				first, report = at, fmt.Sprintf("they part at %s\n%s: here %v, really %v\n%s", at, what, ours[what], r.seen[what], text)
			}
		}
	}
	return report
}
