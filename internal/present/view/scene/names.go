package scene

import (
	"cmp"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// Subject names a pod in bold at the start of a sentence, such as "The `web` pod" or "`db-0`". Its tooltip has the full name.
func Subject(p result.Pod) ui.Node { return mention("strong", p, words.Capital(p.Mention().The())) }

// ThePod is Subject for the middle of a sentence.
func ThePod(p result.Pod) ui.Node { return mention("span", p, p.Mention().The()) }

func mention(tag string, p result.Pod, phrase string) ui.Node {
	return ui.El(tag, ui.Attrs("title", p.Name()), ui.Prose(phrase))
}

// NodeOf names a pod's node in a sentence, marked as code.
func (s *Scene) NodeOf(p result.Pod) string { return words.Code(s.Run.NodeName(p.Node())) }

// PodName names a pod in a table or a link. It shortens and dims the generated suffix, which only tells pods apart.
func (s *Scene) PodName(p result.Pod) ui.Node {
	name, label := p.ShortName(), s.WorkloadLabel(p)
	if name == label {
		return ui.Plain(name)
	}
	rest := name[len(label)+1:]
	return ui.Group{ui.Plain(label), ui.El("span.suffix", ui.Choose(strings.Contains(rest, "-"), "…", "-")+rest[strings.LastIndexByte(rest, '-')+1:])}
}

// WorkloadLabel is a pod's name without its generated suffix.
func (s *Scene) WorkloadLabel(p result.Pod) string {
	return cmp.Or(p.Mention().Workload, p.ShortName())
}

// PodLink draws a link that selects a pod.
func (s *Scene) PodLink(does action.Action, p result.Pod) ui.Node {
	return ui.Button("link", ui.Act(does, p.Name()), ui.Attrs("title", p.Name()), Namespace(p.Shape().Namespace), s.PodName(p))
}

// Namespace draws the namespace prefix of a name. It omits the default namespace.
func Namespace(name string) ui.Node {
	return ui.When(name != "default" && name != "", ui.El("span.suffix", name+"/"))
}

// WorkloadName draws a workload's name, with its namespace unless that is the default one.
func WorkloadName(w result.Workload) ui.Node {
	return ui.Group{Namespace(w.Namespace()), ui.Plain(w.Name())}
}

// OtherQuestion links from the selected pod's placement to its eviction, or the other way around.
func (s *Scene) OtherQuestion(does action.Action, question string) ui.Node {
	if !s.Pod.Exists() {
		return nil
	}
	return ui.Button("link", ui.Act(does, s.Pod.Name()), question)
}

// ScheduleName returns a schedule's name. It adds the namespace only if another schedule has the same name.
func (s *Scene) ScheduleName(of result.Schedule) string {
	isShared := s.Run.Schedules().ContainsFunc(func(other result.Schedule) bool { return other != of && other.Name() == of.Name() })
	return ui.Choose(isShared, say.NameOf(of), of.Name())
}

// FateBadge says what happens to a run, in the past or future tense depending on the playhead. It is nil for a normal run.
func (s *Scene) FateBadge(of result.Schedule, f result.Firing) ui.Node {
	coming := f.At.After(s.Run.Clock(s.Clock.Cursor))
	switch fate := cmp.Or(f.Expected, f.Fate); {
	case f.Expected == result.Skipped && f.Obstacle == result.Suspended:
		return ui.Badge("quiet", "Won't start")
	case fate == result.Skipped && (f.Expired || f.Obstacle == result.PastDeadline):
		return ui.Badge("bad", "Past deadline")
	case fate == result.Skipped:
		return ui.Badge("bad", ui.Choose(coming, "Will be skipped", "Skipped"))
	case fate == result.RanLate:
		return ui.Badge("warn", ui.Choose(f.Start.After(s.Run.Clock(s.Clock.Cursor)), "Will start late", "Started late"))
	case fate == result.Replaced:
		return ui.Badge("warn", ui.Choose(coming || f.Fate != fate, "Will be replaced", "Replaced"))
	case fate == result.Waiting && !f.Job.Exists():
		return ui.Badge("warn", "Delayed")
	case f.Start.IsZero() && !of.Lasts():
		return ui.Badge("quiet", "Won't start")
	}
	return nil
}

// DateLayout returns the layout for a date. It includes the year if the date is far in the future.
func (s *Scene) DateLayout(at time.Time) string {
	return ui.Choose(at.Sub(s.Run.Start()) > 300*24*time.Hour, "Mon 2 Jan 2006 15:04", ui.ShortDate)
}

// TargetLink draws a link that selects a node, a zone or a pool.
func TargetLink(kind, name string) ui.Node { return targetLink(kind, name, ui.Plain(name)) }

// TargetMention is TargetLink for a sentence, where the name is in code type.
func TargetMention(kind, name string) ui.Node { return targetLink(kind, name, ui.El("code", name)) }

func targetLink(kind, name string, label ui.Node) ui.Node {
	return ui.Button("link", ui.Act(action.Target, kind+" "+name), label)
}
