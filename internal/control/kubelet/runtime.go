package kubelet

import (
	"time"

	"github.com/kubewhen/kubewhen/internal/cluster"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/words"
)

// planFinish sets the time at which a started pod ends by itself.
func (c *Controller) planFinish(p *cluster.Pod) {
	owner := c.cluster.Workloads[p.Owner]
	runtime, fails, assumed := c.runtimeOf(owner)
	if fails && owner.Job != nil && p.Shape.Spec.RestartPolicy == "OnFailure" {
		runtime = crashLoop(runtime, owner.Job.Spec.Backoffs())
	}
	end := c.ends.Of(p.ID)
	*end = ending{cluster.Add(p.Started, runtime), fails, true}
	if assumed {
		end.at = c.cluster.After(runtime) // a dump shows it running, however long ago it began
	}
	if deadline := p.Shape.Spec.ActiveDeadlineSeconds; deadline != nil && p.Started+kube.Seconds(*deadline) < end.at {
		end.at, end.fails = p.Started+kube.Seconds(*deadline), true
	}
	c.cluster.SetTimer(c.finishes, end.at, p.ID)
}

// runtimeOf says how long each of the workload's pods runs, and how it ends. Only a Job's pods end unless they say so.
func (c *Controller) runtimeOf(w *cluster.Workload) (runtime time.Duration, fails, assumed bool) {
	annotations := w.Template.Metadata.Annotations
	if w.Job == nil && w.Kind != "Pod" {
		return cluster.Never, false, false
	}
	runtime, assumed = w.Template.Runtime()
	if _, stated := annotations[kube.AnnotationRuntime]; !stated && w.Job == nil {
		return cluster.Never, false, false
	}
	if assumed {
		c.cluster.Assume(w.Item, w.SpecPath()+".containers",
			"Each pod of %s is assumed to run for %s. To say otherwise, annotate its pod template with %s: 20m.",
			c.cluster.Workloads[w.Root].Name, words.Duration(runtime), kube.AnnotationRuntime)
	}
	return runtime, annotations[kube.AnnotationOutcome] == "Failed", assumed
}

// crashLoop is how long a container that always fails takes to be restarted that often.
func crashLoop(runtime time.Duration, restarts int64) time.Duration {
	const longestPause, doublings = 5 * time.Minute, 6
	total := runtime // the first restart has no pause
	for i := int64(1); i < min(restarts, doublings); i++ {
		total = cluster.Add(total, cluster.Add(runtime, 10*time.Second<<(i-1)))
	}
	if more := restarts - doublings; more > 0 {
		each := cluster.Add(runtime, longestPause)
		if time.Duration(more) > kube.Longest/each {
			return cluster.Never
		}
		total = cluster.Add(total, time.Duration(more)*each)
	}
	return total
}
