package assess

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/sim/reason"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

const notReviewed = "%s can't be fully reviewed."

// startRow says what is wrong when nothing fails, after preemption and autoscalers have had time to act.
func (o *outcome) startRow(w result.Workload) *Row {
	r, pods := o.row(w), o.run.PodsOf(w).Clone()
	switch {
	case w.Deleted() != result.Never:
	case o.findWaiting(r, w, pods, ""), o.findStuckRollout(r, w, result.Pod{}, "finish its rollout"):
	case w.Opaque():
		r.about(result.Pod{}, "An operator creates this workload's pods, and they are not in the input. "+
			"To review them, paste a cluster dump that includes the pods.", []problem.Code{problem.Unknown}).isUnknown(notReviewed)
		r.Cause = NotReviewed
	case !w.IsService():
		o.findBusyVolume(r, w, pods)
	case pods == nil && (w.Replicas() == 0 || w.Kind() == "DaemonSet"):
	case pods == nil:
		r.about(result.Pod{}, fmt.Sprintf("The workload specifies %s but creates no pods, as happens when a Deployment is paused. "+
			"There are no pods to test failures on.", words.Count(w.Replicas(), "replica")), nil).isUnknown(notReviewed)
	default:
		o.findUnready(r, w, pods)
	}
	return r
}

// fireRow checks the pods that a CronJob's next run creates.
func (o *outcome) fireRow(w result.Workload) *Row {
	r := o.row(w)
	r.Replicas, r.Ready = 0, 0
	pods := o.run.PodsOf(w).Filter(func(p result.Pod) bool { return p.ID() >= o.settled.Pods().Len() })
	if !o.findWaiting(r, w, pods, " on its next run") {
		o.findBusyVolume(r, w, pods)
	}
	return r
}

// findBusyVolume looks for a Job's pod that waits for a volume that is in use on another node. In the whole cluster that would be luck.
func (o *outcome) findBusyVolume(r *Row, w result.Workload, pods []result.Pod) {
	at := slices.IndexFunc(pods, func(p result.Pod) bool { return p.Active() && !p.Ready() && whyWaiting(o.run, p) == SharedVolume })
	if at >= 0 && o.trial.Placement.Only != "" {
		r.about(pods[at], say.WhyNotReady(o.run, pods[at]), o.run.RestsOn(w, pods[at]))
		r.Code, r.Cause, r.Recovers = NotReady, SharedVolume, false
		r.Replicas, r.Ready, r.Missing = 1, 0, 1
	}
}

// findUnready checks a long-running workload that has created pods, none of which is waiting to be scheduled.
func (o *outcome) findUnready(r *Row, w result.Workload, pods []result.Pod) {
	run, last := o.run, pods[len(pods)-1]
	isOnLiveNode := func(p result.Pod) bool { return p.Node() != result.None && run.Node(p.Node()).State().Up() }
	unready := slices.DeleteFunc(slices.Clone(pods), func(p result.Pod) bool {
		return !p.Active() || p.Ready() || !isOnLiveNode(p) || run.WhyWaiting(p).Kind == reason.Starting
	})
	switch caveats := run.Caveats(last); {
	case last.Rejection() != nil && !isGuesswork(w) && w.Live() < r.Replicas:
		r.Missing = r.Replicas - r.Ready
		r.about(last, fmt.Sprintf("The kubelet on %s rejects %s: %s", words.Code(run.NodeName(last.Node())), last.Mention().A(), last.Rejection().Message), nil).
			is(Refused, Rejected, "%s fails to start.")
	case len(unready) > 0:
		p := unready[0]
		r.Replicas = max(r.Replicas, r.running+len(unready))
		r.Missing, r.Guessed = r.Replicas-r.Ready, true
		r.about(p, say.WhyNotReady(run, p), slices.DeleteFunc(run.RestsOn(w, p), func(code problem.Code) bool {
			return code == problem.StartupAssumed || code == problem.StartupProbes || code == problem.StartupDump // The pod never starts, however long that takes.
		}))
		r.Code, r.Cause, r.Recovers = NotReady, whyWaiting(run, p), false
	case caveats != nil:
		r.about(last, say.Caveat(caveats[0]), []problem.Code{problem.NotModeled}).isUnknown(notReviewed)
	case o.settled.Workload(w.ID()).Live() == 0 && pods[0].Node() != result.None && run.Node(pods[0].Node()).DownInDump():
		r.about(pods[0], fmt.Sprintf("The workload has no Ready pods to test failures on. %s is on %s, which is down in the dump.",
			words.Capital(pods[0].Mention().A()), words.Code(run.NodeName(pods[0].Node()))), nil).isUnknown(notReviewed)
	case w.Live() == 0 && w.Replicas() > 0 && !slices.ContainsFunc(pods, func(p result.Pod) bool { return p.ReadyAt() != result.Never || p.Finished() && !p.Failed() }):
		why := cmp.Or(say.WhyNotReady(run, last), fmt.Sprintf("%s is in the %s phase.", words.Capital(last.Mention().A()), last.Phase()))
		r.about(last, words.Sentences("The workload has no Ready pods to test failures on.", why), nil).isUnknown(notReviewed)
	}
}

