package view

import (
	"strconv"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// podName dims the generated part, which says little.
func (s *scene) podName(p result.Pod) node {
	name, label := p.ShortName(), s.workloadLabel(p)
	if name == label {
		return plain(name)
	}
	rest := name[len(label)+1:]
	return group{plain(label), el("span.suffix", choose(strings.Contains(rest, "-"), "…", "-")+rest[strings.LastIndexByte(rest, '-')+1:])}
}

// workloadLabel is a pod's name without its generated part.
func (s *scene) workloadLabel(p result.Pod) string {
	if root := s.Run.Root(p); strings.HasPrefix(p.ShortName(), root.Name()+"-") && !root.KeepsName(p) {
		return root.Name()
	}
	return p.ShortName()
}

func (s *scene) podLink(action string, p result.Pod) node {
	return button("link", act(action, p.Name()), attrs("title", p.Name()), namespace(p.Shape().Namespace), s.podName(p))
}

// namespace is left out if it is the default one.
func namespace(name string) node {
	return when(name != "default" && name != "", el("span.suffix", name+"/"))
}

func workloadName(w result.Workload) node { return group{namespace(w.Namespace()), plain(w.Name())} }

func (s *scene) podClass(p result.Pod) string {
	status := s.Run.Status(p, s.clock.Cursor)
	if string(status) == p.Ailment() || status == result.PodCrashing || status == result.PodCreating {
		return "notready"
	}
	return strings.ToLower(string(status))
}

// arrival lets the shell show a pod on its way from the node of the pod that it replaces.
func (s *scene) arrival(p result.Pod) node {
	id := attrs("data-pod", strconv.Itoa(p.ID()))
	if p.Replaces() == result.None || s.Run.Pod(p.Replaces()).Node() == result.None {
		return id
	}
	return group{id, attrs("data-from", nodeID(s.Run.Pod(p.Replaces()).Node()))}
}

func (s *scene) podChip(p result.Pod) node {
	status := s.Run.Status(p, s.clock.Cursor)
	var remark node
	if story := s.countdownOf(p); story != nil {
		remark = el("span.count", roughly(story.Due-s.clock.Cursor))
	} else if status != result.PodRunning && p.Bound() <= s.clock.Cursor {
		remark = el("span.state", string(status))
	}
	return button("pod."+s.podClass(p), s.arrival(p), s.opens(p), pressed(p == s.pod && (s.topic == aboutPlacement || s.topic == aboutEviction)),
		attrs("title", p.Name()+": "+string(status)), el("span.label", s.workloadLabel(p)), remark)
}

// podChips always has the selected pod, and the latest to arrive. The action opens the rest.
func (s *scene) podChips(pods []result.Pod, most int, action node) (chips []node) {
	for i, p := range pods {
		if i < most-1 || i == len(pods)-1 || p == s.pod || len(pods) == most+1 {
			chips = append(chips, s.podChip(p))
		}
	}
	if more := len(pods) - len(chips); more > 0 {
		chips = append(chips, button("link.more", action, "+"+words.Number(more)+" more"))
	}
	return chips
}

// opens leads to the pod's countdown while it has one, and else to its placement.
func (s *scene) opens(p result.Pod) node {
	return act(choose(s.countdownOf(p) != nil, "eviction", "pod"), p.Name())
}
