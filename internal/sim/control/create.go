package control

import (
	"github.com/kubewhen/kubewhen/internal/sim/admission"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// CreatePod creates and submits a pod from a workload's template. It reports false if the API server rejects the pod.
func CreatePod(c *cluster.Cluster, w *cluster.Workload) bool {
	p := GeneratePod(c, w, "-", w.PodsMade(), admission.For(c).Shape(w))
	if p != nil {
		c.Pod(p).Replace(func(*cluster.Pod) bool { return true })
		c.Pod(p).Submit()
	}
	return p != nil
}

// GeneratePod creates a pod with a generated name, which the caller must submit. It returns nil if the API server rejects the pod.
func GeneratePod(c *cluster.Cluster, w *cluster.Workload, infix string, serial int, shape *placement.Shape) *cluster.Pod {
	name := w.NextPodName(infix)
	if !admission.For(c).MayCreatePod(w, name, shape) {
		return nil
	}
	return c.Workload(w).NewGeneratedPod(name, serial, shape)
}
