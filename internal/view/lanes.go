package view

import (
	"slices"
	"strings"

	"github.com/kubewhen/kubewhen/internal/result"
	"github.com/kubewhen/kubewhen/internal/words"
)

// fewNodes is the largest cluster that is drawn whole.
const fewNodes = 6

// lane is one row of the timeline.
type lane struct {
	label string
	marks []node
}

// Shapes differ, so that no mark is told by colour alone.
const (
	shapeTick  = "M-1 3h2v20h-2z"
	shapeDown  = "M-5 1h10L0 9z"
	shapeDot   = "M-3.5 13a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0"
	shapeCross = "M-4 9l8 8M4 9l-8 8"
)

func glyph(class, shape string, x float64, title string) node {
	return el("svg.glyph", attrs("x", percent(x)), el("path."+class, attrs("d", shape), when(title != "", tip(title))))
}

// stretch is a labelled bar. The label is drawn only where it is likely to fit.
func (c Clock) stretch(class string, from, to result.Time, label, title string) node {
	const widthOfLetter, onAPhone = 0.0125, 0.027
	if !c.covers(from, to) || to <= from {
		return nil
	}
	left, right := max(0, c.x(from)), min(1, c.x(to))
	marks := group{bar(class, left, right, 5, 16, tip(title))}
	if room := (right - left) / float64(len(label)+2); label != "" && room > widthOfLetter {
		marks = append(marks, el(choose(room > onAPhone, "text.inside", "text.inside.snug"), attrs("x", percent(left), "dx", "7", "y", "17"), label))
	}
	return marks
}

// lanes draws all of a small cluster. Of a large one it draws the chosen schedule, and a page of the nodes to which something happens.
func (tl *timeline) lanes() (lanes []lane, hidden int, pager node) {
	const fewSchedules, nodesOnAPage = 8, 12
	run := tl.Run
	for i, schedule := range run.Schedules {
		if len(run.Schedules) <= fewSchedules || i < fewSchedules/4 || schedule.ID == tl.chosenSchedule {
			lanes = append(lanes, lane{schedule.Name, tl.scheduleMarks(schedule)})
		}
	}
	hidden = len(run.Schedules) - len(lanes)
	if len(run.Outages) > 0 || len(run.Phases) > 1 {
		lanes = append(lanes, lane{"control plane", tl.controlPlaneMarks()})
	}
	if waits := tl.pendingMarks(); waits != nil {
		lanes = append(lanes, lane{"no node yet", waits})
	}
	marks := tl.podMarks()
	nodes := slices.DeleteFunc(slices.Clone(run.Nodes), func(n *result.Node) bool {
		eventful := len(n.Timeline) > 1 || result.StatusOf(&n.NodeState) != result.NodeWell || marks[n.ID].evicted || n.Like != result.None
		return !eventful && len(run.Nodes) > fewNodes
	})
	from, to, pager := tl.page("lanes", len(nodes), nodesOnAPage)
	for _, n := range nodes[from:to] {
		lanes = append(lanes, lane{n.Name, append(tl.nodeMarks(n), marks[n.ID].draw()...)})
	}
	return lanes, hidden + len(run.Nodes) - len(nodes), pager
}

// pendingMarks joins the overlapping waits of pods. Those of CronJobs are on their own lanes.
func (tl *timeline) pendingMarks() (marks []node) {
	var names []string
	var from, to result.Time
	flush := func() {
		if names != nil && len(marks) < 100 {
			label := words.Some(names, 2) + " Pending"
			marks = append(marks, tl.clock.stretch("late", from, to, label, label+" from "+offset(from)))
		}
		names = nil
	}
	for _, p := range tl.Run.Pods {
		until := min(p.Bound, p.Stopped)
		if until == p.Created || tl.Run.Root(p).Cron != nil {
			continue
		}
		if p.Created > to || names == nil {
			flush()
			from = p.Created
		}
		to = max(to, until)
		if len(names) < 100 && !slices.Contains(names, tl.Run.Root(p).Name) {
			names = append(names, tl.Run.Root(p).Name)
		}
	}
	flush()
	return marks
}

func (tl *timeline) controlPlaneMarks() (marks []node) {
	for i, phase := range tl.Run.Phases {
		if to := tl.Run.End; phase.Progressing || phase.Degraded {
			if i+1 < len(tl.Run.Phases) {
				to = tl.Run.Phases[i+1].From
			}
			marks = append(marks, tl.clock.stretch(choose(phase.Degraded, "down", "drain"), phase.From, to,
				choose(phase.Degraded, "Degraded", "Progressing"), phase.Conditions()))
		}
	}
	for _, outage := range tl.Run.Outages {
		marks = append(marks, tl.clock.stretch("down", outage.From, outage.To, outage.Component.String()+" down", outage.Component.String()+" down"))
	}
	return marks
}

