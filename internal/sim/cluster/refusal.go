package cluster

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// Refusal is a time in which the API server does not let a workload make its pods, or its Jobs.
type Refusal struct {
	Workload int
	From, To Time
	Job      bool   // it is a Job that is refused, and not a pod
	Full     bool   // only room in a quota is lacking
	Message  string // the server's
}

// RefusalOf returns the one that stands now for a workload or for one of its children, or nil.
func (r *Record) RefusalOf(w *Workload) *Refusal {
	if w.refusal != None {
		return &r.Refusals[w.refusal]
	}
	for _, id := range slices.Backward(w.Children) {
		if child := r.Workloads[id]; child.refusal != None {
			return &r.Refusals[child.refusal]
		}
	}
	return nil
}

// RefusesItself reports whether it is an object of the text that is refused, which no controller tries again.
func (r *Record) RefusesItself(refusal *Refusal) bool {
	w := r.Workloads[refusal.Workload]
	return w.Kind == "Pod" || refusal.Job && w.Cron == nil
}

// SayRefused names what is refused.
func (r *Record) SayRefused(refusal *Refusal) string {
	switch name := r.Workloads[r.Workloads[refusal.Workload].Root].Name; {
	case r.RefusesItself(refusal):
		return name
	case refusal.Job:
		return "a Job of " + name
	default:
		return "a pod of " + name
	}
}

// MayCreate puts a new pod of that name to the API server, and reports whether it is let in.
func (x WorkloadClient) MayCreate(name string, shape *placement.Shape) bool {
	admission := x.c.Admission()
	if why := admission.overLimit(shape.Spec); why != "" {
		return x.refuse(Refusal{Message: `Pod "` + name + `" is invalid: ` + why})
	}
	why, full := cmp.Or(admission.outsideRanges(shape), admission.againstRuntimeClass(shape.Spec)), false
	if why == "" {
		why, full = x.c.On.OverQuota(x.w, shape)
	}
	return why == "" || x.refuse(Refusal{Full: full, Message: `pods "` + name + `" is forbidden: ` + why})
}

// MayCreateJob is the same for a CronJob's Job, or for the Job that it is.
func (x WorkloadClient) MayCreateJob(name string) bool {
	why, full := x.c.On.OverQuota(x.w, nil)
	return why == "" || x.refuse(Refusal{Job: true, Full: full, Message: `jobs.batch "` + name + `" is forbidden: ` + why})
}

// refuse gives false.
func (x WorkloadClient) refuse(r Refusal) bool {
	c, w, root := x.c, x.w, x.c.Workloads[x.w.Root]
	w.refusedAgain = true
	nameless := func(r Refusal) string { return r.Message[strings.IndexByte(r.Message, ':'):] }
	if w.refusal != None && nameless(c.Refusals[w.refusal]) == nameless(r) {
		return false
	}
	x.endRefusal()
	r.Workload, r.From, r.To = w.ID, c.Now, Never
	w.refusal, c.refused, c.Refusals = len(c.Refusals), append(c.refused, w.ID), append(c.Refusals, r)
	c.Warn(w.Key(), "FailedCreate", "Error creating: "+r.Message)
	then := ""
	if r.Full && !c.RefusesItself(&r) {
		then = " It is tried again as soon as there is room; a real controller backs off, and can take minutes longer."
	}
	c.Note(root.Item, problem.Warning, problem.Refused, "metadata.name", "The API server refuses %s: %s.%s", c.SayRefused(&r), r.Message, then)
	return false
}

func (x WorkloadClient) endRefusal() {
	if c, w := x.c, x.w; w.refusal != None {
		c.Refusals[w.refusal].To, w.refusal, c.refused = c.Now, None, Without(c.refused, w.ID)
	}
}

// RetryRefused lets the refused workloads of a namespace try again. No namespace is all of them.
func (c *Cluster) RetryRefused(namespace string) {
	c.Charge(len(c.refused))
	for _, id := range c.refused {
		if w := c.Workloads[id]; w.Deleted == Never && (namespace == "" || w.Namespace == namespace) {
			c.Workload(w).Enqueue()
		}
	}
}
