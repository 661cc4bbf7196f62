package upstream

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
)

// realPods stands in for the scheduler and the kubelets. Each pod behaves as its annotations specify.
type realPods struct {
	*realAPI
	start      time.Time
	nodes      []string
	cordoned   map[string]bool
	dead, lost map[string]bool
	lag        time.Duration // how far the scheduler lags behind the controllers
	over       bool
}

// after calls act on a pod after a delay, if the pod still exists and its node is alive.
func (r *realPods) after(d time.Duration, pod *v1.Pod, act func(*v1.Pod)) {
	time.AfterFunc(d, func() {
		r.lock.Lock()
		defer r.lock.Unlock()
		if now, err := r.Tracker().Get(podResource, "default", pod.Name); err == nil && now.(*v1.Pod).UID == pod.UID && !r.dead[now.(*v1.Pod).Spec.NodeName] && !r.over {
			act(now.(*v1.Pod))
		}
	})
}

func annotated(pod *v1.Pod, key string) (time.Duration, bool) {
	d, err := time.ParseDuration(pod.Annotations["kubewhen/"+key])
	return d, err == nil
}

func (r *realPods) podWritten(was, is runtime.Object) {
	before, _ := was.(*v1.Pod)
	switch pod, isPod := is.(*v1.Pod); {
	case !isPod:
	case before == nil:
		r.after(r.lag, pod, r.schedule)
	case pod.DeletionTimestamp != nil && !ended(pod) && (before.DeletionTimestamp == nil || !pod.DeletionTimestamp.Equal(before.DeletionTimestamp)):
		took := time.Duration(*pod.DeletionGracePeriodSeconds) * time.Second
		if crashed(pod) {
			r.after(0, pod, func(pod *v1.Pod) { r.exit(pod, 1) })
		} else if stated, found := annotated(pod, "shutdown"); found && stated < took {
			r.after(stated, pod, func(pod *v1.Pod) { r.exit(pod, 143) })
		} else {
			r.after(took, pod, func(pod *v1.Pod) { r.exit(pod, 137) })
		}
	}
}

// schedule binds a pod to its DaemonSet's node, or else to its preferred node, or else to the first node that is not cordoned.
func (r *realPods) schedule(pod *v1.Pod) {
	if pod.Spec.NodeName != "" || pod.DeletionTimestamp != nil {
		return
	}
	affinity := pod.Spec.Affinity.NodeAffinity
	choices := slices.DeleteFunc(append([]string{affinity.PreferredDuringSchedulingIgnoredDuringExecution[0].Preference.MatchFields[0].Values[0]}, r.nodes...),
		func(name string) bool { return r.cordoned[name] })
	if required := affinity.RequiredDuringSchedulingIgnoredDuringExecution; required != nil {
		choices = required.NodeSelectorTerms[0].MatchFields[0].Values
	}
	if len(choices) == 0 {
		return
	}
	utilruntime.Must(r.editPod(pod.Name, "", func(pod *v1.Pod) { pod.Spec.NodeName = choices[0] }))
	if !r.dead[choices[0]] {
		r.run(pod, 0)
	}
}

func (r *realPods) setReady(pod *v1.Pod, status v1.ConditionStatus, since time.Time) {
	if _, known := podutil.GetPodCondition(&pod.Status, v1.PodReady); known != nil && known.Status == status {
		return
	}
	pod.Status.Conditions = append(slices.DeleteFunc(pod.Status.Conditions, func(c v1.PodCondition) bool { return c.Type == v1.PodReady }),
		v1.PodCondition{Type: v1.PodReady, Status: status, LastTransitionTime: metav1.NewTime(since)})
}

