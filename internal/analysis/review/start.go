package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// judgeStart finds what is wrong when nothing fails, after preemption and autoscalers have had time to act.
func (j judge) judgeStart() {
	pods := map[int][]result.Pod{}
	for p := range j.run.Pods().Values() {
		pods[j.run.Root(p).ID()] = append(pods[j.run.Root(p).ID()], p)
	}
	for _, w := range j.run.Roots() {
		if w.IsSample() {
			continue
		}
		own := pods[w.ID()]
		waiting := w.Deleted() == result.Never && j.judgePods(w, own)
		switch stuck := j.judgeRollout(w, result.Pod{}, stuckRollout); {
		case waiting || stuck || w.Deleted() != result.Never:
		case w.Opaque():
			j.findUnknown(w, result.Pod{}, "An operator creates this workload's pods, and they are not in the input. "+
				"To review them, paste a cluster dump that includes the pods.", problem.Unknown)
		case !w.IsService() || own == nil && (w.Replicas() == 0 || w.Kind() == "DaemonSet"):
		case own == nil:
			j.findUnknown(w, result.Pod{}, fmt.Sprintf("The workload specifies %s but creates no pods, as happens when a Deployment is paused. "+
				"There are no pods to test failures on.", words.Count(w.Replicas(), "replica")))
		default:
			j.judgeService(w, own)
		}
	}
}

// judgeService checks a long-running workload that has created pods, none of which is waiting to be scheduled.
func (j judge) judgeService(w result.Workload, pods []result.Pod) {
	last := pods[len(pods)-1]
	hasRun := func(p result.Pod) bool { return p.ReadyAt() != result.Never || p.Finished() && !p.Failed() }
	switch caveats := j.run.Caveats(last); {
	case last.Rejection() != nil:
		j.find(w, last, Finding{Code: Refused, Severity: High, Title: title(rejectedByKubelet, w),
			Detail: fmt.Sprintf("The kubelet on %s rejects %s: %s", words.Code(j.run.NodeName(last.Node())), last.Mention().A(), last.Rejection().Message)})
	case caveats != nil:
		j.findUnknown(w, last, say.Caveat(caveats[0]), problem.NotModeled)
	case j.run.Settled().Workload(w.ID()).Live() == 0 && pods[0].Node() != result.None && j.run.Node(pods[0].Node()).DownInDump():
		j.findUnknown(w, pods[0], fmt.Sprintf("The workload has no Ready pods to test failures on. %s is on %s, which is down in the dump.",
			words.Capital(pods[0].Mention().A()), words.Code(j.run.NodeName(pods[0].Node()))))
	case w.Live() == 0 && w.Replicas() > 0 && !slices.ContainsFunc(pods, hasRun):
		why := cmp.Or(say.WhyNotReady(j.run, last), fmt.Sprintf("%s is in the %s phase.", words.Capital(last.Mention().A()), last.Phase()))
		j.findUnknown(w, last, words.Sentences("The workload has no Ready pods to test failures on.", why))
	}
}

func (j judge) findUnknown(w result.Workload, p result.Pod, detail string, restsOn ...problem.Code) {
	j.find(w, p, asUnknown(Finding{Detail: detail, RestsOn: problem.Names(restsOn...)}, title(notReviewed, w)))
}

// judgeWaiting checks the pods that the trial has created.
func (j judge) judgeWaiting(w result.Workload) {
	j.judgePods(w, slices.DeleteFunc(j.run.Pods().From(j.run.Settled().Pods().Len()).Clone(), func(p result.Pod) bool { return j.run.Root(p) != w }))
}

// judgePods records pods that the API server rejects or that stay Pending, and reports whether there are any.
func (j judge) judgePods(w result.Workload, pods []result.Pod) (waiting bool) {
	for _, refusal := range j.run.RefusalsAt(j.run.End()) {
		if j.run.Workload(refusal.Workload).Root() == w.ID() {
			waiting = true
			j.find(w, result.Pod{}, Finding{Code: Refused, Severity: High, Title: j.rejectedTitle(w, refusal.Subject), Detail: say.Refusal(refusal.Refusal)})
		}
	}
	pending := slices.DeleteFunc(slices.Clone(pods), func(p result.Pod) bool {
		return !p.Active() || p.Node() != result.None || p.Nominated() != result.None || j.run.ScaleUp(p).Pool != ""
	})
	if len(pending) == 0 {
		return waiting
	}
	p := pending[0]
	f := Finding{Code: Pending, Severity: High, Title: j.pendingTitle(w, len(pending)),
		Detail: say.WhyPending(j.run, p), RestsOn: problem.Names(j.run.RestsOn(w, p)...)}
	switch {
	case p.Unexplained(): // The table says that the pod is Pending, so this is no guess.
		f.RestsOn, f.causeUnknown = nil, true
		j.record(w, p, f)
	case j.run.MayGetUnseenNode(p) || w.HidesRules():
		f.Detail = words.Sentences(words.Capital(p.Mention().A())+" is Pending in the simulation.", f.Detail, j.whyMayBePending(w, p))
		j.record(w, p, asUnknown(f, title(mayBePending, w)))
	default:
		j.find(w, p, f)
	}
	return true
}

// judgeSchedules turns warnings about when a schedule runs into findings. The warnings cover the next year.
func (j judge) judgeSchedules() {
	schedules := map[string]result.Schedule{}
	for s := range j.run.Schedules().Values() {
		schedules[s.ID()] = s
	}
	for _, d := range say.Diagnostics(j.run) {
		aboutPods := strings.HasPrefix(d.Path, "spec.jobTemplate") || strings.HasPrefix(d.Path, "metadata") ||
			d.Code == problem.UnknownField || d.Code == problem.Refused
		if s := schedules[d.Object]; s.Exists() && d.Severity == problem.Warning && !aboutPods {
			j.add(&Finding{Code: d.Code.String(), Object: s.ID(), Name: s.Name(), Severity: Low,
				Title: scheduleTitle(d.Code.String(), s.Name()), Detail: d.Message, Path: d.Path})
		}
	}
}
