package scene

import (
	"cmp"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
)

// PodName dims the generated part, which says little.
func (s *Scene) PodName(p result.Pod) ui.Node {
	name, label := p.ShortName(), s.WorkloadLabel(p)
	if name == label {
		return ui.Plain(name)
	}
	rest := name[len(label)+1:]
	return ui.Group{ui.Plain(label), ui.El("span.suffix", ui.Choose(strings.Contains(rest, "-"), "…", "-")+rest[strings.LastIndexByte(rest, '-')+1:])}
}

// WorkloadLabel is a pod's name without its generated part.
func (s *Scene) WorkloadLabel(p result.Pod) string {
	return cmp.Or(p.Mention().Workload, p.ShortName())
}

// PodLink selects a pod.
func (s *Scene) PodLink(does action.Action, p result.Pod) ui.Node {
	return ui.Button("link", ui.Act(does, p.Name()), ui.Attrs("title", p.Name()), Namespace(p.Shape().Namespace), s.PodName(p))
}

// Namespace is left out if it is the default one.
func Namespace(name string) ui.Node {
	return ui.When(name != "default" && name != "", ui.El("span.suffix", name+"/"))
}

// WorkloadName has the namespace, unless that is the default one.
func WorkloadName(w result.Workload) ui.Node {
	return ui.Group{Namespace(w.Namespace()), ui.Plain(w.Name())}
}

// OtherQuestion leads from one answer about the pod to the other.
func (s *Scene) OtherQuestion(does action.Action, question string) ui.Node {
	if !s.Pod.Exists() {
		return nil
	}
	return ui.Button("link", ui.Act(does, s.Pod.Name()), question)
}

// ScheduleName has the namespace only where another schedule has the same name.
func (s *Scene) ScheduleName(of result.Schedule) string {
	isShared := s.Run.Schedules().ContainsFunc(func(other result.Schedule) bool { return other != of && other.Name() == of.Name() })
	return ui.Choose(isShared, say.NameOf(of), of.Name())
}

// FateBadge is in the tense of the cursor. It is nil for a run of which there is nothing to tell.
func (s *Scene) FateBadge(of result.Schedule, f result.Firing) ui.Node {
	coming := f.At.After(s.Run.Clock(s.Clock.Cursor))
	switch fate := cmp.Or(f.Expected, f.Fate); {
	case f.Expected == result.Skipped && f.Obstacle == result.Suspended:
		return ui.Badge("quiet", "will not start")
	case fate == result.Skipped && (f.Expired || f.Obstacle == result.PastDeadline):
		return ui.Badge("bad", "past deadline")
	case fate == result.Skipped:
		return ui.Badge("bad", ui.Choose(coming, "will be skipped", "skipped"))
	case fate == result.RanLate:
		return ui.Badge("warn", ui.Choose(f.Start.After(s.Run.Clock(s.Clock.Cursor)), "starts late", "ran late"))
	case fate == result.Replaced:
		return ui.Badge("warn", ui.Choose(coming || f.Fate != fate, "will be replaced", "replaced"))
	case fate == result.Waiting && !f.Job.Exists():
		return ui.Badge("warn", "waiting")
	case f.Start.IsZero() && !of.Lasts():
		return ui.Badge("quiet", "will not start")
	}
	return nil
}

// DateLayout has the year if it is far off.
func (s *Scene) DateLayout(at time.Time) string {
	return ui.Choose(at.Sub(s.Run.Start()) > 300*24*time.Hour, "Mon 2 Jan 2006 15:04", ui.ShortDate)
}

// TargetLink selects a node, a zone or a pool.
func TargetLink(kind, name string) ui.Node {
	return ui.Button("link", ui.Act(action.Target, kind+" "+name), name)
}
