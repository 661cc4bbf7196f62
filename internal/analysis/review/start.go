package review

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// judgeStart is for what is wrong with nothing done, once preemptions and autoscalers have had their time.
func (j judge) judgeStart() {
	pods := map[int][]result.Pod{}
	for p := range j.run.Pods().Values() {
		pods[j.run.Root(p).ID()] = append(pods[j.run.Root(p).ID()], p)
	}
	for _, w := range j.run.Roots() {
		own := pods[w.ID()]
		waiting := w.Deleted() == result.Never && j.judgePods(w, own, "")
		switch stuck := j.judgeRollout(w, result.Pod{}, ""); {
		case waiting || stuck || w.Deleted() != result.Never:
		case w.Opaque():
			j.findUnknown(w, result.Pod{}, "An operator makes its pods, and they are not in the text. A dump that has them would settle it", problem.Unknown)
		case !w.IsService() || own == nil && (w.Replicas() == 0 || w.Kind() == "DaemonSet"):
		case own == nil:
			j.findUnknown(w, result.Pod{}, "It asks for "+words.Count(w.Replicas(),
				"replica")+" and makes no pod, as a paused Deployment does, so it has none to lose")
		default:
			j.judgeService(w, own)
		}
	}
}

// judgeService is for one that has made pods, of which none waits for a node.
func (j judge) judgeService(w result.Workload, pods []result.Pod) {
	last := pods[len(pods)-1]
	hasRun := func(p result.Pod) bool { return p.ReadyAt() != result.Never || p.Finished() && !p.Failed() }
	switch caveats := j.run.Caveats(last); {
	case last.Rejection() != nil:
		j.find(w, last, Finding{Code: Refused, Severity: High, Harm: "is refused",
			Detail: "The kubelet of " + j.run.NodeName(last.Node()) + " rejects its pod: " + last.Rejection().Message})
	case caveats != nil:
		j.findUnknown(w, last, "Not modeled: "+say.Caveat(caveats[0]), problem.NotModeled)
	case w.Live() == 0 && w.Replicas() > 0 && !slices.ContainsFunc(pods, hasRun):
		j.findUnknown(w, last, "It has no ready pod to lose. "+last.ShortName()+": "+cmp.Or(say.WhyWaiting(j.run, last), last.Phase()))
	}
}

func (j judge) findUnknown(w result.Workload, p result.Pod, detail string, restsOn ...problem.Code) {
	j.find(w, p, asUnknown(Finding{Detail: detail, RestsOn: problem.Names(restsOn...)}))
}

// judgeWaiting is for the pods that a trial has made.
func (j judge) judgeWaiting(w result.Workload, cause string) {
	j.judgePods(w, slices.DeleteFunc(j.run.Pods().From(j.run.Settled().Pods().Len()).Clone(), func(p result.Pod) bool { return j.run.Root(p) != w }), cause)
}

// judgePods reports whether the workload is refused a pod, or has one that finds no node.
func (j judge) judgePods(w result.Workload, pods []result.Pod, cause string) (waiting bool) {
	for _, refusal := range j.run.RefusalsAt(j.run.End()) {
		if j.run.Workload(refusal.Workload).Root() == w.ID() {
			waiting = true
			j.find(w, result.Pod{}, Finding{Code: Refused, Severity: High, Harm: "is refused", Cause: cause,
				Detail: say.Refusal(refusal.Refusal)})
		}
	}
	pending := slices.DeleteFunc(slices.Clone(pods), func(p result.Pod) bool {
		return !p.Active() || p.Node() != result.None || p.Nominated() != result.None || j.run.ScaleUp(p).Pool != ""
	})
	if len(pending) == 0 {
		return waiting
	}
	p := pending[0]
	f := Finding{Code: Pending, Severity: High, Harm: "has " + words.Count(len(pending), "Pending pod"), Cause: cause,
		Detail: say.WhyPending(j.run, p), RestsOn: problem.Names(j.run.RestsOn(w, p)...)}
	if j.run.MayGetUnseenNode(p) {
		f = asUnknown(f)
	}
	j.find(w, p, f)
	return true
}

// judgeSchedules takes the warnings on when they fire. Those look a year ahead.
func (j judge) judgeSchedules() {
	schedules := map[string]result.Schedule{}
	for s := range j.run.Schedules().Values() {
		schedules[s.ID()] = s
	}
	for _, d := range say.Diagnostics(j.run) {
		aboutPods := strings.HasPrefix(d.Path, "spec.jobTemplate") || strings.HasPrefix(d.Path, "metadata") ||
			d.Code == problem.UnknownField || d.Code == problem.Refused
		if s := schedules[d.Object]; s.Exists() && d.Severity == problem.Warning && !aboutPods {
			j.add(&Finding{Code: d.Code.String(), Object: s.ID(), Name: s.Name(), Severity: Low, Detail: d.Message, Path: d.Path})
		}
	}
}
