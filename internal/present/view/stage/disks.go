package stage

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// diskMap has the locations of the volumes at the playhead.
type diskMap struct {
	attached map[int][]result.Disk
	chosen   []result.Disk // These are the selected pod's volumes.
}

func diskMapOf(s *scene.Scene) (m diskMap) {
	if len(s.Run.Claims()) > 0 {
		m.attached = s.Run.Attached(s.Clock.Cursor)
	}
	if s.Pod.Exists() {
		m.chosen = s.Run.Disks(s.Pod, s.Clock.Cursor)
	}
	return m
}

func (m diskMap) chip(disk result.Disk, title string) ui.Node {
	return ui.El(ui.Choose(slices.Contains(m.chosen, disk), "span.disk.chosen", "span.disk"), ui.Attrs("title", words.Plain(title)),
		disk.Claim.Name())
}

// onNode draws the volumes that are attached to a node, and the selected pod's local volumes on that node.
func (m diskMap) onNode(n scene.Node) ui.Node {
	const few = 3
	var chips []ui.Node
	attached := m.attached[n.Host.ID()]
	for _, disk := range m.chosen {
		if disk.Volume.IsLocal() && disk.Volume.Reaches(n.Labels) && !slices.Contains(attached, disk) {
			chips = append(chips, m.chip(disk, say.WhereIs(disk)))
		}
	}
	more := 0
	for i, disk := range attached {
		if i < few || slices.Contains(m.chosen, disk) {
			chips = append(chips, m.chip(disk, words.Sentences("This volume is attached to this node.", say.WhereIs(disk))))
		} else {
			more++
		}
	}
	return ui.When(chips != nil, ui.El("div.disks", ui.El("span", "Volumes"), chips, ui.When(more > 0, ui.El("span.more", "+"+words.Number(more)))))
}

// inZone draws the selected pod's volumes that are tied to the zone of these nodes.
func (m diskMap) inZone(nodes []scene.Node) ui.Node {
	var chips []ui.Node
	for _, disk := range m.chosen {
		if disk.IsTied() && !disk.Volume.IsLocal() && slices.ContainsFunc(nodes, func(n scene.Node) bool { return disk.Volume.Reaches(n.Labels) }) {
			chips = append(chips, m.chip(disk, say.WhereIs(disk)))
		}
	}
	return ui.When(chips != nil, ui.El("div.disks", ui.El("span", "Volumes in this zone"), chips))
}