// findWaiting looks for pods that stay Pending or that the API server rejects, and reports whether there are any. The occasion ends the title.
func (o *outcome) findWaiting(r *Row, w result.Workload, pods []result.Pod, occasion string) bool {
	run := o.run
	pending := slices.DeleteFunc(slices.Clone(pods), func(p result.Pod) bool {
		return !p.Active() || p.Node() != result.None || p.Nominated() != result.None || run.ScaleUp(p).Pool != ""
	})
	if len(pending) == 0 {
		return o.findRefusal(r, w, occasion)
	}
	p := pending[0]
	r.Replicas, r.Missing = max(r.Replicas, r.running+len(pending)), len(pending)
	if w.Kind() == "StatefulSet" { // The pods after a Pending one may not have been created.
		r.Missing = max(r.Missing, r.Replicas-r.Ready)
	}
	cause := r.waitsFor(run, p)
	if cause == NoOtherNode {
		cause = Unschedulable
	}
	r.about(p, say.WhyPending(run, p), run.RestsOn(w, p)).is(Pending, cause, "%s has %s%s.", words.Count(len(pending), "Pending pod"), occasion)
	if w.Kind() == "Pod" {
		r.is(Pending, cause, "%s stays Pending.")
	}
	switch {
	case p.Unexplained(): // The table says that the pod is Pending, so this is no guess.
		r.RestsOn, r.Guessed = nil, true
	case run.MayGetUnseenNode(p) || isGuesswork(w):
		r.Why = words.Sentences(words.Capital(p.Mention().A())+" is Pending in the simulation.", r.Why)
		if w.HidesRules() {
			r.Why = words.Sentences(r.Why, say.Caveat(run.Caveats(p)[0]))
		}
		r.isUnknown("%s may stay Pending.")
	}
	return true
}

func (o *outcome) findRefusal(r *Row, w result.Workload, occasion string) bool {
	refusal := o.run.RefusalOf(w)
	if refusal == nil || isGuesswork(w) {
		return false
	}
	template := "%s can't create all of its pods" + occasion + "."
	switch refusal.Subject {
	case reason.TheObject:
		template = "%s can't be created."
	case reason.JobOfCronJob:
		template = "%s can't create its Job."
	case reason.PodOfWorkload, reason.ClaimOfWorkload:
	}
	r.Missing = max(1, r.Replicas-r.Ready)
	r.about(result.Pod{}, say.Refusal(refusal.Refusal), nil).is(Refused, Rejected, template)
	return true
}

// findStuckRollout reports whether the workload's rollout is stuck. The newest pod may not exist.
func (o *outcome) findStuckRollout(r *Row, w result.Workload, newest result.Pod, what string) bool {
	run := o.run
	d := run.Diagnostics().Find(func(d history.Diagnostic) bool { return d.Code == problem.RolloutStuck && d.Object == w.Key() })
	if d.Code == problem.NoCode || isGuesswork(w) {
		return false
	}
	cause := StuckOnNode
	if waiting := run.PodsOf(w).Find(func(p result.Pod) bool { return p.Active() && !p.Ready() }); waiting.Exists() {
		cause, newest = r.waitsFor(run, waiting), waiting
	} else if run.RefusalOf(w) != nil {
		cause = NoHeadroom
	}
	r.Ready = min(r.Ready, w.Live())
	r.about(newest, say.Diagnostic(d).Message, run.RestsOn(w, newest)).is(RolloutStuck, cause, "%s can't %s.", what)
	if run.MayGetUnseenNode(newest) {
		r.isUnknown("%s may not be able to finish a rollout.")
	}
	return true
}
