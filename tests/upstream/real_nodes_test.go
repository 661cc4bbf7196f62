package upstream

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	coordinationv1 "k8s.io/api/coordination/v1"
	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/client-go/informers"
	clienttesting "k8s.io/client-go/testing"
	"k8s.io/kubernetes/pkg/api/legacyscheme"
	"k8s.io/kubernetes/pkg/apis/core"
	"k8s.io/kubernetes/pkg/controller/nodelifecycle"
	"k8s.io/kubernetes/pkg/controller/tainteviction"
	"k8s.io/kubernetes/plugin/pkg/admission/defaulttolerationseconds"

	"github.com/kubewhen/kubewhen/engine/report"
)

// realNodes is the node lifecycle and taint eviction controllers, with scripted kubelets.
type realNodes struct {
	*controlPlane
	objects []object
	silent  map[string]bool
	evicted map[string]time.Time
	tainted map[string][]time.Time // by zone
}

var (
	podResource   = v1.SchemeGroupVersion.WithResource("pods")
	leaseResource = coordinationv1.SchemeGroupVersion.WithResource("leases")
)

func newRealNodes(grace time.Duration) *realNodes {
	r := &realNodes{controlPlane: newControlPlane(), silent: map[string]bool{}, evicted: map[string]time.Time{}, tainted: map[string][]time.Time{}}
	r.guardNodes(func(node *v1.Node) { r.tainted[node.Labels[zone]] = append(r.tainted[node.Labels[zone]], time.Now()) })
	r.react("delete", "pods", func(action clienttesting.Action) (bool, runtime.Object, error) {
		r.evicted["default/"+action.(clienttesting.DeleteAction).GetName()] = time.Now()
		return false, nil, nil
	})
	r.launch = func(ctx context.Context, factory informers.SharedInformerFactory) []func() {
		const monitorPeriod = 5*time.Second + time.Microsecond // Real passes drift. Exact ones would coincide with the tainting tick.
		pods, nodes := factory.Core().V1().Pods(), factory.Core().V1().Nodes()
		lifecycle, err := nodelifecycle.NewNodeLifecycleController(ctx, factory.Coordination().V1().Leases(), pods, nodes, factory.Apps().V1().DaemonSets(),
			r, monitorPeriod, time.Minute, grace, 0.1, 0.01, 50, 0.55)
		utilruntime.Must(err)
		eviction, err := tainteviction.New(ctx, r, pods, nodes, "taint-eviction-controller")
		utilruntime.Must(err)
		return []func(){func() { lifecycle.Run(ctx) }, func() { eviction.Run(ctx) }}
	}
	return r
}

// addNode starts a kubelet that renews its lease every 10s, with a random phase, until the test ends.
func (r *realNodes) addNode(t *testing.T, d *dice, name string, labels object) {
	written := object{"apiVersion": "v1", "kind": "Node", "metadata": object{"name": name, "labels": labels}}
	r.objects = append(r.objects, written)
	lease := &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: v1.NamespaceNodeLease}}
	lease.Spec.RenewTime = new(metav1.NowMicro())
	utilruntime.Must(r.Tracker().Add(typed[v1.Node](written)))
	utilruntime.Must(r.Tracker().Add(lease))
	r.post(name, v1.ConditionTrue)
	phase := time.Duration(d.IntN(10_000))*time.Millisecond + time.Millisecond/2
	go func() {
		for pause := phase; ; pause = 10 * time.Second {
			select {
			case <-t.Context().Done():
				return
			case <-time.After(pause):
			}
			r.lock.Lock()
			if !r.silent[name] {
				lease.Spec.RenewTime, lease.ResourceVersion = new(metav1.NowMicro()), r.nextVersion()
				utilruntime.Must(r.Tracker().Update(leaseResource, lease, lease.Namespace))
			}
			r.lock.Unlock()
		}
	}()
}

func (r *realNodes) editNode(name string, edit func(*v1.Node)) {
	r.lock.Lock()
	defer r.lock.Unlock()
	_, err := r.writeNode(name, func(node *v1.Node) error {
		edit(node)
		return nil
	})
	utilruntime.Must(err)
}

func (r *realNodes) post(name string, ready v1.ConditionStatus) {
	r.editNode(name, func(node *v1.Node) {
		r.silent[name] = false
		node.Status.Conditions = []v1.NodeCondition{{Type: v1.NodeReady, Status: ready, LastHeartbeatTime: metav1.Now()}}
	})
}

// health returns a fail, notReady or recover event.
func (r *realNodes) health(at time.Duration, verb string, names ...string) action {
	return action{at, object{verb: names}, func() {
		for _, name := range names {
			switch verb {
			case "notReady":
				r.post(name, v1.ConditionFalse)
			case "recover":
				r.post(name, v1.ConditionTrue)
			default:
				r.lock.Lock()
				r.silent[name] = true
				r.lock.Unlock()
			}
		}
	}}
}

// taint sets a NoExecute taint, or removes it if the value is empty.
func (r *realNodes) taint(at time.Duration, name, key, value string) action {
	command := fmt.Sprintf("kubectl taint nodes %s %s=%s:NoExecute --overwrite", name, key, value)
	if value == "" {
		command = fmt.Sprintf("kubectl taint nodes %s %s-", name, key)
	}
	return action{at, object{"run": command}, func() {
		r.editNode(name, func(node *v1.Node) {
			node.Spec.Taints = slices.DeleteFunc(node.Spec.Taints, func(t v1.Taint) bool { return t.Key == key })
			if value != "" {
				node.Spec.Taints = append(node.Spec.Taints, v1.Taint{Key: key, Value: value, Effect: v1.TaintEffectNoExecute})
			}
		})
	}}
}

func boundPod(name, node string, tolerations []object) object {
	return object{
		"apiVersion": "v1", "kind": "Pod", "metadata": object{"name": name, "namespace": "default"},
		"spec": object{"nodeName": node, "tolerations": tolerations, "containers": []object{{"name": "c", "image": "i"}}},
	}
}

// admitted passes a pod through the real admission plugin that adds the default tolerations.
func admitted(written object) *v1.Pod {
	var internal core.Pod
	pod := typed[v1.Pod](written)
	utilruntime.Must(legacyscheme.Scheme.Convert(pod, &internal, nil))
	request := admission.NewAttributesRecord(&internal, nil, core.Kind("Pod").WithVersion("v1"), pod.Namespace, pod.Name, podResource, "", admission.Create, nil, false, nil)
	utilruntime.Must(defaulttolerationseconds.NewDefaultTolerationSeconds().Admit(context.Background(), request, nil))
	utilruntime.Must(legacyscheme.Scheme.Convert(&internal, pod, nil))
	return pod
}

func (r *realNodes) addPod(written object) {
	r.objects = append(r.objects, written)
	utilruntime.Must(r.Tracker().Add(admitted(written)))
}

// compareEvictions checks that both sides evict the same pods. Each real eviction must fall within the engine's range, or at most slack after it.
func (r *realNodes) compareEvictions(t *testing.T, ours *report.Report, slack time.Duration, text string) {
	var expected, actual []string
	for pod := range r.evicted {
		expected = append(expected, pod)
	}
	for _, e := range ours.Evictions {
		actual = append(actual, e.Pod)
		if at, evicted := r.evicted[e.Pod]; evicted {
			assert.WithinRange(t, at, e.Earliest, e.Latest.Add(slack), "%s\n%s", e.Pod, text)
		}
	}
	assert.ElementsMatch(t, expected, actual, text)
}
