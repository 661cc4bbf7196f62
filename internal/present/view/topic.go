package view

import (
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/sim/history"
)

// sceneNow returns the simulation at the playhead. It explains the user's selection, or else whatever matters most.
func (s *Screen) sceneNow() *scene.Scene {
	at := s.Shown.At(s.State, s.Reader)
	at.Topic = s.topicOf(at)
	if at.Topic != scene.AboutEviction || at.IsChosen(at.Pod) {
		return at
	}
	if story := at.LeadingStory(); story != nil {
		at.Pod = story.Pod
	} else if stranded := at.Stranded(); stranded != nil {
		at.Pod = stranded[0].Pods[0]
	} else if o := at.TypicalOutlook(); o != nil {
		at.Pod = o.Pod
	}
	return at
}

func (s *Screen) topicOf(at *scene.Scene) scene.Topic {
	var track string
	if s.Course.Open != nil {
		track = s.Course.Open.Track
	}
	chosen := at.IsChosen(at.Pod)
	_, blocked := at.Run.BlockedTurn()
	preempts := at.Run.Evictions().ContainsFunc(func(e history.Eviction) bool { return e.Cause == history.ByPreemption })
	for _, candidate := range []struct {
		scene.Topic
		applies bool
	}{
		{scene.AboutTarget, at.Target != ""},
		{scene.AboutEviction, s.State.Eviction && (chosen || len(at.Departures) > 0)}, {scene.AboutPlacement, chosen}, {scene.AboutEviction, chosen},
		{scene.AboutSchedule, at.Schedule.Exists() && at.Schedule.ID() == s.State.Schedule || track == "Schedules"},
		{scene.AboutPlacement, track == "Placement"}, {scene.AboutEviction, track == "Eviction"},
		{scene.AboutPlacement, at.HasUnplaced() || preempts},
		{scene.AboutEviction, len(at.Departures) > 0 || blocked != nil},
		{scene.AboutScaling, at.Run.LoadedWorkload().Exists()},
		{scene.AboutSchedule, !at.Run.Input().HasDump}, {scene.AboutPlacement, true}, {scene.AboutEviction, true}, {scene.AboutSchedule, true},
	} {
		if candidate.applies && s.explains(candidate.Topic) {
			return candidate.Topic
		}
	}
	return scene.AboutNothing
}

func (s *Screen) explains(t scene.Topic) bool {
	if t == scene.AboutTarget || t == scene.AboutScaling {
		return s.hasPanel("placement") || s.hasPanel("evictions")
	}
	return s.hasPanel(topicPanels[t])
}

// topicPanels has the panel of the overview that belongs to each topic.
var topicPanels = map[scene.Topic]string{scene.AboutSchedule: "firings", scene.AboutPlacement: "placement", scene.AboutEviction: "evictions"}
