package view

import "github.com/kubewhen/kubewhen/internal/sim/history"

// topic is what the Why tab explains.
type topic uint8

const (
	aboutNothing topic = iota
	aboutSchedule
	aboutPlacement
	aboutEviction
	aboutTarget
)

// scene is the run at the cursor, with what the reader has selected or else what matters most.
func (s *Screen) scene() *scene {
	at := s.Shown.at(s.State, s.Reader)
	at.topic = s.topicOf(at)
	if at.topic != aboutEviction || at.isChosen(at.pod) {
		return at
	}
	if story := at.leadingStory(); story != nil {
		at.pod = story.Pod
	} else if stranded := at.stranded(); stranded != nil {
		at.pod = stranded[0].pods[0]
	} else if o := at.typicalOutlook(); o != nil {
		at.pod = o.Pod
	}
	return at
}

func (s *Screen) topicOf(at *scene) topic {
	var track string
	if s.Course.Open != nil {
		track = s.Course.Open.Track
	}
	chosen := at.isChosen(at.pod)
	_, blocked := at.Run.BlockedTurn()
	preempts := at.Run.Evictions().ContainsFunc(func(e history.Eviction) bool { return e.Cause == history.ByPreemption })
	for _, candidate := range []struct {
		topic
		applies bool
	}{
		{aboutTarget, at.target != ""},
		{aboutEviction, s.State.Eviction && (chosen || len(at.stories) > 0)}, {aboutPlacement, chosen}, {aboutEviction, chosen},
		{aboutSchedule, at.schedule.Exists() && at.schedule.ID() == s.State.Schedule || track == "Schedules"},
		{aboutPlacement, track == "Placement"}, {aboutEviction, track == "Eviction"},
		{aboutPlacement, at.hasUnplaced() || preempts},
		{aboutEviction, len(at.stories) > 0 || blocked != nil},
		{aboutSchedule, !at.Run.Input().HasDump}, {aboutPlacement, true}, {aboutEviction, true}, {aboutSchedule, true},
	} {
		if candidate.applies && s.explains(candidate.topic) {
			return candidate.topic
		}
	}
	return aboutNothing
}

func (s *Screen) explains(t topic) bool {
	if t == aboutTarget {
		return s.answers("placement") || s.answers("evictions")
	}
	return s.answers(map[topic]string{aboutSchedule: "firings", aboutPlacement: "placement", aboutEviction: "evictions"}[t])
}

// hasUnplaced reports whether a service lacks a pod for want of a node, or because the API server refuses it.
func (s *scene) hasUnplaced() bool {
	return len(s.services(s.now.pending))+len(s.now.disputed)+len(s.Run.RefusalsAt(s.clock.Cursor)) > 0
}
