// Package scene has the state of a simulation at the playhead. Every part of the screen draws from it.
package scene

import (
	"slices"
	"sort"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Scene is the state of a simulation at the playhead.
type Scene struct {
	*Model
	Clock  nav.Clock
	Reader *time.Location // This is the user's own time zone.
	Zone   *time.Location // This is the time zone in which the overview shows times of day.
	Now    Moment
	// These are the user's selection. They may be empty, or name something that doesn't exist.
	chosenPod, Target string
	// These are what the page explains. The pod and the schedule are the user's selection, or else the most relevant ones. Either may not exist.
	Topic    Topic
	Pod      result.Pod
	Schedule result.Schedule
}

// At returns the state of the simulation at the playhead.
func (m *Model) At(state *nav.State, reader *time.Location) *Scene {
	s := &Scene{Model: m, Clock: state.Clock(m.Run), Reader: reader, Zone: m.ZoneFor(reader), chosenPod: state.Pod, Target: state.Target}
	s.Now = m.momentAt(s.Clock.Cursor)
	s.Pod = s.selectedPod()
	s.Schedule = m.Run.FindSchedule(state.Schedule)
	if !s.Schedule.Exists() && m.Run.Schedules().Len() > 0 {
		s.Schedule = m.Run.Schedules().At(0)
	}
	return s
}

// IsChosen reports whether the user has selected the pod.
func (s *Scene) IsChosen(p result.Pod) bool { return p.Exists() && p.Name() == s.chosenPod }

// Moment is the cluster at the playhead.
type Moment struct {
	Pods, Pending []result.Pod
	ByNode        [][]result.Pod
	Running       int
	Disputed      []result.Pod // These are Pending in the dump, but the simulation schedules them at its start.
	nowFits       result.Pod   // This is the first pod that is Pending in the cluster, and that an edit has made room for.

	// The other fields are computed on first use.
	next     result.Schedule // This is the first schedule to run after the playhead.
	nextAt   time.Time
	nodes    []Node
	counting map[int]*result.Departure // The key is the pod's ID.
}

func (m *Model) momentAt(at result.Time) Moment {
	now := Moment{ByNode: make([][]result.Pod, m.Run.Nodes().Len())}
	for p := range m.Run.Pods().Values() {
		if p.Created() > at {
			break
		}
		if at >= p.Left() {
			continue
		}
		now.Pods = append(now.Pods, p)
		if at < p.Bound() {
			now.Pending = append(now.Pending, p)
			continue
		}
		now.ByNode[p.Node()] = append(now.ByNode[p.Node()], p)
		if m.Run.Status(p, at) == result.PodRunning {
			now.Running++
		}
		if p.Disputed() {
			now.Disputed = append(now.Disputed, p)
		} else if !now.nowFits.Exists() && m.Run.NowFits(p) {
			now.nowFits = p
		}
	}
	return now
}

// selectedPod returns the pod that the user selected. Otherwise it prefers a pod that an edit has made room for, and then a Pending pod,
// because most people come to ask about one.
// Next come a pod that preempts another, a pod that is waiting for a volume or is not Ready in the dump, a pod that will be Pending,
// and the last pod to be scheduled.
func (s *Scene) selectedPod() (chosen result.Pod) {
	for p := range s.Run.Pods().Values() {
		if p.Name() == s.chosenPod && (!chosen.Exists() || p.Created() <= s.Clock.Cursor) {
			chosen = p
		}
	}
	switch pending := s.Services(s.Now.Pending); {
	case chosen.Exists():
		return chosen
	case s.Now.nowFits.Exists():
		return s.Now.nowFits
	case len(pending) > 0:
		return pending[0]
	case len(s.Now.Disputed) > 0:
		return s.Now.Disputed[0]
	}
	for e := range s.Run.Evictions().Values() {
		if e.Cause == history.ByPreemption && s.Run.Pod(e.By).Left() > s.Clock.Cursor {
			return s.Run.Pod(e.By)
		}
	}
	for _, p := range s.Services(s.Now.Pods) {
		if p.Ailment() != "" && s.Clock.Cursor == 0 || p.Mounted() > s.Clock.Cursor && p.Active() {
			return p
		}
		if p.Attempt() != result.None && (!chosen.Exists() || p.Bound() > chosen.Bound() && !s.Run.Root(p).IsCronJob()) {
			chosen = p
		}
	}
	if waiting := s.nextToWait(); waiting.Exists() {
		return waiting
	}
	if !chosen.Exists() && len(s.Now.Pods) > 0 {
		return s.Now.Pods[0]
	}
	return chosen
}

// nextToWait returns the first pod of a long-running workload that is created after the playhead and can't be scheduled right away.
func (s *Scene) nextToWait() (none result.Pod) {
	for p := range s.Run.Pods().Values() {
		if p.Created() > s.Clock.Cursor && p.Bound() > p.Created() && p.Attempt() != result.None && s.Run.Root(p).IsService() {
			return p
		}
	}
	return none
}

// Services filters out the pods of hooks, which are too minor for a headline.
func (s *Scene) Services(pods []result.Pod) []result.Pod {
	isHook := func(p result.Pod) bool { return s.Run.Root(p).IsHook() }
	if !slices.ContainsFunc(pods, isHook) {
		return pods
	}
	return slices.DeleteFunc(slices.Clone(pods), isHook)
}

// FirstOpen returns the index of the first departure that has not yet ended in an eviction or been canceled.
func (s *Scene) FirstOpen() int {
	return sort.Search(len(s.Departures), func(i int) bool { return s.Departures[i].Ends() > s.Clock.Cursor })
}

// NextStory returns the next departure that ends in an eviction, or nil.
func (s *Scene) NextStory() *result.Departure {
	for i := s.FirstOpen(); i < len(s.Departures); i++ {
		if s.Departures[i].Canceled == result.Never {
			return &s.Departures[i]
		}
	}
	return nil
}

// CountdownOf returns the pod's countdown that is in progress at the playhead, or nil.
func (s *Scene) CountdownOf(p result.Pod) *result.Departure {
	if s.Now.counting == nil {
		s.Now.counting = map[int]*result.Departure{}
		for i := s.FirstOpen(); i < len(s.Departures); i++ {
			if t := &s.Departures[i]; t.Begin <= s.Clock.Cursor && s.Now.counting[t.Pod.ID()] == nil {
				s.Now.counting[t.Pod.ID()] = t
			}
		}
	}
	return s.Now.counting[p.ID()]
}

// Upcoming returns the next time after the playhead that the schedule actually starts a run.
func (s *Scene) Upcoming(schedule result.Schedule) (time.Time, bool) {
	return s.Run.NextFiring(schedule, s.Run.Clock(s.Clock.Cursor+min(1, s.Clock.Cursor)))
}

// NextFiring returns the schedule that starts the next run, if there is one.
func (s *Scene) NextFiring() (next result.Schedule, at time.Time) {
	if !s.Now.next.Exists() {
		for schedule := range s.Run.Schedules().Values() {
			if t, ok := s.Upcoming(schedule); ok && (!s.Now.next.Exists() || t.Before(s.Now.nextAt)) {
				s.Now.next, s.Now.nextAt = schedule, t
			}
		}
	}
	return s.Now.next, s.Now.nextAt
}

// TypicalOutlook returns the selected pod's outlook, or else the first one that ends in an eviction.
func (s *Scene) TypicalOutlook() (typical *result.Outlook) {
	outlooks := s.OutlooksFor(s.Clock.Cursor)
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

// LeadingStory returns the next departure that ends in an eviction, or else the last departure.
func (s *Scene) LeadingStory() *result.Departure {
	if next := s.NextStory(); next != nil || len(s.Departures) == 0 {
		return next
	}
	return &s.Departures[len(s.Departures)-1]
}

// Stranded is a group of pods that are on a failed node but are not evicted, all for the same reason.
type Stranded struct {
	Why  result.Spared
	Pods []result.Pod
}

// Stranded lists the pods that stay on a failed node, grouped by the reason.
func (s *Scene) Stranded() (groups []Stranded) {
	for _, n := range s.NodesNow() {
		for _, p := range s.Now.ByNode[n.Host.ID()] {
			if !n.Unready() || p.Deleted() <= s.Clock.Cursor || p.Stopped() <= s.Clock.Cursor || s.CountdownOf(p) != nil {
				continue
			}
			why := s.Run.WhySpared(p, s.Clock.Cursor)
			i := slices.IndexFunc(groups, func(g Stranded) bool { return g.Why == why })
			if i < 0 {
				i, groups = len(groups), append(groups, Stranded{Why: why})
			}
			groups[i].Pods = append(groups[i].Pods, p)
		}
	}
	return groups
}

// OpenWindow returns the occurrence of a maintenance window that is open at the playhead, or nil.
func (s *Scene) OpenWindow(schedule result.Schedule) *result.Firing {
	if open, _, found := schedule.OpenAt(s.Run.Clock(s.Clock.Cursor)); found {
		cutoff, end, _ := schedule.Times().Run(open)
		return &result.Firing{At: open, Cutoff: cutoff, End: end}
	}
	return nil
}

// Topic is what the Why tab explains.
type Topic uint8

// These are the topics.
const (
	AboutNothing Topic = iota
	AboutSchedule
	AboutPlacement
	AboutEviction
	AboutTarget
	AboutScaling
)

// HasUnplaced reports whether a workload is missing a pod, because the pod is Pending or the API server rejects it.
func (s *Scene) HasUnplaced() bool {
	return len(s.Services(s.Now.Pending))+len(s.Now.Disputed)+len(s.Run.RefusalsAt(s.Clock.Cursor)) > 0
}
