package upstream

import (
	"cmp"
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
)

var budgetResource = policyv1.SchemeGroupVersion.WithResource("poddisruptionbudgets")

// evict reimplements the eviction subresource, because the real one needs etcd. It uses the PDB status from the real controller.
// It reports whether kubectl should retry.
func (r *realPods) evict(name string) (retry bool) {
	stored, err := r.Tracker().Get(podResource, "default", name)
	if err != nil {
		return false
	}
	pod := stored.(*v1.Pod)
	list, err := r.Tracker().List(budgetResource, policyv1.SchemeGroupVersion.WithKind("PodDisruptionBudget"), "default")
	utilruntime.Must(err)
	budgets := slices.DeleteFunc(list.(*policyv1.PodDisruptionBudgetList).Items, func(b policyv1.PodDisruptionBudget) bool {
		selector, _ := metav1.LabelSelectorAsSelector(b.Spec.Selector)
		return !selector.Matches(labels.Set(pod.Labels))
	})
	if pod.Status.Phase == v1.PodRunning && pod.DeletionTimestamp == nil && len(budgets) > 0 {
		b := budgets[0]
		always := b.Spec.UnhealthyPodEvictionPolicy != nil && *b.Spec.UnhealthyPodEvictionPolicy == policyv1.AlwaysAllow
		switch {
		case len(budgets) > 1:
			return false
		case !podutil.IsPodReady(pod) && (always || b.Status.CurrentHealthy >= b.Status.DesiredHealthy && b.Status.DesiredHealthy > 0):
		case b.Status.ObservedGeneration < b.Generation || b.Status.DisruptionsAllowed == 0:
			return true
		default:
			_, err = r.update(budgetResource, b.Name, "status", func(o runtime.Object) runtime.Object {
				status := &o.(*policyv1.PodDisruptionBudget).Status
				if status.DisruptedPods == nil {
					status.DisruptedPods = map[string]metav1.Time{}
				}
				status.DisruptionsAllowed--
				status.DisruptedPods[name] = metav1.Now()
				return o
			})
			utilruntime.Must(err)
		}
	}
	if pod.DeletionTimestamp == nil {
		utilruntime.Must(r.editPod(name, "status", func(pod *v1.Pod) {
			pod.Status.Conditions = append(pod.Status.Conditions, v1.PodCondition{Type: v1.DisruptionTarget, Status: v1.ConditionTrue})
		}))
	}
	utilruntime.Must(r.deletePod(name, nil))
	return false
}

// drain requests the eviction of the node's pods, and retries every 5s. It goes from oldest to newest, whereas kubectl's requests would race.
func (r *realPods) drain(node string) {
	r.cordoned[node] = true
	pods := slices.DeleteFunc(r.pods(), func(pod v1.Pod) bool { return pod.Spec.NodeName != node })
	slices.SortFunc(pods, func(a, b v1.Pod) int {
		return cmp.Or(a.CreationTimestamp.Round(time.Second).Compare(b.CreationTimestamp.Round(time.Second)), cmp.Compare(a.Name, b.Name))
	})
	var ask func()
	ask = func() {
		pods = slices.DeleteFunc(pods, func(pod v1.Pod) bool { return !r.evict(pod.Name) })
		time.AfterFunc(5*time.Second, func() {
			r.lock.Lock()
			defer r.lock.Unlock()
			if len(pods) > 0 && !r.over {
				ask()
			}
		})
	}
	ask()
}
