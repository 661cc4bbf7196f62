package stage

import (
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func (m *ClusterMap) podClass(p result.Pod) string {
	status := m.Run.Status(p, m.Clock.Cursor)
	if string(status) == p.Ailment() || status == result.PodCrashing || status == result.PodCreating {
		return "notready"
	}
	return strings.ToLower(string(status))
}

// arrival adds the attributes that let the shell animate a replacement pod moving from the old pod's node.
func (m *ClusterMap) arrival(p result.Pod) ui.Node {
	id := ui.Attrs("data-pod", strconv.Itoa(p.ID()))
	if p.Replaces() == result.None || m.Run.Pod(p.Replaces()).Node() == result.None {
		return id
	}
	return ui.Group{id, ui.Attrs("data-from", nodeID(m.Run.Pod(p.Replaces()).Node()))}
}

func (m *ClusterMap) podChip(p result.Pod) ui.Node {
	status := m.Run.Status(p, m.Clock.Cursor)
	var remark ui.Node
	if story := m.CountdownOf(p); story != nil {
		remark = ui.El("span.count", words.Roughly(story.Due-m.Clock.Cursor))
	} else if status != result.PodRunning && p.Bound() <= m.Clock.Cursor {
		remark = ui.El("span.state", string(status))
	}
	return ui.Button("pod."+m.podClass(p), m.arrival(p), m.opens(p),
		ui.Pressed(p == m.Pod && (m.Topic == scene.AboutPlacement || m.Topic == scene.AboutEviction)),
		ui.Attrs("title", p.Name()+": "+string(status)), ui.El("span.label", m.WorkloadLabel(p)), remark)
}

// podChips draws some of the pods, always including the selected pod and the newest one. A link with onClick shows the rest.
func (m *ClusterMap) podChips(pods []result.Pod, most int, onClick ui.Node) (chips []ui.Node) {
	for i, p := range pods {
		if i < most-1 || i == len(pods)-1 || p == m.Pod || len(pods) == most+1 {
			chips = append(chips, m.podChip(p))
		}
	}
	if more := len(pods) - len(chips); more > 0 {
		chips = append(chips, ui.Button("link.more", onClick, "+"+words.Number(more)+" more"))
	}
	return chips
}

// opens makes a click explain the pod's eviction while it has a countdown, and its placement otherwise.
func (m *ClusterMap) opens(p result.Pod) ui.Node {
	return ui.Act(ui.Choose(m.CountdownOf(p) != nil, action.Eviction, action.Pod), p.Name())
}