// nodeLook is how a stretch of a node's lane is drawn. The zero value is for a node that is well.
type nodeLook struct{ class, label, name string }

func lookOf(state *result.NodeState) nodeLook {
	status := result.StatusOf(state)
	name := string(status)
	switch status {
	case result.NodeSilent:
		return nodeLook{"silent", name, name}
	case result.NodeCordoned:
		return nodeLook{"cordon", name, name}
	case result.NodeUnknown:
		return nodeLook{"down", "NotReady (Unknown)", name}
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

func (tl *timeline) nodeMarks(n *result.Node) []node {
	const most = 200
	c := tl.clock
	marks := []node{bar("up", c.x(n.Timeline[0].From), 1, 12, 2)}
	if n.Like != result.None {
		marks = append(marks, c.stretch("tail", n.Launched, n.Timeline[0].From, "booting", n.Name+" is asked for at "+offset(n.Launched)))
	}
	reboots := tl.Run.Reboots(n)
	for i := 0; i < len(n.Timeline) && len(marks) < most; {
		look, from, to := lookOf(&n.Timeline[i]), n.Timeline[i].From, result.Never
		for i++; i < len(n.Timeline) && lookOf(&n.Timeline[i]) == look; i++ {
		}
		if i < len(n.Timeline) {
			to = n.Timeline[i].From
		}
		rebooting := slices.ContainsFunc(reboots, func(span [2]result.Time) bool { return span[0] <= from && to <= span[1] })
		if look != (nodeLook{}) && c.covers(from, to) && !rebooting {
			marks = append(marks, c.stretch(look.class, from, to, choose(tl.drainsAt(n, from), "", look.label), n.Name+": "+look.name+" from "+offset(from)))
		}
	}
	for _, span := range reboots {
		marks = append(marks, c.stretch("tail", span[0], span[1], "rebooting", n.Name+" reboots at "+offset(span[0])))
	}
	for _, d := range tl.Run.Drains {
		for _, turn := range d.Turns {
			if turn.Node != n.ID || !c.covers(turn.From, turn.To) {
				continue
			}
			held := turn.From
			if turn.Hold != nil {
				held = min(turn.HeldTo, turn.To)
				marks = append(marks, c.stretch("late", turn.From, held, "held by a budget", tl.Run.SayHold(turn.Hold)))
			}
			marks = append(marks, c.stretch("drain", held, turn.To, "draining", "Draining "+n.Name))
		}
	}
	return marks
}

// drainsAt reports whether a drain's bar will cover the label of a stretch that begins then.
func (tl *timeline) drainsAt(n *result.Node, at result.Time) bool {
	for _, d := range tl.Run.Drains {
		for _, turn := range d.Turns {
			if turn.Node == n.ID && turn.From == at && turn.To-at > (tl.clock.To-tl.clock.From)/200 {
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
	pods    []string
}

func (m *podMarks) add(c Clock, p *result.Pod, at result.Time, evicted bool) {
	const apart = 0.008
	m.evicted = m.evicted || evicted
	if last := len(m.groups) - 1; !c.covers(at, at) {
		return
	} else if last >= 0 && m.groups[last].evicted == evicted && c.x(at)-m.groups[last].x < apart {
		m.groups[last].pods = append(m.groups[last].pods, p.ShortName())
		return
	}
	m.groups = append(m.groups, podGroup{c.x(at), at, evicted, []string{p.ShortName()}})
}

func (m *podMarks) draw() (marks []node) {
	for _, group := range m.groups {
		marks = append(marks, glyph(choose(group.evicted, "evict", "land"), choose(group.evicted, shapeDown, shapeDot), group.x,
			words.Some(group.pods, 4)+choose(group.evicted, " evicted at ", " placed at ")+offset(group.at)))
	}
	return marks
}

func (tl *timeline) podMarks() []podMarks {
	marks := make([]podMarks, len(tl.Run.Nodes))
	for i := range tl.Run.Attempts {
		if a := &tl.Run.Attempts[i]; a.NodeID != result.None {
			marks[a.NodeID].add(tl.clock, tl.Run.Pods[a.Pod], a.At, false)
		}
	}
	for _, e := range tl.Run.Evictions {
		p := tl.Run.Pods[e.Pod]
		marks[p.Node].add(tl.clock, p, e.At, true)
	}
	return marks
}
