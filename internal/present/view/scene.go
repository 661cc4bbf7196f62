package view

import (
	"slices"
	"sort"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// scene is a run as it stands at the cursor, which is what every answer is drawn from.
type scene struct {
	*Model
	clock  Clock
	reader *time.Location
	now    moment
	// What the reader has chosen, which may be nothing or name nothing.
	chosenPod, target string
	// What is explained. The pod and the schedule are the reader's choice, else those that matter most; either may be nil.
	topic    topic
	pod      result.Pod
	schedule result.Schedule
}

func (m *Model) at(state *State, reader *time.Location) *scene {
	s := &scene{Model: m, clock: state.Clock(m.Run), reader: reader, chosenPod: state.Pod, target: state.Target}
	s.now = m.momentAt(s.clock.Cursor)
	s.pod = s.selectedPod()
	s.schedule = whatif.FindSchedule(m.Run, state.Schedule)
	if !s.schedule.Exists() && m.Run.Schedules().Len() > 0 {
		s.schedule = m.Run.Schedules().At(0)
	}
	return s
}

func (s *scene) isChosen(p result.Pod) bool { return p.Exists() && p.Name() == s.chosenPod }

// moment is the cluster at the cursor.
type moment struct {
	pods, pending []result.Pod
	byNode        [][]result.Pod
	running       int
	disputed      []result.Pod    // Pending in the dump, but placed at the start here
	next          result.Schedule // the first to fire after the cursor, once asked for
	nextAt        time.Time
	nodes         []mapped                  // once asked for
	counting      map[int]*result.Departure // by pod, once asked for
}

func (m *Model) momentAt(at result.Time) moment {
	now := moment{byNode: make([][]result.Pod, m.Run.Nodes().Len())}
	for p := range m.Run.Pods().Values() {
		if p.Created() > at {
			break
		}
		if at >= p.Left() {
			continue
		}
		now.pods = append(now.pods, p)
		if at < p.Bound() {
			now.pending = append(now.pending, p)
			continue
		}
		now.byNode[p.Node()] = append(now.byNode[p.Node()], p)
		if m.Run.Status(p, at) == result.PodRunning {
			now.running++
		}
		if p.Disputed() {
			now.disputed = append(now.disputed, p)
		}
	}
	return now
}

// selectedPod is the reader's choice; else a Pending pod, since that is what people come to ask about;
// else one that preempted; else one that waits for a disk, or that the dump shows not ready; else the latest to land.
func (s *scene) selectedPod() (chosen result.Pod) {
	for p := range s.Run.Pods().Values() {
		if p.Name() == s.chosenPod && (!chosen.Exists() || p.Created() <= s.clock.Cursor) {
			chosen = p
		}
	}
	switch pending := s.services(s.now.pending); {
	case chosen.Exists():
		return chosen
	case len(pending) > 0:
		return pending[0]
	case len(s.now.disputed) > 0:
		return s.now.disputed[0]
	}
	for e := range s.Run.Evictions().Values() {
		if e.Cause == history.ByPreemption && e.At <= s.clock.Cursor && s.Run.Pod(e.By).Left() > s.clock.Cursor {
			return s.Run.Pod(e.By)
		}
	}
	for _, p := range s.services(s.now.pods) {
		if p.Ailment() != "" && s.clock.Cursor == 0 || p.Mounted() > s.clock.Cursor && p.Active() {
			return p
		}
		if p.Attempt() != result.None && (!chosen.Exists() || p.Bound() > chosen.Bound() && !s.Run.Root(p).IsCronJob()) {
			chosen = p
		}
	}
	if !chosen.Exists() && len(s.now.pods) > 0 {
		return s.now.pods[0]
	}
	return chosen
}

// services leaves out the pods of hooks, which make no headlines.
func (s *scene) services(pods []result.Pod) []result.Pod {
	isHook := func(p result.Pod) bool { return s.Run.Root(p).IsHook() }
	if !slices.ContainsFunc(pods, isHook) {
		return pods
	}
	return slices.DeleteFunc(slices.Clone(pods), isHook)
}

// firstOpen returns the index of the first story that has not yet come to its eviction or its end.
func (s *scene) firstOpen() int {
	return sort.Search(len(s.stories), func(i int) bool { return s.stories[i].Ends() > s.clock.Cursor })
}

func (s *scene) nextStory() *result.Departure {
	for i := s.firstOpen(); i < len(s.stories); i++ {
		if s.stories[i].Cancelled == result.Never {
			return &s.stories[i]
		}
	}
	return nil
}

// countdownOf returns the story that the pod is in the middle of, or nil.
func (s *scene) countdownOf(p result.Pod) *result.Departure {
	if s.now.counting == nil {
		s.now.counting = map[int]*result.Departure{}
		for i := s.firstOpen(); i < len(s.stories); i++ {
			if t := &s.stories[i]; t.Begin <= s.clock.Cursor && s.now.counting[t.Pod.ID()] == nil {
				s.now.counting[t.Pod.ID()] = t
			}
		}
	}
	return s.now.counting[p.ID()]
}

// upcoming is the schedule's first real start after the cursor.
func (s *scene) upcoming(schedule result.Schedule) (time.Time, bool) {
	return s.Run.NextFiring(schedule, s.Run.Clock(s.clock.Cursor+min(1, s.clock.Cursor)))
}

func (s *scene) nextFiring() (next result.Schedule, at time.Time) {
	if !s.now.next.Exists() {
		for schedule := range s.Run.Schedules().Values() {
			if t, ok := s.upcoming(schedule); ok && (!s.now.next.Exists() || t.Before(s.now.nextAt)) {
				s.now.next, s.now.nextAt = schedule, t
			}
		}
	}
	return s.now.next, s.now.nextAt
}

// typicalOutlook is the chosen pod's, else the first that ends in an eviction.
func (s *scene) typicalOutlook() (typical *result.Outlook) {
	outlooks := s.outlooksFor(s.clock.Cursor)
	for i, o := range outlooks {
		if o.Pod.Name() == s.chosenPod {
			return &outlooks[i]
		}
		if typical == nil || !s.Run.Root(o.Pod).IsHook() && (s.Run.Root(typical.Pod).IsHook() || typical.Total == result.Never && o.Total != result.Never) {
			typical = &outlooks[i]
		}
	}
	return typical
}

// leadingStory is the next to end in an eviction, else the last.
func (s *scene) leadingStory() *result.Departure {
	if next := s.nextStory(); next != nil || len(s.stories) == 0 {
		return next
	}
	return &s.stories[len(s.stories)-1]
}

// strandedPods are on a failed node, and no countdown will move them.
type strandedPods struct {
	why  result.Spared
	pods []result.Pod
}

func (s *scene) stranded() (groups []strandedPods) {
	for _, n := range s.nodesNow() {
		for _, p := range s.now.byNode[n.host.ID()] {
			if !n.unready() || p.Deleted() <= s.clock.Cursor || p.Stopped() <= s.clock.Cursor || s.countdownOf(p) != nil {
				continue
			}
			why := s.Run.WhySpared(p, s.clock.Cursor)
			i := slices.IndexFunc(groups, func(g strandedPods) bool { return g.why == why })
			if i < 0 {
				i, groups = len(groups), append(groups, strandedPods{why: why})
			}
			groups[i].pods = append(groups[i].pods, p)
		}
	}
	return groups
}

// openWindow returns the run of a window that the cursor is in, or nil.
func (s *scene) openWindow(schedule result.Schedule) *result.Firing {
	if open, _, found := schedule.OpenAt(s.Run.Clock(s.clock.Cursor)); found {
		cutoff, end, _ := schedule.Times().Run(open)
		return &result.Firing{At: open, Cutoff: cutoff, End: end}
	}
	return nil
}
