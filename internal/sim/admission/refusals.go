package admission

import (
	"cmp"

	"github.com/kubewhen/kubewhen/internal/sim/cluster"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/problem"
)

// standingRefusal is a refusal that has not ended.
type standingRefusal struct {
	index   int    // in the history
	fault   string // the message without the name of the pod or the Job, which differs each time
	renewed bool   // It has happened again in the present sync.
}

// MayCreatePod puts a workload's new pod to the API server, and reports whether it is let in.
func (a *Controller) MayCreatePod(w *cluster.Workload, name string, shape *placement.Shape) bool {
	subject := reason.PodOfWorkload
	if w.Kind == "Pod" {
		subject = reason.TheObject
	}
	if fault := a.overLimit(shape.Spec); fault != "" {
		a.refuse(w, subject, `Pod "`+name+`" is invalid`, fault, false)
		return false
	}
	fault, full := cmp.Or(a.outsideRanges(shape), a.againstRuntimeClass(shape.Spec)), false
	if fault == "" {
		fault, full = a.cluster.Ask.OverQuota(w, shape)
	}
	if fault != "" {
		a.refuse(w, subject, `pods "`+name+`" is forbidden`, fault, full)
	}
	return fault == ""
}

// MayCreateJob does the same for a CronJob's new Job, or for a Job of the text.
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

// refuse records a refusal, unless one for the same fault stands already.
func (a *Controller) refuse(w *cluster.Workload, subject reason.Subject, verdict, fault string, full bool) {
	in, root := a.cluster, a.cluster.Workloads[w.Root]
	if standing, found := a.standing[w.ID]; found && standing.fault == fault {
		a.standing[w.ID] = standingRefusal{standing.index, fault, true}
		return
	}
	a.endRefusal(w)
	refusal := reason.Refusal{Subject: subject, Name: root.Name, Message: verdict + ": " + fault}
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

// syncEnded ends the refusal of a workload that has been synced without being refused again.
func (a *Controller) syncEnded(w *cluster.Workload) {
	if standing, found := a.standing[w.ID]; found && !standing.renewed && w.Kind != "Pod" {
		a.endRefusal(w)
	}
}

// workloadDeleted keeps the refusal of an object of the text, which is deleted because it was refused.
func (a *Controller) workloadDeleted(w *cluster.Workload) {
	if standing, found := a.standing[w.ID]; found && a.cluster.History.Refusals[standing.index].Subject != reason.TheObject {
		a.endRefusal(w)
	}
}

// RefusalOf returns the refusal that stands now for a workload or for one of its children, or nil.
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

// RetryRefused lets the refused workloads of a namespace try again. No namespace means all of them.
func (a *Controller) RetryRefused(namespace string) {
	in := a.cluster
	in.Charge(len(a.refused))
	for _, id := range a.refused {
		if w := in.Workloads[id]; w.Deleted == cluster.Never && (namespace == "" || w.Namespace == namespace) {
			in.Workload(w).Enqueue()
		}
	}
}