func (r *realPods) run(pod *v1.Pod, restarts int32) {
	startup, comesUp := annotated(pod, "startup")
	utilruntime.Must(r.editPod(pod.Name, "status", func(pod *v1.Pod) {
		pod.Status.Phase, pod.Status.ContainerStatuses = v1.PodRunning, []v1.ContainerStatus{{Name: "c", RestartCount: restarts}}
		pod.Status.StartTime = cmp.Or(pod.Status.StartTime, new(metav1.Now()))
		switch {
		case comesUp && time.Now().Before(r.start):
			r.setReady(pod, v1.ConditionTrue, r.start.Add(-1000*time.Hour))
		case comesUp && startup == 0:
			r.setReady(pod, v1.ConditionTrue, time.Now())
		default:
			r.setReady(pod, v1.ConditionFalse, time.Now())
		}
	}))
	length, ends := annotated(pod, "runtime")
	if comesUp && (!ends || startup < length) {
		r.after(startup, pod, func(pod *v1.Pod) {
			if pod.DeletionTimestamp == nil && !ended(pod) {
				utilruntime.Must(r.editPod(pod.Name, "status", func(pod *v1.Pod) { r.setReady(pod, v1.ConditionTrue, time.Now()) }))
			}
		})
	}
	if ends {
		r.after(length, pod, func(pod *v1.Pod) { r.finish(pod, restarts) })
	}
}

func (r *realPods) finish(pod *v1.Pod, restarts int32) {
	code, _ := strconv.Atoi(cmp.Or(pod.Annotations["kubewhen/exit-code"], "0"))
	if code == 0 || pod.Spec.RestartPolicy == v1.RestartPolicyNever || pod.DeletionTimestamp != nil {
		r.exit(pod, int32(code))
		return
	}
	utilruntime.Must(r.editPod(pod.Name, "status", func(pod *v1.Pod) { r.terminate(pod, int32(code)) }))
	r.after(min(10*time.Second<<min(restarts, 7)/2, 5*time.Minute)*time.Duration(min(restarts, 1)), pod, func(pod *v1.Pod) {
		if pod.DeletionTimestamp == nil {
			r.run(pod, restarts+1)
		}
	})
}

func (r *realPods) terminate(pod *v1.Pod, code int32) {
	r.setReady(pod, v1.ConditionFalse, time.Now())
	pod.Status.ContainerStatuses[0].State.Terminated = &v1.ContainerStateTerminated{ExitCode: code, FinishedAt: metav1.Now()}
}

func crashed(pod *v1.Pod) bool {
	return len(pod.Status.ContainerStatuses) > 0 && pod.Status.ContainerStatuses[0].State.Terminated != nil
}

// exit ends a pod with an exit code. The garbage collector does the same to a deleted pod that was never scheduled.
func (r *realPods) exit(pod *v1.Pod, code int32) {
	if ended(pod) {
		return
	}
	utilruntime.Must(r.editPod(pod.Name, "status", func(pod *v1.Pod) {
		pod.Status.Phase = map[bool]v1.PodPhase{true: v1.PodSucceeded, false: v1.PodFailed}[code == 0]
		if len(pod.Status.ContainerStatuses) > 0 && !crashed(pod) {
			r.terminate(pod, code)
		}
	}))
	if pod.DeletionTimestamp != nil {
		utilruntime.Must(r.deletePod(pod.Name, nil))
	}
}

func (r *realPods) cordon(node string, cordoned bool) {
	r.cordoned[node] = cordoned
	for _, pod := range r.pods() {
		r.schedule(&pod)
	}
}

// lose does what the node controller does when a failed node's grace period expires.
func (r *realPods) lose(node string) {
	if r.lost[node] {
		return
	}
	r.cordoned[node], r.lost[node] = true, true
	_, err := r.writeNode(node, func(n *v1.Node) error {
		n.Spec.Taints = append(n.Spec.Taints, v1.Taint{Key: v1.TaintNodeUnreachable, Effect: v1.TaintEffectNoSchedule})
		return nil
	})
	utilruntime.Must(err)
	for _, pod := range r.pods() {
		if pod.Spec.NodeName == node && pod.Status.Phase == v1.PodRunning {
			utilruntime.Must(r.editPod(pod.Name, "status", func(pod *v1.Pod) { r.setReady(pod, v1.ConditionFalse, time.Now()) }))
		}
	}
}
