package view

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim/history"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// nodeLook is how a stretch of a node's lane is drawn. The zero value is for a node that is well.
type nodeLook struct{ class, label, name string }

func lookOf(state *history.NodeState) nodeLook {
	status := result.StatusOf(state)
	name := string(status)
	switch status {
	case result.NodeSilent:
		return nodeLook{"silent", name, name}
	case result.NodeCordoned:
		return nodeLook{"cordon", name, name}
	case result.NodeUnknown:
		return nodeLook{"down", "NotReady (Unknown)", string(result.NodeNotReady)}
	case result.NodeDeleted:
		return nodeLook{"track", name, name}
	case result.NodeNotReady:
		return nodeLook{"down", name, name}
	case result.NodeWell:
	}
	if conditions := strings.Join(state.Conditions(), ", "); conditions != "" {
		return nodeLook{"late", conditions, conditions}
	}
	if result.IsTainted(state) {
		return nodeLook{"cordon", "NoExecute taint", "NoExecute taint"}
	}
	return nodeLook{}
}

func (tl *timeline) nodeMarks(n result.Node) []node {
	const most = 200
	c := tl.clock
	marks := []node{bar("up", c.x(n.Timeline().At(0).From), 1, 12, 2)}
	if n.Like() != result.None {
		marks = append(marks, tl.stretch("tail", "booting", n.Launched(), n.Timeline().At(0).From, "booting", n.Name()+" is asked for at "+offset(n.Launched())))
	}
	reboots := tl.Run.Reboots(n)
	for i := 0; i < n.Timeline().Len() && len(marks) < most; {
		look, from, to := lookOf(new(n.Timeline().At(i))), n.Timeline().At(i).From, result.Never
		for i++; i < n.Timeline().Len() && lookOf(new(n.Timeline().At(i))) == look; i++ {
		}
		if i < n.Timeline().Len() {
			to = n.Timeline().At(i).From
		}
		rebooting := slices.ContainsFunc(reboots, func(span [2]result.Time) bool { return span[0] <= from && to <= span[1] })
		if look != (nodeLook{}) && c.covers(from, to) && !rebooting {
			marks = append(marks, tl.stretch(look.class, look.name, from, to, choose(tl.drainsAt(n, from), "", look.label), n.Name()+": "+look.name+" from "+offset(from)))
		}
	}
	for _, span := range reboots {
		marks = append(marks, tl.stretch("tail", "booting", span[0], span[1], "rebooting", n.Name()+" reboots at "+offset(span[0])))
	}
	for _, d := range tl.Run.Drains() {
		for turn := range d.Turns().Values() {
			if turn.Node != n.ID() || !c.covers(turn.From, turn.To) {
				continue
			}
			held := turn.From
			if turn.Hold != nil {
				held = min(turn.HeldTo, turn.To)
				marks = append(marks, tl.stretch("late", "held by a budget", turn.From, held, "held by a budget", say.Hold(turn.Hold)))
			}
			marks = append(marks, tl.stretch("drain", "draining", held, turn.To, "draining", "Draining "+n.Name()))
		}
	}
	return marks
}

// drainsAt reports whether a drain's bar will cover the label of a stretch that begins then.
func (tl *timeline) drainsAt(n result.Node, at result.Time) bool {
	for _, d := range tl.Run.Drains() {
		for turn := range d.Turns().Values() {
			if turn.Node == n.ID() && turn.From == at && turn.To-at > (tl.clock.To-tl.clock.From)/200 {
				return true
			}
		}
	}
	return false
}

// podMarks are a node's arrivals and evictions, merged where they would overlap.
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

func (m *podMarks) add(c Clock, p result.Pod, at result.Time, evicted bool) {
	const apart = 0.008
	m.evicted = m.evicted || evicted
	if last := len(m.groups) - 1; !c.covers(at, at) {
		return
	} else if last >= 0 && m.groups[last].evicted == evicted && c.x(at)-m.groups[last].x < apart {
		m.groups[last].pods = append(m.groups[last].pods, p.ShortName())
		return
	}
	m.groups = append(m.groups, podGroup{c.x(at), at, evicted, p, []string{p.ShortName()}})
}

func (tl *timeline) drawPods(m podMarks) (marks []node) {
	for _, g := range m.groups {
		mark, action := markPlaced, "pod"
		if g.evicted {
			mark, action = markEvicted, "eviction"
		}
		marks = append(marks, tl.mark(mark, g.at, words.Some(g.pods, 4)+choose(g.evicted, " evicted at ", " placed at ")+offset(g.at), pick(action, g.first.Name())))
	}
	return marks
}

func (tl *timeline) podMarks() []podMarks {
	marks := make([]podMarks, tl.Run.Nodes().Len())
	for i := range tl.Run.Attempts().Len() {
		if a := new(tl.Run.Attempts().At(i)); a.NodeID != result.None {
			marks[a.NodeID].add(tl.clock, tl.Run.Pod(a.Pod), a.At, false)
		}
	}
	for e := range tl.Run.Evictions().Values() {
		p := tl.Run.Pod(e.Pod)
		marks[p.Node()].add(tl.clock, p, e.At, true)
	}
	return marks
}
