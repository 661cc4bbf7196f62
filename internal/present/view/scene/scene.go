// Package scene is a run as it stands at the cursor, which every part of the screen draws from.
package scene

import (
	"slices"
	"sort"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/whatif"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// Scene is a run as it stands at the cursor, which is what every answer is drawn from.
type Scene struct {
	*Model
	Clock  nav.Clock
	Reader *time.Location
	Now    Moment
	// What the reader has chosen, which may be nothing or name nothing.
	chosenPod, Target string
	// What is explained. The pod and the schedule are the reader's choice, else those that matter most; either may be nil.
	Topic    Topic
	Pod      result.Pod
	Schedule result.Schedule
}

// At returns the run as it stands at the reader's cursor.
func (m *Model) At(state *nav.State, reader *time.Location) *Scene {
	s := &Scene{Model: m, Clock: state.Clock(m.Run), Reader: reader, chosenPod: state.Pod, Target: state.Target}
	s.Now = m.momentAt(s.Clock.Cursor)
	s.Pod = s.selectedPod()
	s.Schedule = whatif.FindSchedule(m.Run, state.Schedule)
	if !s.Schedule.Exists() && m.Run.Schedules().Len() > 0 {
		s.Schedule = m.Run.Schedules().At(0)
	}
	return s
}

// IsChosen reports whether the reader has selected the pod.
func (s *Scene) IsChosen(p result.Pod) bool { return p.Exists() && p.Name() == s.chosenPod }

// Moment is the cluster at the cursor.
type Moment struct {
	Pods, Pending []result.Pod
	ByNode        [][]result.Pod
	Running       int
	Disputed      []result.Pod    // Pending in the dump, but placed at the start here
	next          result.Schedule // the first to fire after the cursor, once asked for
	nextAt        time.Time
	nodes         []Node                    // once asked for
	counting      map[int]*result.Departure // by pod, once asked for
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
		}
	}
	return now
}

// selectedPod is the reader's choice; else a Pending pod, since that is what people come to ask about;
// else one that preempted; else one that waits for a disk, or that the dump shows not ready; else the latest to land.
func (s *Scene) selectedPod() (chosen result.Pod) {
	for p := range s.Run.Pods().Values() {
		if p.Name() == s.chosenPod && (!chosen.Exists() || p.Created() <= s.Clock.Cursor) {
			chosen = p
		}
	}
	switch pending := s.Services(s.Now.Pending); {
	case chosen.Exists():
		return chosen
	case len(pending) > 0:
		return pending[0]
	case len(s.Now.Disputed) > 0:
		return s.Now.Disputed[0]
	}
	for e := range s.Run.Evictions().Values() {
		if e.Cause == history.ByPreemption && e.At <= s.Clock.Cursor && s.Run.Pod(e.By).Left() > s.Clock.Cursor {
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
	if !chosen.Exists() && len(s.Now.Pods) > 0 {
		return s.Now.Pods[0]
	}
	return chosen
}

// Services leaves out the pods of hooks, which make no headlines.
func (s *Scene) Services(pods []result.Pod) []result.Pod {
	isHook := func(p result.Pod) bool { return s.Run.Root(p).IsHook() }
	if !slices.ContainsFunc(pods, isHook) {
		return pods
	}
	return slices.DeleteFunc(slices.Clone(pods), isHook)
}

// FirstOpen returns the index of the first story that has not yet come to its eviction or its end.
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

// CountdownOf returns the story that the pod is in the middle of, or nil.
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

// Upcoming is the schedule's first real start after the cursor.
func (s *Scene) Upcoming(schedule result.Schedule) (time.Time, bool) {
	return s.Run.NextFiring(schedule, s.Run.Clock(s.Clock.Cursor+min(1, s.Clock.Cursor)))
}

// NextFiring returns the schedule that starts something next, if any does.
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

// TypicalOutlook is the chosen pod's, else the first that ends in an eviction.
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

// LeadingStory is the next to end in an eviction, else the last.
func (s *Scene) LeadingStory() *result.Departure {
	if next := s.NextStory(); next != nil || len(s.Departures) == 0 {
		return next
	}
	return &s.Departures[len(s.Departures)-1]
}

// Stranded are on a failed node, and no countdown will move them.
type Stranded struct {
	Why  result.Spared
	Pods []result.Pod
}

// Stranded groups such pods by the reason.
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

// OpenWindow returns the run of a window that the cursor is in, or nil.
func (s *Scene) OpenWindow(schedule result.Schedule) *result.Firing {
	if open, _, found := schedule.OpenAt(s.Run.Clock(s.Clock.Cursor)); found {
		cutoff, end, _ := schedule.Times().Run(open)
		return &result.Firing{At: open, Cutoff: cutoff, End: end}
	}
	return nil
}

// Topic is what the Why tab explains.
type Topic uint8

// The topics.
const (
	AboutNothing Topic = iota
	AboutSchedule
	AboutPlacement
	AboutEviction
	AboutTarget
)

// HasUnplaced reports whether a service lacks a pod for want of a node, or because the API server refuses it.
func (s *Scene) HasUnplaced() bool {
	return len(s.Services(s.Now.Pending))+len(s.Now.Disputed)+len(s.Run.RefusalsAt(s.Clock.Cursor)) > 0
}
