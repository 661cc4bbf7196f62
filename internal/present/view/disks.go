package view

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// disksOf says where the pod's volumes are, and what it has waited for.
func (pl *placementPane) disksOf(p result.Pod) (lines group) {
	run, cursor := pl.Run, pl.clock.Cursor
	for _, disk := range run.Disks(p, cursor) {
		lines = append(lines, el("p.description", words.Capital(say.WhereIs(disk))+".", when(disk.Claim.Item() != nil, source("claim", disk.Claim.ID(), "metadata.name"))))
	}
	switch {
	case p.Mounted() == p.Bound() || p.Bound() > cursor:
	case p.Mounted() != result.Never:
		lines = append(lines, el("p.callout.note", el("strong", "Disk "), "It "+say.WhyWaited(run, p)+"."))
	case p.Active():
		lines = append(lines, el("p.callout.warning", el("strong", "Never starts "), say.Waiting(run.WhyWaiting(p))+"."))
	}
	return lines
}

// diskMap is where the disks are at the cursor.
type diskMap struct {
	attached map[int][]result.Disk
	chosen   []result.Disk // the selected pod's
}

func (s *scene) diskMap() (m diskMap) {
	if len(s.Run.Claims()) > 0 {
		m.attached = s.Run.Attached(s.clock.Cursor)
	}
	if s.pod.Exists() {
		m.chosen = s.Run.Disks(s.pod, s.clock.Cursor)
	}
	return m
}

func (m diskMap) chip(disk result.Disk, title string) node {
	return el(choose(slices.Contains(m.chosen, disk), "span.disk.chosen", "span.disk"), attrs("title", words.Capital(title)), disk.Claim.Object().Metadata.Name)
}

// onNode draws the disks that are attached to it, and those of the selected pod that can be nowhere else.
func (m diskMap) onNode(n mapped) node {
	const few = 3
	var chips []node
	attached := m.attached[n.host.ID()]
	for _, disk := range m.chosen {
		if disk.Volume.IsLocal() && disk.Volume.Reaches(n.Labels) && !slices.Contains(attached, disk) {
			chips = append(chips, m.chip(disk, say.WhereIs(disk)))
		}
	}
	more := 0
	for i, disk := range attached {
		if i < few || slices.Contains(m.chosen, disk) {
			chips = append(chips, m.chip(disk, "attached here; "+say.WhereIs(disk)))
		} else {
			more++
		}
	}
	return when(chips != nil, el("div.disks", el("span", "Disks"), chips, when(more > 0, el("span.more", "+"+words.Number(more)))))
}

// inZone draws the selected pod's volumes that are tied to the zone of these nodes.
func (m diskMap) inZone(nodes []mapped) node {
	var chips []node
	for _, disk := range m.chosen {
		if disk.IsTied() && !disk.Volume.IsLocal() && slices.ContainsFunc(nodes, func(n mapped) bool { return disk.Volume.Reaches(n.Labels) }) {
			chips = append(chips, m.chip(disk, say.WhereIs(disk)))
		}
	}
	return when(chips != nil, el("div.disks", el("span", "In this zone"), chips))
}
