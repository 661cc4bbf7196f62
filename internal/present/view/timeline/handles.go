package timeline

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/knob"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
)

// eventHandles draws a lane with a handle for each Scenario event in view. Dragging a handle changes the event's time.
func (tl *Timeline) eventHandles() ui.Node {
	const most, mostSteps = 20, 400
	c := tl.Clock
	var step int64
	for _, step = range []int64{1, 5, 10, 30, 60, 300, 900, 3600, 24 * 3600} {
		if int64((c.To-c.From)/time.Second)/step <= mostSteps {
			break
		}
	}
	knobs := slices.DeleteFunc(knob.Events(tl.Run), func(k knob.Knob) bool { return !c.Covers(kube.Seconds(k.Value), kube.Seconds(k.Value)) })
	if len(knobs) == 0 || len(knobs) > most || !tl.Editable {
		return nil
	}
	var handles, labels []ui.Node
	for i, k := range knobs {
		k.Min, k.Max, k.Step = int64(c.From/time.Second)/step*step, int64(c.To/time.Second), step
		handles = append(handles, tl.Sliders.Handle("handle", k))
		x, room := c.X(kube.Seconds(k.Value)), 1.0
		for j, other := range knobs {
			if other.Value > k.Value || other.Value == k.Value && j < i {
				room = min(room, c.X(kube.Seconds(other.Value)))
			}
		}
		// The label goes to the right of its handle. The stylesheet hides it on a track that is too narrow for it.
		if track := narrowestTrack(k.Subject, room-x, 28); track != "" {
			labels = append(labels, ui.El("text."+track, ui.Attrs("x", ui.Percent(x), "dx", "12", "y", "16"), k.Subject))
		}
	}
	return ui.El("div.lane.handles", ui.Attrs("id", "handles"), ui.Picture("names", labels), handles)
}
