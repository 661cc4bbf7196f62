package view

import (
	"sort"
	"strings"

	g "maragu.dev/gomponents"

	"github.com/kubewhen/kubewhen/internal/answer"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/taint"
	"github.com/kubewhen/kubewhen/internal/tree"
	"github.com/kubewhen/kubewhen/internal/whatif"
	"github.com/kubewhen/kubewhen/internal/words"
)

// story is one pod's way out: a countdown, whatever comes of it, or an eviction that has none.
type story struct {
	pod                 *sim.Pod
	countdown           *sim.Countdown // may be nil
	eviction            *sim.Eviction  // nil if it does not come to that within the run
	begin, tainted, due sim.Time
	cancelled           sim.Time
}

func tellStories(run *sim.Run) (stories []story) {
	for i := range run.Countdowns {
		c := &run.Countdowns[i]
		t := story{pod: run.Pods[c.Pod], countdown: c, begin: min(c.Failure, c.Start), tainted: c.Start, due: c.Due, cancelled: c.Cancelled}
		if e := run.EvictionOf(t.pod); e != nil && e.Cause == sim.ByTaint && e.Countdown == i {
			t.eviction, t.due = e, e.At
		}
		if c.Cancelled > c.Start {
			stories = append(stories, t)
		}
	}
	for i, e := range run.Evictions {
		if e.Cause != sim.ByTaint {
			stories = append(stories, story{pod: run.Pods[e.Pod], eviction: &run.Evictions[i], begin: e.At, tainted: e.At, due: e.At, cancelled: sim.Never})
		}
	}
	sort.SliceStable(stories, func(i, j int) bool {
		return min(stories[i].due, stories[i].cancelled) < min(stories[j].due, stories[j].cancelled)
	})
	return stories
}

// ahead returns the index of the first story that has not yet come to its eviction or its end.
func (s *Screen) ahead() int {
	return sort.Search(len(s.stories), func(i int) bool { return min(s.stories[i].due, s.stories[i].cancelled) > s.clock.Cursor })
}

func (s *Screen) nextStory() *story {
	for i := s.ahead(); i < len(s.stories); i++ {
		if s.stories[i].cancelled == sim.Never {
			return &s.stories[i]
		}
	}
	return nil
}

// countdownOf returns the story that the pod is in the middle of, or nil.
func (s *Screen) countdownOf(p *sim.Pod) *story {
	if s.now.counting == nil {
		s.now.counting = map[int]*story{}
		for i := s.ahead(); i < len(s.stories); i++ {
			if t := &s.stories[i]; t.begin <= s.clock.Cursor && s.now.counting[t.pod.ID] == nil {
				s.now.counting[t.pod.ID] = t
			}
		}
	}
	return s.now.counting[p.ID]
}

func (s *Screen) storySentence(t *story) g.Node {
	name, node := el("strong", attrs("title", t.pod.Name), s.podName(t.pod)), answer.NodeName(s.Run, t.pod.Node)
	wait := words.Duration(t.due - t.begin)
	switch {
	case t.cancelled != sim.Never:
		return sentence(name, " starts counting down at "+offset(t.tainted)+", and is not evicted: the countdown is cancelled at "+offset(t.cancelled)+".")
	case t.countdown == nil:
		return sentence(name, " is evicted at "+offset(t.due)+": "+answer.WhyEvicted(s.Run, t.eviction)+".")
	case t.countdown.Failure != sim.Never:
		return sentence(name, " is evicted "+wait+" after "+node+choose(t.countdown.Taint.Key == taint.NotReady, " reports that it is not ready.", " goes silent."))
	case t.due == t.begin:
		return sentence(name, " is evicted at once, at "+offset(t.due)+": "+answer.WhyCounting(t.countdown)+".")
	}
	return sentence(name, " is evicted "+wait+" after it meets the taint "+t.countdown.Taint.String()+" on "+node+".")
}

// ending is how a story goes on after it is due.
type ending struct {
	earliest, latest, gone, back sim.Time
	aftermath                    string
	length                       sim.Time // of all that has an end
}

func (s *Screen) endingOf(t *story, ranges sim.Ranges) ending {
	e := ending{earliest: t.due, latest: t.due, gone: t.due, back: t.due}
	if t.eviction != nil {
		e.earliest, e.latest = ranges.Of(t.eviction)
		e.aftermath, e.back = answer.Aftermath(s.Run, t.pod)
		e.gone = t.pod.Gone
	} else if t.cancelled == sim.Never {
		e.earliest, e.latest = ranges.OfCountdown(t.countdown)
	}
	for _, end := range []sim.Time{e.latest, e.gone, e.back} {
		if end != sim.Never {
			e.length = max(e.length, end-t.begin)
		}
	}
	return e
}

