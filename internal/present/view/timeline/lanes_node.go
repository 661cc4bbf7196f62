package timeline

import (
	"fmt"
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

func (tl *Timeline) nodeMarks(n result.Node) []ui.Node {
	const most = 200
	c := tl.Clock
	marks := []ui.Node{ui.Bar("up", c.X(n.Timeline().At(0).From), 1, 12, 2)}
	if n.Added() {
		marks = append(marks, tl.stretch("booting", "Booting", n.Launched(), n.Timeline().At(0).From, "Booting",
			fmt.Sprintf("%s is launched at %s.", n.Name(), ui.Offset(n.Launched()))))
	}
	reboots := tl.Run.Reboots(n)
	for i := 0; i < n.Timeline().Len() && len(marks) < most; {
		look, from, to := scene.LookOf(new(n.Timeline().At(i))), n.Timeline().At(i).From, result.Never
		for i++; i < n.Timeline().Len() && scene.LookOf(new(n.Timeline().At(i))) == look; i++ {
		}
		if i < n.Timeline().Len() {
			to = n.Timeline().At(i).From
		}
		rebooting := slices.ContainsFunc(reboots, func(span [2]result.Time) bool { return span[0] <= from && to <= span[1] })
		if look != (scene.Look{}) && c.Covers(from, to) && !rebooting {
			// A tainted node can still get pods, whose marks would cover the label.
			covered := look.Class == "tainted" || tl.drainsAt(n, from)
			marks = append(marks, tl.stretch(look.Class, look.Legend, from, to, ui.Choose(covered, "", look.Label),
				fmt.Sprintf("%s %s at %s.", n.Name(), look.Change, ui.Offset(from))))
		}
	}
	for _, span := range reboots {
		marks = append(marks, tl.stretch("booting", "Booting", span[0], span[1], "Rebooting", fmt.Sprintf("%s reboots at %s.", n.Name(), ui.Offset(span[0]))))
	}
	for _, d := range tl.Run.Drains() {
		for turn := range d.Turns().Values() {
			if turn.Node != n.ID() || !c.Covers(turn.From, turn.To) {
				continue
			}
			held := turn.From
			if turn.Hold != nil {
				held = min(turn.HeldTo, turn.To)
				marks = append(marks, tl.stretch("blocked", "Drain blocked by a PDB", turn.From, held, "Blocked by a PDB", say.Hold(turn.Hold)))
			}
			marks = append(marks, tl.stretch("drain", "Draining", held, turn.To, "Draining", "Draining "+n.Name()))
		}
	}
	return marks
}

// drainsAt reports whether a drain's bar would cover the label of another bar that starts at the given time.
func (tl *Timeline) drainsAt(n result.Node, at result.Time) bool {
	for _, d := range tl.Run.Drains() {
		for turn := range d.Turns().Values() {
			if turn.Node == n.ID() && turn.From == at && turn.To-at > (tl.Clock.To-tl.Clock.From)/200 {
				return true
			}
		}
	}
	return false
}

// podMarks has the times at which pods are scheduled on a node or evicted from it. Marks that would overlap are merged.
type podMarks struct {
	groups  []podGroup
	evicted bool
}

type podGroup struct {
	x       float64
	at      result.Time
	evicted bool
	first   result.Pod
	pods    []string
}

func (m *podMarks) add(c nav.Clock, p result.Pod, at result.Time, evicted bool) {
	const apart = 0.008
	m.evicted = m.evicted || evicted
	if last := len(m.groups) - 1; !c.Covers(at, at) {
		return
	} else if last >= 0 && m.groups[last].evicted == evicted && c.X(at)-m.groups[last].x < apart {
		m.groups[last].pods = append(m.groups[last].pods, p.ShortName())
		return
	}
	m.groups = append(m.groups, podGroup{c.X(at), at, evicted, p, []string{p.ShortName()}})
}

func (tl *Timeline) drawPods(m podMarks) (marks []ui.Node) {
	for _, g := range m.groups {
		mark, does := ui.MarkPlaced, action.Pod
		if g.evicted {
			mark, does = ui.MarkEvicted, action.Eviction
		}
		marks = append(marks, tl.mark(mark, g.at, fmt.Sprintf("%s at %s: %s", ui.Choose(g.evicted, "Evicted", "Scheduled"), ui.Offset(g.at), words.Some(g.pods, 4)),
			pick(does, g.first.Name())))
	}
	return marks
}

func (tl *Timeline) podMarks() []podMarks {
	marks := make([]podMarks, tl.Run.Nodes().Len())
	for i := range tl.Run.Attempts().Len() {
		if a := new(tl.Run.Attempts().At(i)); a.NodeID != result.None {
			marks[a.NodeID].add(tl.Clock, tl.Run.Pod(a.Pod), a.At, false)
		}
	}
	for e := range tl.Run.Evictions().Values() {
		p := tl.Run.Pod(e.Pod)
		marks[p.Node()].add(tl.Clock, p, e.At, true)
	}
	return marks
}
