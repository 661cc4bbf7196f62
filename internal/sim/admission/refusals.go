package admission

import (
	"cmp"

	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// standingRefusal is a rejection that is still in effect.
type standingRefusal struct {
	index   int    // into the history's Refusals
	fault   string // the message without the name of the pod or the Job, which differs each time
	renewed bool   // It has happened again in the present sync.
}

// MayCreatePod runs admission on a workload's new pod, and reports whether the API server accepts it.
func (a *Controller) MayCreatePod(w *cluster.Workload, name string, shape *placement.Shape) bool {
	subject := reason.PodOfWorkload
	if w.Kind == "Pod" {
		subject = reason.TheObject
	}
	if fault := a.overLimit(shape.Spec); fault != "" {
		a.refuse(w, subject, `Pod "`+name+`" is invalid`, fault, false, shape.Spec.Origins("", kube.AddedLimit)...)
		return false
	}
	fault, full := cmp.Or(a.withoutClass(shape.Spec), a.outsideRanges(shape), a.againstRuntimeClass(shape.Spec)), false
	if fault == "" {
		fault, full = a.cluster.Ask.OverQuota(w, shape)
	}
	var origins []string
	if full {
		origins = shape.Spec.Origins("", kube.AddedRequest, kube.AddedLimit, kube.AddedOverhead)
	}
	if fault != "" {
		a.refuse(w, subject, `pods "`+name+`" is forbidden`, fault, full, origins...)
	}
	return fault == ""
}

// MayCreateJob does the same for a CronJob's new Job, or for a Job from the input.
func (a *Controller) MayCreateJob(w *cluster.Workload, name string) bool {
	subject := reason.JobOfCronJob
	if w.Cron == nil {
		subject = reason.TheObject
	}
	fault, full := a.cluster.Ask.OverQuota(w, nil)
	if fault != "" {
		a.refuse(w, subject, `jobs.batch "`+name+`" is forbidden`, fault, full)
	}
	return fault == ""
}

// refuse records a rejection, unless the workload is already being rejected for the same reason.
// The origins say where the pod got the values that its manifest doesn't show.
func (a *Controller) refuse(w *cluster.Workload, subject reason.Subject, verdict, fault string, full bool, origins ...string) {
	in, root := a.cluster, a.cluster.Workloads[w.Root]
	if standing, found := a.standing[w.ID]; found && standing.fault == fault {
		a.standing[w.ID] = standingRefusal{standing.index, fault, true}
		return
	}
	a.endRefusal(w)
	refusal := reason.Refusal{Subject: subject, Name: root.Name, Message: verdict + ": " + fault, Origins: words.Sentences(origins...)}
	a.standing[w.ID], a.refused = standingRefusal{len(in.History.Refusals), fault, true}, append(a.refused, w.ID)
	in.History.Refusals = append(in.History.Refusals, history.Refusal{Refusal: refusal, Workload: w.ID, From: in.Now, To: cluster.Never})
	in.Warn(w.Key(), "FailedCreate", "Error creating: "+refusal.Message)
	in.Explain(root.Item, problem.Warning, problem.Refused, "metadata.name",
		reason.RefusedCreate{Refusal: refusal, Retried: full && subject != reason.TheObject})
}

func (a *Controller) endRefusal(w *cluster.Workload) {
	if standing, found := a.standing[w.ID]; found {
		a.cluster.History.Refusals[standing.index].To, a.refused = a.cluster.Now, cluster.Without(a.refused, w.ID)
		delete(a.standing, w.ID)
	}
}

func (a *Controller) syncStarted(w *cluster.Workload) {
	if standing, found := a.standing[w.ID]; found {
		standing.renewed = false
		a.standing[w.ID] = standing
	}
}

// syncEnded ends a workload's rejection if it has just been synced without being rejected again.
func (a *Controller) syncEnded(w *cluster.Workload) {
	if standing, found := a.standing[w.ID]; found && !standing.renewed && w.Kind != "Pod" {
		a.endRefusal(w)
	}
}

// workloadDeleted ends a deleted workload's rejection. It keeps the rejection of an object from the input, which was deleted because it was rejected.
func (a *Controller) workloadDeleted(w *cluster.Workload) {
	if standing, found := a.standing[w.ID]; found && a.cluster.History.Refusals[standing.index].Subject != reason.TheObject {
		a.endRefusal(w)
	}
}

// RefusalOf returns the rejection that is in effect for a workload or one of its children, or nil.
func (a *Controller) RefusalOf(w *cluster.Workload) *history.Refusal {
	standing, found := a.standing[w.ID]
	for i := len(w.Children) - 1; i >= 0 && !found; i-- {
		standing, found = a.standing[w.Children[i]]
	}
	if !found {
		return nil
	}
	return new(a.cluster.History.Refusals[standing.index])
}

// RetryRefused makes the rejected workloads in a namespace try again. An empty namespace means all namespaces.
func (a *Controller) RetryRefused(namespace string) {
	in := a.cluster
	in.Charge(len(a.refused))
	for _, id := range a.refused {
		if w := in.Workloads[id]; w.Deleted == cluster.Never && (namespace == "" || w.Namespace == namespace) {
			in.Workload(w).Enqueue()
		}
	}
}