// storyRow draws to a scale that it shares with its neighbours.
func (s *Screen) storyRow(t *story, e ending, longest sim.Time) g.Node {
	p, cursor := t.pod, s.clock.Cursor
	earliest, latest, gone, back := e.earliest, e.latest, e.gone, e.back
	scale := Clock{From: t.begin, To: t.begin + max(1, longest+longest/8)}
	phase := func(class string, from, to sim.Time, top, height int) g.Node {
		return g.If(to > from, bar(class, scale.x(from), scale.x(to), top, height))
	}
	chart := picture("phases", bar("track", 0, 1, 2, 12), phase("detection", t.begin, t.tainted, 2, 12), phase("toleration", t.tainted, min(t.due, t.cancelled), 2, 12),
		phase("termination", t.due, gone, 2, 6), phase("replacement", t.due, back, 8, 6), phase("range", earliest, latest, 16, 2),
		g.If(t.cancelled == sim.Never, rule("due", scale.x(t.due))), g.If(cursor >= scale.From && cursor <= scale.To, rule("cursor", scale.x(cursor))))

	keys := []g.Node{g.If(t.tainted > t.begin, key("detection", "detection "+words.Duration(t.tainted-t.begin))), g.If(t.due > t.tainted, key("toleration", "toleration "+words.Duration(t.due-t.tainted)))}
	if t.eviction != nil {
		keys = append(keys, key("termination", "termination "+untilOrNever(t.due, gone, "never ends")), key("replacement", "replacement "+untilOrNever(t.due, back, "never")))
	}
	if earliest != latest {
		keys = append(keys, key("range", "in reality "+words.Duration(max(0, earliest-t.begin))+" to "+words.Duration(latest-t.begin)))
	}
	return el("li.story",
		el("div.storyhead", el("span.name", s.podLink(p)), el("span.muted", "on "+answer.NodeName(s.Run, p.Node)), s.storyStatus(t)),
		chart, el("p.legend", keys), s.storyReason(t, e.aftermath))
}

func untilOrNever(from, to sim.Time, never string) string {
	switch to {
	case sim.Never:
		return never
	case from:
		return "at once"
	}
	return words.Duration(to - from)
}

func (s *Screen) storyStatus(t *story) g.Node {
	switch cursor := s.clock.Cursor; {
	case cursor >= t.cancelled:
		return el("span.live", "cancelled at ", jump(t.cancelled))
	case cursor >= t.due:
		return el("span.live", "evicted at ", jump(t.due))
	case cursor >= t.begin:
		return el("span.live.counting", roughly(t.due-cursor)+" left")
	}
	return el("span.live", "begins at ", jump(t.begin))
}

func (s *Screen) storyReason(t *story, aftermath string) g.Node {
	var why string
	var link g.Node
	switch {
	case t.countdown == nil:
		if why = answer.WhyEvicted(s.Run, t.eviction); t.eviction.Cause == sim.ByDrain {
			link = source("drain", t.eviction.By, "")
		} else if t.eviction.Cause == sim.ByPreemption {
			link = source("pod", t.eviction.By, "priorityClassName")
		}
	case t.countdown.Toleration == nil:
		why, link = answer.WhyCounting(t.countdown), source("pod", t.pod.ID, "tolerations")
	default:
		why, link = s.whichToleration(t.pod, t.countdown.Toleration)
	}
	if t.cancelled != sim.Never {
		aftermath = "cancelled at " + offset(t.cancelled) + ", when the taint goes, the pod ends or the controller starts afresh"
	} else if t.eviction == nil {
		aftermath = "it is due after the end of the run"
	}
	var fix g.Node
	if t.eviction != nil {
		fix = s.fixLink(whatif.Trouble{Kind: whatif.Evicted, Object: s.Run.Root(t.pod).Key()})
	}
	return el("p.reason", words.Capital(why)+".", link, " "+words.Capital(aftermath)+". ", fix)
}

// whichToleration names a toleration, and links to it if it is in the text.
func (s *Screen) whichToleration(p *sim.Pod, toleration *kube.Toleration) (string, g.Node) {
	text := strings.TrimPrefix(toleration.String(), "node.kubernetes.io/")
	if item, _ := s.Run.Written(p); item != nil {
		spec, _ := kube.SpecOf(item.Object)
		for i, own := range spec.Tolerations {
			if own.String() == toleration.String() {
				return "its toleration " + text + " decides", source("pod", p.ID, tree.Index("tolerations", i))
			}
		}
	}
	return "the injected toleration " + text + " decides", nil
}
