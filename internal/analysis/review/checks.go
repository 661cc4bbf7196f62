package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/assess"
	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/problem"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// cluster is the object of a finding that is about no workload in particular.
const cluster = "Cluster"

// check adds the findings that need no trial of their own.
func (r *Review) check() {
	r.checkRequests()
	r.checkRules()
	r.checkWebhooks()
	r.checkSchedules()
	r.checkUnknownBudgets()
	r.checkUnread()
	if len(r.Zones) == 1 && !r.Launches && slices.ContainsFunc(r.Lines, func(l *assess.Line) bool { return l.Cells[assess.NodeLoss].Row != nil }) {
		r.report(cluster, SingleZone, assess.SingleZone, assess.Low, fmt.Sprintf("The cluster has a single zone, %s.", words.Code(r.Zones[0])),
			"If that zone fails, every workload is down until it recovers. No edit to a workload changes that.")
	}
}

// report adds a finding, unless its object is out of scope. The caller may then fill in more of it.
func (r *Review) report(object string, code assess.Code, cause assess.Cause, severity assess.Severity, title, why string) *Finding {
	f := &Finding{Path: "metadata.name", Row: assess.Row{Object: object, Name: nameIn(object), Code: code, Cause: cause, Severity: severity,
		Certainty: assess.Will, Title: title, Why: words.Sentence(why)}}
	if line := r.Assessment.Find(object); line != nil {
		f.Replicas, f.Ready = line.Replicas, min(line.Replicas, line.Cells[assess.Start].Ready)
	}
	if (r.scope.Object == "" || r.scope.Object == object) && !slices.ContainsFunc(r.checked, func(other *Finding) bool { return other.Object == object && other.Code == code }) {
		r.checked = append(r.checked, f)
	}
	return f
}

// nameIn returns the name in an object's ID, with its namespace unless that is the default one.
func nameIn(object string) string {
	if parts := strings.Split(object, "/"); len(parts) == 3 {
		return say.Qualified(parts[1], parts[2])
	}
	return kube.NameIn(object)
}

func (r *Review) checkRequests() {
	for _, line := range r.Lines {
		shape, w := r.Shapes[line.Object], r.Quiet.FindRoot(line.Object)
		if shape != nil && shape.Requests.CPU == 0 && shape.Requests.Memory == 0 && !w.IsHook() {
			r.report(line.Object, NoRequests, assess.NoRequests, assess.Medium, words.Code(line.Name)+" requests no CPU and no memory.",
				"The scheduler counts its pods as taking no room, so every result about room is too optimistic.")
		}
	}
}

func (r *Review) checkRules() {
	for rule := range r.Quiet.InertRules().Values() {
		r.report(rule.Object, InertRule, assess.InertRule, assess.Medium, rule.Subject+" has no effect.", rule.Why).Path = rule.Path
	}
	for _, item := range r.Quiet.Input().Items {
		hpa, isHPA := item.Object.(kube.Autoscaling)
		if !isHPA {
			continue
		}
		target, namespace := hpa.V2().Spec.ScaleTargetRef, item.Object.Head().Metadata.Namespace
		id, kind := kube.ID(target.Kind, namespace, target.Name), kube.FindResource(strings.ToLower(target.Kind))
		if kind != nil && !kind.Rare && !r.Quiet.FindRoot(id).Exists() && !slices.Contains(r.Quiet.Input().Refused, id) && r.Quiet.HasWorkloads() {
			r.report(item.ID, InertRule, assess.InertRule, assess.Medium, fmt.Sprintf("HPA %s has no effect.", words.Code(item.Name())),
				fmt.Sprintf("The input has no %s named %s in namespace %s. Correct `scaleTargetRef`, or add the workload that it is meant for.",
					target.Kind, words.Code(target.Name), words.Code(namespace))).Path = "spec.scaleTargetRef"
		}
	}
}

// checkSchedules turns warnings about when a schedule runs into findings. The warnings cover the next year.
func (r *Review) checkSchedules() {
	schedules := map[string]result.Schedule{}
	for s := range r.Quiet.Schedules().Values() {
		schedules[s.ID()] = s
	}
	for _, d := range say.Diagnostics(r.Quiet) {
		aboutPods := strings.HasPrefix(d.Path, "spec.jobTemplate") || strings.HasPrefix(d.Path, "metadata") ||
			d.Code == problem.UnknownField || d.Code == problem.Refused
		if s := schedules[d.Object]; s.Exists() && d.Severity == problem.Warning && !aboutPods {
			title := cmp.Or(scheduleTitles[d.Code], "%s has a schedule warning.")
			f := r.report(s.ID(), assess.Code(d.Code.String()), assess.Schedule, assess.Low, fmt.Sprintf(title, words.Code(s.Name())), d.Message)
			f.Name, f.Path = s.Name(), d.Path
		}
	}
}

var scheduleTitles = map[problem.Code]string{
	problem.NeverFires:         "%s never runs.",
	problem.ClockChangeLost:    "%s misses a run because of a DST change.",
	problem.ClockChangeDoubled: "%s has an extra run because of a DST change.",
	problem.LongerThanInterval: "%s runs for longer than its interval.",
	problem.UnevenStep:         "%s runs at uneven intervals.",
	problem.WindowOverlap:      "%s lasts longer than its interval.",
	problem.WindowPast:         "%s has no upcoming runs.",
	problem.BothDayFields:      "%s sets both day of month and day of week.",
}

// checkUnknownBudgets reports each PDB whose selector is unknown. No trial can show whether it blocks a drain.
func (r *Review) checkUnknownBudgets() {
	for _, b := range r.Quiet.UnknownBudgets() {
		pdb := b.Object()
		r.report(pdb.ID(), assess.IsUnknown, assess.NotModeled, assess.Medium, words.Code(nameIn(pdb.ID()))+" may block a node drain.",
			fmt.Sprintf("It allows %s right now. This PDB comes from a table, which doesn't show which pods it selects. "+
				"To check, paste the output of `kubectl describe pdb -A`.", words.Count(int(kube.Or(pdb.Status.DisruptionsAllowed, 0)), "disruption"))).Guessed = true
	}
}

// checkUnread reports the objects that stand for workloads that are not in the input.
func (r *Review) checkUnread() {
	for _, kind := range renderedKinds {
		if count := r.Quiet.Input().Ignored[kind]; count > 0 {
			r.report(kind, NotReviewed, assess.NotReviewed, assess.Medium,
				fmt.Sprintf("%s %s not reviewed.", words.Count(count, words.Code(kind)+" object"), words.Pick(count, "was", "were")), r.whyNotRendered(kind)).Objects = count
		}
	}
}
