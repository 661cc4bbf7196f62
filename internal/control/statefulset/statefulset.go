// Package statefulset keeps numbered pods, and never two of one name.
package statefulset

import (
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/cluster"
	"github.com/kubewhen/kubewhen/internal/control"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/placement"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster *cluster.Cluster
	sets    cluster.Table[state]
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	in.Manage("StatefulSet", c.sync)
	in.On.WorkloadDefined.Watch(func(w *cluster.Workload) { c.changed(w, func(s *state) { s.mixed = s.settled != nil }) })
	in.On.WorkloadScaled.Watch(func(w *cluster.Workload) { c.changed(w, func(s *state) { s.scaled = true }) })
	in.On.PodReleased.Watch(func(w *cluster.Workload) { c.changed(w, func(*state) {}) })
	in.On.PodChanged.Watch(func(p *cluster.Pod) {
		if !p.Ready {
			c.changed(in.Workloads[p.Owner], func(*state) {})
		}
	})
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	f := *c
	f.sets = slices.Clone(c.sets)
	return &f
}

type state struct {
	settled    *kube.PodTemplate // as of its last complete rollout
	mixed      bool              // its pods may have several templates
	scaled     bool              // by a command
	readyBelow int               // the pods below this index are known to be ready
}

// changed forgets which of a StatefulSet's pods are ready, and notes what else has happened.
func (c *Controller) changed(w *cluster.Workload, note func(*state)) {
	if w.Kind == "StatefulSet" {
		s := c.sets.Of(w.ID)
		s.readyBelow = 0
		note(s)
	}
}

// sync never makes a pod while one of that name exists, so a pod stuck Terminating is never replaced.
func (c *Controller) sync(w *cluster.Workload) {
	state := c.sets.Of(w.ID)
	set, _ := w.Object.(*kube.StatefulSet)
	if set == nil {
		set = &kube.StatefulSet{}
	}
	ordered, first := set.Spec.PodManagementPolicy != "Parallel" && !w.Inferred, int(set.Spec.Ordinals.Start)
	byOrdinal := map[int]*cluster.Pod{}
	for _, id := range w.Pods[min(state.readyBelow, len(w.Pods)):] {
		byOrdinal[c.cluster.Pods[id].Serial] = c.cluster.Pods[id]
	}
	if state.settled == nil {
		state.settled = w.Template
	}
	allReady, partition := true, int(set.Spec.UpdateStrategy.RollingUpdate.Partition)
	for i := state.readyBelow; i < w.Replicas && !c.cluster.TooManyPods(); i++ {
		p := byOrdinal[first+i]
		if p == nil && (!w.Inferred || state.scaled || slices.ContainsFunc(w.Lost, func(id int) bool { return c.cluster.Pods[id].Serial == i })) {
			template := w.Template
			if i < partition {
				template = state.settled
			}
			p = c.createOrdinal(w, first+i, template)
		}
		if p != nil && !control.Available(c.cluster, p, set.Spec.MinReadySeconds) {
			allReady = false
			if ordered {
				return
			}
		}
		if allReady && i == state.readyBelow && i < len(w.Pods) && p != nil && w.Pods[i] == p.ID {
			state.readyBelow++
		}
	}
	if shrinking := c.retireOrdinals(w, first, ordered); (!shrinking || !ordered) && set.Spec.UpdateStrategy.Type != "OnDelete" {
		c.updateOrdinal(w, first+partition, set.Spec.MinReadySeconds)
	}
}

// updateOrdinal deletes the highest pod with an old template, once all above it are available.
func (c *Controller) updateOrdinal(w *cluster.Workload, lowest int, minReadySeconds int64) {
	state := c.sets.Of(w.ID)
	if !state.mixed {
		return
	}
	var next *cluster.Pod
	mixed := false
	for _, id := range w.Pods {
		p := c.cluster.Pods[id]
		outdated := p.Revision != w.Template.Fingerprint
		mixed = mixed || outdated
		if p.Serial >= lowest && (outdated || !control.Available(c.cluster, p, minReadySeconds)) && (next == nil || p.Serial > next.Serial) {
			next = p
		}
	}
	switch {
	case next == nil && !mixed:
		state.settled, state.mixed = w.Template, false
	case next != nil && next.Active() && next.Revision != w.Template.Fingerprint:
		c.cluster.Pod(next).Retire()
	}
}

// retireOrdinals scales down, from the top and one at a time if ordered. It reports whether any such pod is left.
func (c *Controller) retireOrdinals(w *cluster.Workload, first int, ordered bool) bool {
	var surplus []*cluster.Pod
	for _, id := range w.Pods {
		if p := c.cluster.Pods[id]; p.Serial < first || p.Serial >= first+w.Replicas {
			surplus = append(surplus, p)
		}
	}
	if ordered && surplus != nil {
		surplus = []*cluster.Pod{slices.MaxFunc(surplus, func(a, b *cluster.Pod) int { return a.Serial - b.Serial })}
	}
	for _, p := range surplus {
		if p.Active() {
			c.cluster.Pod(p).Retire()
		}
	}
	return surplus != nil
}

func (c *Controller) createOrdinal(w *cluster.Workload, ordinal int, template *kube.PodTemplate) *cluster.Pod {
	index := strconv.Itoa(ordinal)
	name := w.Name + "-" + index
	labels := template.Metadata.Labels.With("statefulset.kubernetes.io/pod-name", name).With("apps.kubernetes.io/pod-index", index)
	p := c.cluster.Workload(w).NewPod(w.Namespace+"/"+name, ordinal,
		placement.NewShape(w.Namespace, labels, c.cluster.Admit(&template.Spec, w.Item, w.SpecPath()), w.Selector, nil))
	p.Revision = template.Fingerprint
	c.cluster.Log(w.Key(), "SuccessfulCreate", "Create Pod "+name+" in StatefulSet "+w.Name+" successful")
	c.cluster.Pod(p).Replace(func(lost *cluster.Pod) bool { return lost.Serial == ordinal })
	c.cluster.Pod(p).Submit()
	return p
}
