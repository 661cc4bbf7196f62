package view

import (
	"cmp"
	"slices"

	g "maragu.dev/gomponents"

	"github.com/kubewhen/kubewhen/internal/answer"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/words"
)

// fewNodes is the largest cluster that is drawn whole.
const fewNodes = 6

// lane is one row of the timeline.
type lane struct {
	label string
	marks []g.Node
}

// Shapes differ, so that no mark is told by colour alone.
const (
	shapeTick  = "M-1 3h2v20h-2z"
	shapeDown  = "M-5 1h10L0 9z"
	shapeDot   = "M-3.5 13a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0"
	shapeCross = "M-4 9l8 8M4 9l-8 8"
)

func glyph(class, shape string, x float64, title string) g.Node {
	return el("svg.glyph", attrs("x", percent(x)), el("path."+class, attrs("d", shape), g.If(title != "", tip(title))))
}

// stretch is a labelled bar. The label is drawn only where it is likely to fit.
func (c Clock) stretch(class string, from, to sim.Time, label, title string) g.Node {
	const widthOfLetter, onAPhone = 0.0125, 0.027
	if !c.covers(from, to) || to <= from {
		return nil
	}
	left, right := max(0, c.x(from)), min(1, c.x(to))
	marks := g.Group{bar(class, left, right, 5, 16, tip(title))}
	if room := (right - left) / float64(len(label)+2); label != "" && room > widthOfLetter {
		marks = append(marks, el(choose(room > onAPhone, "text.inside", "text.inside.snug"), attrs("x", percent(left), "dx", "7", "y", "17"), label))
	}
	return marks
}

// lanes draws all of a small cluster. Of a large one it draws the chosen schedule, and the nodes to which something happens.
func (s *Screen) lanes() (lanes []lane, hidden int) {
	const fewSchedules, mostNodes = 8, 10
	run := s.Run
	for i, schedule := range run.Schedules {
		if len(run.Schedules) <= fewSchedules || i < fewSchedules/4 || schedule.ID == s.State["schedule"] {
			lanes = append(lanes, lane{schedule.Name, s.scheduleMarks(schedule)})
		}
	}
	hidden = len(run.Schedules) - len(lanes)
	if len(run.Outages) > 0 || len(run.Phases) > 1 {
		lanes = append(lanes, lane{"control plane", s.controlPlaneMarks()})
	}
	if waits := s.pendingMarks(); waits != nil {
		lanes = append(lanes, lane{"no node yet", waits})
	}
	marks := s.podMarks()
	drawn := 0
	for _, n := range run.Nodes {
		eventful := len(n.Timeline) > 1 || answer.NodeStatus(&n.NodeState) != "" || marks[n.ID].evicted
		if drawn == mostNodes || !eventful && len(run.Nodes) > fewNodes {
			hidden++
			continue
		}
		drawn++
		lanes = append(lanes, lane{n.Name, append(s.nodeMarks(n), marks[n.ID].draw()...)})
	}
	return lanes, hidden
}

// pendingMarks joins the overlapping waits of pods. Those of CronJobs are on their own lanes.
func (s *Screen) pendingMarks() (marks []g.Node) {
	var names []string
	var from, to sim.Time
	flush := func() {
		if names != nil && len(marks) < 100 {
			label := words.Some(names, 2) + " Pending"
			marks = append(marks, s.clock.stretch("late", from, to, label, label+" from "+offset(from)))
		}
		names = nil
	}
	for _, p := range s.Run.Pods {
		until := min(p.Bound, p.Gone)
		if until == p.Created || s.Run.Root(p).Cron != nil {
			continue
		}
		if p.Created > to || names == nil {
			flush()
			from = p.Created
		}
		if to = max(to, until); len(names) < 100 && !slices.Contains(names, s.Run.Root(p).Name) {
			names = append(names, s.Run.Root(p).Name)
		}
	}
	flush()
	return marks
}

func (s *Screen) controlPlaneMarks() (marks []g.Node) {
	for i, phase := range s.Run.Phases {
		if to := s.Run.End; phase.Progressing || phase.Degraded {
			if i+1 < len(s.Run.Phases) {
				to = s.Run.Phases[i+1].From
			}
			marks = append(marks, s.clock.stretch(choose(phase.Degraded, "down", "drain"), phase.From, to, choose(phase.Degraded, "Degraded", "Progressing"), phase.Conditions()))
		}
	}
	for _, outage := range s.Run.Outages {
		marks = append(marks, s.clock.stretch("down", outage.From, outage.To, outage.Component+" down", outage.Component+" down"))
	}
	return marks
}

func (s *Screen) nodeMarks(n *sim.Node) []g.Node {
	const most = 200
	c := s.clock
	marks := []g.Node{bar("up", c.x(n.Timeline[0].From), 1, 12, 2)}
	status := func(i int) string {
		state := &n.Timeline[i]
		return cmp.Or(answer.NodeStatus(state), choose(answer.IsTainted(state), "NoExecute taint", ""))
	}
	for i := 0; i < len(n.Timeline) && len(marks) < most; {
		label, from, to := status(i), n.Timeline[i].From, sim.Never
		for i++; i < len(n.Timeline) && status(i) == label; i++ {
		}
		if i < len(n.Timeline) {
			to = n.Timeline[i].From
		}
		if label != "" && c.covers(from, to) {
			class := choose(label == "Silent", "silent", choose(label == "Cordoned" || label == "NoExecute taint", "cordon", "down"))
			marks = append(marks, c.stretch(class, from, to, choose(s.drainsAt(n, from), "", choose(label == "Unknown", "NotReady (Unknown)", label)), n.Name+": "+label+" from "+offset(from)))
		}
	}
	for _, d := range s.Run.Drains {
		for _, turn := range d.Turns {
			if turn.Node != n.ID || !c.covers(turn.From, turn.To) {
				continue
			}
			held := turn.From
			if turn.Hold != nil {
				held = min(turn.HeldTo, turn.To)
				marks = append(marks, c.stretch("late", turn.From, held, "drain held by a budget", turn.Hold.Why))
			}
			marks = append(marks, c.stretch("drain", held, turn.To, "draining", "Draining "+n.Name))
		}
	}
	return marks
}

// drainsAt reports whether a drain's bar will cover the label of a stretch that begins then.
func (s *Screen) drainsAt(n *sim.Node, at sim.Time) bool {
	for _, d := range s.Run.Drains {
		for _, turn := range d.Turns {
			if turn.Node == n.ID && turn.From == at && turn.To-at > (s.clock.To-s.clock.From)/200 {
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
	at      sim.Time
	evicted bool
	pods    []string
}

func (m *podMarks) add(c Clock, p *sim.Pod, at sim.Time, evicted bool) {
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

func (m *podMarks) draw() (marks []g.Node) {
	for _, group := range m.groups {
		marks = append(marks, glyph(choose(group.evicted, "evict", "land"), choose(group.evicted, shapeDown, shapeDot), group.x,
			words.Some(group.pods, 4)+choose(group.evicted, " evicted at ", " placed at ")+offset(group.at)))
	}
	return marks
}

func (s *Screen) podMarks() []podMarks {
	marks := make([]podMarks, len(s.Run.Nodes))
	for i := range s.Run.Attempts {
		if a := &s.Run.Attempts[i]; a.NodeID != sim.None {
			marks[a.NodeID].add(s.clock, s.Run.Pods[a.Pod], a.At, false)
		}
	}
	for _, e := range s.Run.Evictions {
		p := s.Run.Pods[e.Pod]
		marks[p.Node].add(s.clock, p, e.At, true)
	}
	return marks
}
