package timeline

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// moment is something that the caption narrates.
type moment struct {
	at       result.Time
	sentence string
}

// narration has the moments of a simulation in order. At one instant, causes come before their effects.
type narration struct {
	moments []moment
	known   bool
}

// mostOfAKind limits the work of narrating a long simulation.
const mostOfAKind = 2000

// caption says what has most recently happened at the playhead.
func (tl *Timeline) caption() string {
	const mostSentences = 3
	cursor := tl.Clock.Cursor
	if cursor == 0 && !tl.State.Playing {
		return fmt.Sprintf("Press Play to watch the next %s.", words.Roughly(tl.Clock.End)) +
			ui.Choose(tl.Editable && tl.eventHandles() != nil, " Drag an event to change when it happens.", "")
	}
	moments := tl.narration()
	next := sort.Search(len(moments), func(i int) bool { return moments[i].at > cursor })
	switch {
	case len(moments) == 0:
		return "Nothing changes during this simulation."
	case next == 0:
		return fmt.Sprintf("Nothing changes until %s.", ui.Offset(moments[0].at))
	}
	at := moments[next-1].at
	first := sort.Search(next, func(i int) bool { return moments[i].at >= at })
	sentences := []string{ui.Offset(at) + ":"}
	for _, m := range moments[first:min(next, first+mostSentences)] {
		sentences = append(sentences, m.sentence)
	}
	return words.Sentences(sentences...)
}

func (tl *Timeline) narration() []moment {
	story := scene.Cache[narration](tl.Model)
	if !story.known {
		story.moments, story.known = slices.Concat(tl.stepMoments(), tl.nodeMoments(), tl.scheduleMoments(), tl.podMoments()), true
		slices.SortStableFunc(story.moments, func(a, b moment) int { return cmp.Compare(a.at, b.at) })
	}
	return story.moments
}

// stepMoments narrates the Scenario events that no node shows.
func (tl *Timeline) stepMoments() (moments []moment) {
	for outage := range tl.Run.Outages().Values() {
		name := words.Code(outage.Component.String())
		moments = append(moments, moment{outage.From, "The " + name + " stops."}, moment{outage.To, "The " + name + " is running again."})
	}
	if item := tl.Run.Input().Scenario; item != nil {
		for _, step := range item.Object.(*manifest.Scenario).Steps {
			switch at := step.At.Since(tl.Run.Start()); {
			case step.Window != "":
			case step.Script != nil:
				moments = append(moments, moment{at, fmt.Sprintf("The Scenario runs %s.", step.Script[0].Title())})
			case step.Load != "":
				moments = append(moments, moment{at, fmt.Sprintf("The load on %s changes to %s CPU.", words.Code(step.Load), kube.FormatAmount(kube.CPU, step.CPU.Amount(kube.CPU)))})
			}
		}
	}
	return slices.DeleteFunc(moments, func(m moment) bool { return m.at > tl.Run.End() })
}

// gather merges the things that happen in the same way at the same time into one sentence each.
type gather[T any] struct {
	order    []happening
	subjects map[happening][]T
}

// happening has the rest of a sentence, for one subject and for several.
type happening struct {
	at        result.Time
	one, many string
}

func (g *gather[T]) add(subject T, h happening) {
	if g.subjects == nil {
		g.subjects = map[happening][]T{}
	}
	if g.subjects[h] == nil {
		g.order = append(g.order, h)
	}
	g.subjects[h] = append(g.subjects[h], subject)
}

func (g *gather[T]) moments(name func([]T, int) string) (moments []moment) {
	for _, h := range g.order {
		moments = append(moments, moment{h.at, words.Capital(name(g.subjects[h], 2)) + " " + words.Pick(len(g.subjects[h]), h.one, h.many) + "."})
	}
	return moments
}

func (tl *Timeline) nodeMoments() []moment {
	var changes gather[string]
	for n := range tl.Run.Nodes().Values() {
		var before scene.Look
		for i, state := range n.Timeline().Take(min(n.Timeline().Len(), mostOfAKind)).All() {
			look := scene.LookOf(&state)
			switch {
			case i == 0 && n.Added():
				changes.add(n.Name(), happening{n.Launched(), "is launched", "are launched"})
				changes.add(n.Name(), happening{state.From, "joins the cluster", "join the cluster"})
			case look == before || i == 0:
			case look == scene.Look{}:
				changes.add(n.Name(), happening{state.From, "is back to normal", "are back to normal"})
			default:
				changes.add(n.Name(), happening{state.From, look.Change, look.Changes})
			}
			before = look
		}
	}
	return changes.moments(words.SomeNames)
}

// scheduleMoments narrates the schedules that create no pods.
func (tl *Timeline) scheduleMoments() []moment {
	var runs gather[string]
	run := tl.Run
	for s := range run.Schedules().Values() {
		if s.Workload() != result.None || len(runs.order) > mostOfAKind {
			continue
		}
		for _, f := range run.Firings(s, run.Start(), run.Clock(run.End()), mostOfAKind) {
			if f.End.IsZero() {
				runs.add(s.Name(), happening{run.Offset(f.At), "runs", "run"})
			} else {
				runs.add(s.Name(), happening{run.Offset(f.At), "opens", "open"})
				runs.add(s.Name(), happening{run.Offset(f.End), "closes", "close"})
			}
		}
	}
	return runs.moments(words.SomeNames)
}

func (tl *Timeline) podMoments() []moment {
	var evicted, others gather[words.Pod]
	run := tl.Run
	for e := range run.Evictions().Values() {
		from := " evicted from " + tl.NodeOf(run.Pod(e.Pod))
		evicted.add(run.Pod(e.Pod).Mention(), happening{e.At, "is" + from, "are" + from})
	}
	for p := range run.Pods().Values() {
		add := func(at result.Time, applies bool, one, many string) {
			if applies && at > 0 && at <= run.End() {
				others.add(p.Mention(), happening{at, one, many})
			}
		}
		on := " scheduled on " + tl.NodeOf(p)
		add(p.Created(), p.Bound() > p.Created(), "is created, and is Pending", "are created, and are Pending")
		add(p.Bound(), true, "is"+on, "are"+on)
		add(p.ReadyAt(), p.ReadyAt() > p.Bound(), "becomes Ready", "become Ready")
		add(p.Stopped(), p.Finished(), "finishes", "finish")
		add(p.Deleted(), !p.Finished() && run.EvictionOf(p) == nil, "is deleted", "are deleted")
	}
	return append(evicted.moments(words.Pods), others.moments(words.Pods)...)
}
