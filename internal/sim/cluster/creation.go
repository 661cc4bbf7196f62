package cluster

import (
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// Shape admits its template, once for all the replicas that are made under the same defaults.
func (x WorkloadClient) Shape() *placement.Shape {
	c, w := x.c, x.w
	if root := c.Workloads[w.Root]; w.shape == nil && root.Cron != nil && w.Object == nil && !w.Inferred && !c.Input.TellsJobsApart {
		// A CronJob's Jobs differ only in labels that nothing here selects, so they share one.
		if root.Cron.shapeAdmission != c.admission || root.Cron.shapeOf != w.Template {
			root.Cron.shape = placement.NewShape(w.Namespace, w.Template.Metadata.Labels, x.AdmitSpec(&w.Template.Spec), nil, nil)
			root.Cron.shapeAdmission, root.Cron.shapeOf = c.admission, w.Template
		}
		return root.Cron.shape
	}
	if w.shape == nil || w.shapeAdmission != c.admission {
		spec := x.AdmitSpec(&w.Template.Spec)
		w.shape, w.shapeAdmission = placement.NewShape(w.Namespace, w.PodLabels(w.Template), spec, w.Selector, nil), c.admission
	}
	return w.shape
}

// AdmitSpec gives the spec of a pod that it makes, as admission leaves it.
func (x WorkloadClient) AdmitSpec(spec *kube.PodSpec) *kube.PodSpec {
	return x.c.Admission().Admit(x.c.Admission().withPolicies(x.w.Namespace, x.w.asMade(spec)), x.w.Item, x.w.SpecPath())
}

// NewPod adds a pod that has yet to be submitted. It takes the name with its namespace.
func (x WorkloadClient) NewPod(name string, serial int, shape *placement.Shape) *Pod {
	c, w := x.c, x.w
	p := &Pod{
		Pod:  &placement.Pod{ID: len(c.Pods), Name: name, Shape: shape, Tie: Mix(w.seed, uint64(serial), uint64(c.Spec.SeedOrDefault()))},
		Meta: &w.Template.Metadata, Owner: w.ID, Serial: serial, Revision: w.Template.Fingerprint, Tracked: w.Job != nil && w.Modelled(),
		Node: None, Nominated: None, Replaces: None, ReplacedBy: None, Attempt: None, Awaited: None, eviction: None, ExitCode: None,
		Created: c.Now, Bound: Never, Mounted: Never, Started: Never, ReadyDue: Never, ReadyAt: Never, Transition: Never, Crashed: Never,
		Deleted: Never, GraceEnds: Never, StopAt: Never, Stopped: Never, Gone: Never,
	}
	c.Pods, c.listedPods, w.Pods = append(c.Pods, p), append(c.listedPods, p.ID), append(w.Pods, p.ID)
	c.PodCount++
	w.Active++
	c.Pod(p).nameClaims()
	return p
}

// CreatePod makes and submits a pod with a generated name, for one node or for any. It reports false if that is refused.
func (x WorkloadClient) CreatePod(onlyNode string) bool {
	p := x.Generate("-", x.w.made, x.Shape())
	if p != nil {
		p.OnlyNode = onlyNode
		x.c.Pod(p).Replace(func(lost *Pod) bool { return onlyNode == "" || x.c.DaemonNode(lost) == onlyNode })
		x.c.Pod(p).Submit()
	}
	return p != nil
}

// CreateIndexed does so for one index of a Job.
func (x WorkloadClient) CreateIndexed(index int) bool {
	text, common := strconv.Itoa(index), x.Shape()
	p := x.Generate("-"+text+"-", index, placement.NewShape(common.Namespace, common.Labels.With(kube.LabelJobIndex, text), common.Spec, nil, nil))
	if p != nil {
		x.c.Pod(p).Replace(func(lost *Pod) bool { return lost.Serial == index })
		x.c.Pod(p).Submit()
	}
	return p != nil
}

// Generate is NewPod with a generated name. It gives nil if the pod is refused.
func (x WorkloadClient) Generate(infix string, serial int, shape *placement.Shape) *Pod {
	// The stride shares no factor with the number of suffixes, so names do not repeat.
	const longestPrefix, stride = 58, 5_466_851
	w := x.w
	prefix := w.Name + infix
	if len(prefix) > longestPrefix {
		infix = strings.TrimPrefix(infix, "-")
		prefix = prefix[:longestPrefix-len(infix)] + infix
	}
	name := prefix + kube.Suffix(w.seed%(1<<32)+uint64(w.made)*stride, 5)
	if !x.MayCreate(name, shape) {
		return nil
	}
	p := x.NewPod(w.Namespace+"/"+name, serial, shape)
	w.made++
	if x.c.Input.TellsJobsApart { // the pod may yet change owners
		x.c.Log(w.Key(), podCreated.Reason, "Created pod: "+p.ShortName())
	} else {
		podCreated.Log(x.c, p.ID)
	}
	return p
}

var podCreated = &Wording{"SuccessfulCreate", func(r *Record, id int) (string, string) {
	return r.Workloads[r.Pods[id].Owner].Key(), "Created pod: " + r.Pods[id].ShortName()
}}
