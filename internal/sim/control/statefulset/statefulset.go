// Package statefulset maintains a StatefulSet's numbered pods, and never runs two pods with the same name.
package statefulset

import (
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/admission"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/control"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// Controller implements cluster.Controller.
type Controller struct {
	cluster *cluster.Cluster
	sets    cluster.Table[state]
	blocked []int // StatefulSets that need a name that is taken by another pod or by a Terminating PVC
}

// Watch implements cluster.Controller.
func (c *Controller) Watch(in *cluster.Cluster) {
	c.cluster = in
	in.Manage("StatefulSet", c.sync)
	in.On.WorkloadDefined.Watch(func(w *cluster.Workload) { c.changed(w, func(s *state) { s.mixed = s.settled != nil }) })
	in.On.WorkloadScaled.Watch(func(w *cluster.Workload) { c.changed(w, func(s *state) { s.scaled = true }) })
	in.On.PodReleased.Watch(func(w *cluster.Workload) { c.changed(w, func(s *state) { s.mixed = true }) })
	in.On.PodChanged.Watch(c.podChanged)
	in.On.ClaimChanged.Watch(c.claimChanged)
	in.On.WorkloadDeleted.Watch(c.setDeleted)
	in.On.Concluded.Watch(c.conclude)
}

// Fork implements cluster.Controller.
func (c *Controller) Fork() cluster.Controller {
	f := *c
	f.sets, f.blocked = slices.Clone(c.sets), slices.Clone(c.blocked)
	return &f
}

type state struct {
	settled    *kube.PodTemplate // the template of the last completed rollout
	mixed      bool              // whether its pods may have different templates
	scaled     bool              // whether a command has scaled it
	current    int               // status.currentReplicas, where it is needed
	readyBelow int               // the pods below this index are known to be available
}

// changed forgets which of a StatefulSet's pods are available, and notes what else has happened.
func (c *Controller) changed(w *cluster.Workload, note func(*state)) {
	if w.Kind == "StatefulSet" {
		s := c.sets.Of(w.ID)
		s.readyBelow = 0
		note(s)
	}
}

func (c *Controller) podChanged(p *cluster.Pod) {
	if !p.Ready {
		c.changed(c.cluster.Workloads[p.Owner], func(*state) {})
	}
	if owner := c.cluster.Workloads[p.Owner]; owner.Kind == "Pod" || owner.Deleted != cluster.Never {
		c.unblock()
	} else if owner.Kind == "StatefulSet" && p.Gone != cluster.Never {
		c.setOf(owner).podGone(p)
	}
}

func (c *Controller) unblock() {
	for _, id := range c.blocked {
		c.cluster.Workload(c.cluster.Workloads[id]).Enqueue()
	}
	c.blocked = nil
}

// block makes the StatefulSet wait for a name to become free, and logs the reason once.
func (s statefulSet) block(pod, why string) {
	if !slices.Contains(s.blocked, s.w.ID) {
		s.blocked = append(s.blocked, s.w.ID)
		s.cluster.Warn(s.w.Key(), "FailedCreate", "Create Pod "+pod+" in StatefulSet "+s.w.Name+" failed error: "+why)
	}
}

// statefulSet is one StatefulSet during one sync.
type statefulSet struct {
	*Controller
	w       *cluster.Workload
	object  *kube.StatefulSet
	first   int
	ordered bool
}

func (c *Controller) setOf(w *cluster.Workload) statefulSet {
	object, _ := w.Object.(*kube.StatefulSet)
	if object == nil {
		object = &kube.StatefulSet{}
	}
	return statefulSet{c, w, object, int(object.Spec.Ordinals.Start), object.Spec.PodManagementPolicy != "Parallel" && !w.Inferred}
}

func (c *Controller) sync(w *cluster.Workload) {
	s, state := c.setOf(w), c.sets.Of(w.ID)
	if state.settled == nil {
		state.settled = w.Template
		if w.Listed != nil && w.Listed.Former != nil {
			state.settled, state.mixed = w.Listed.Former, true
		}
	}
	if s.fillOrdinals() && s.retireOrdinals() && c.sets[w.ID].mixed {
		s.update()
	}
	s.completeRollout()
	s.countCurrent()
}

// fillOrdinals creates the missing pods. It never creates a pod while another has its name, so a pod stuck in Terminating is never replaced.
// It reports whether the sync may go on.
func (s statefulSet) fillOrdinals() bool {
	in, w, state := s.cluster, s.w, s.sets.Of(s.w.ID)
	byOrdinal := map[int]*cluster.Pod{}
	for _, id := range w.Pods[min(state.readyBelow, len(w.Pods)):] {
		byOrdinal[in.Pods[id].Serial] = in.Pods[id]
	}
	allReady := true
	for i := state.readyBelow; i < w.Replicas && !in.TooManyPods(); i++ {
		p := byOrdinal[s.first+i]
		if p == nil && w.Inferred && !state.scaled && !slices.ContainsFunc(w.Lost, func(id int) bool { return in.Pods[id].Serial == i }) {
			continue
		}
		switch {
		case p == nil:
			p = s.createOrdinal(s.first + i)
		case p.Stopped != cluster.Never && p.Deleted == cluster.Never:
			w.Lost = append(w.Lost, p.ID)
			in.Pod(p).Retire()
		case p.Node == cluster.None && p.Item == nil:
			s.createClaims(p.ShortName())
		}
		if p == nil && admission.For(in).RefusalOf(w) != nil {
			return false
		}
		allReady = p != nil && control.Available(in, p) && allReady
		if !allReady && s.ordered {
			return false
		}
		if allReady && i == state.readyBelow && i < len(w.Pods) && w.Pods[i] == p.ID {
			state.readyBelow++
		}
	}
	return true
}

func (s statefulSet) inRange(p *cluster.Pod) bool {
	return p.Serial >= s.first && p.Serial < s.first+s.w.Replicas
}

// retireOrdinals deletes surplus pods. With OrderedReady, it deletes one at a time, highest ordinal first. It reports whether the sync may continue.
func (s statefulSet) retireOrdinals() bool {
	in := s.cluster
	var surplus []*cluster.Pod
	for _, id := range s.w.Pods {
		if p := in.Pods[id]; !s.inRange(p) {
			surplus = append(surplus, p)
		}
	}
	if surplus == nil {
		return true
	}
	if s.ordered {
		top := slices.MaxFunc(surplus, func(a, b *cluster.Pod) int { return a.Serial - b.Serial })
		// An unavailable pod is deleted only if all lower surplus pods are available.
		if !control.Available(in, top) && slices.ContainsFunc(surplus, func(p *cluster.Pod) bool { return p != top && !control.Available(in, p) }) {
			return false
		}
		surplus = []*cluster.Pod{top}
	}
	for _, p := range surplus {
		if p.Deleted == cluster.Never {
			in.Pod(p).Retire()
		}
	}
	return !s.ordered
}

// createOrdinal creates the pod with the given ordinal. It returns nil if the name is taken or the API server rejects the pod.
func (s statefulSet) createOrdinal(ordinal int) *cluster.Pod {
	in, w, index, template := s.cluster, s.w, strconv.Itoa(ordinal), s.templateFor(ordinal)
	name := w.Name + "-" + index
	if in.HasStray(w.Namespace + "/" + name) {
		s.block(name, `pods "`+name+`" already exists`)
		return nil
	}
	labels := w.PodLabels(template)
	labels[kube.LabelPodName], labels["apps.kubernetes.io/pod-index"] = name, index
	shape := placement.NewShape(w.Namespace, labels, admission.For(in).AdmitTemplate(w, s.withClaims(&template.Spec, name)), w.Selector, nil)
	if !s.createClaims(name) || !admission.For(in).MayCreatePod(w, name, shape) {
		return nil
	}
	p := in.Workload(w).NewPod(w.Namespace+"/"+name, ordinal, shape)
	p.Revision, p.Meta = template.Fingerprint, &template.Metadata
	in.Log(w.Key(), "SuccessfulCreate", "Create Pod "+name+" in StatefulSet "+w.Name+" successful")
	in.Pod(p).Replace(func(lost *cluster.Pod) bool { return lost.Serial == ordinal })
	in.Pod(p).Submit()
	return p
}
