package timeline

import (
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/present/view/action"
	"github.com/kubewhen/kubewhen/internal/present/view/nav"
	"github.com/kubewhen/kubewhen/internal/present/view/scene"
	"github.com/kubewhen/kubewhen/internal/present/view/ui"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// lane is one row of the timeline.
type lane struct {
	label    string
	does     action.Action // selects what it is about, unless it is None
	argument string
	marks    []ui.Node
}

func (tl *Timeline) mark(mark ui.Mark, at result.Time, title string, onClick ui.Node) ui.Node {
	tl.note(mark)
	return ui.Glyph(mark, tl.Clock.X(at), onClick, ui.Tip(title))
}

// stretch is a bar of a kind. Its label has the class of the narrowest track on which it fits.
func (tl *Timeline) stretch(class, kind string, from, to result.Time, label, title string) ui.Node {
	const letter, margins = 6.6, 16
	c := tl.Clock
	if !c.Covers(from, to) || to <= from {
		return nil
	}
	tl.note(ui.Mark{Class: class, Text: kind})
	left, right := max(0, c.X(from)), min(1, c.X(to))
	marks := ui.Group{ui.Bar(class, left, right, 4, 16, ui.Tip(title))}
	for _, track := range []int{200, 320, 480, 640, 800} {
		if label != "" && (right-left)*float64(track) > letter*float64(len(label))+margins {
			return append(marks, ui.El("text.inside.from"+strconv.Itoa(track), ui.Attrs("x", ui.Percent(left), "dx", "8", "y", "16"), label))
		}
	}
	return marks
}

// lanes draws all of a small cluster. Of a large one it draws all schedules as one, some windows, the chosen schedule, and a page of the nodes to which something happens.
func (tl *Timeline) lanes() (lanes []lane, hidden int, pager ui.Node) {
	const fewSchedules, nodesOnAPage = 8, 12
	run := tl.Run
	windows := 0
	for schedule := range run.Schedules().Values() {
		if schedule.Lasts() {
			windows++
		}
		if run.Schedules().Len() <= fewSchedules || schedule.Lasts() && windows <= fewSchedules/2 || schedule.ID() == tl.State.Schedule {
			lanes = append(lanes, lane{tl.ScheduleName(schedule), action.Schedule, schedule.ID(), tl.scheduleMarks(schedule)})
		}
	}
	if run.Schedules().Len() > fewSchedules {
		lanes = append([]lane{{words.Count(run.Schedules().Len(), "schedule"), action.Tab, nav.TabSchedules, tl.fleetMarks()}}, lanes...)
	}
	if run.Outages().Len() > 0 || run.Phases().Len() > 1 {
		lanes = append(lanes, lane{label: "control plane", marks: tl.controlPlaneMarks()})
	}
	if waits := tl.pendingMarks(); waits != nil {
		lanes = append(lanes, lane{label: "no node yet", marks: waits})
	}
	marks := tl.podMarks()
	nodes := slices.DeleteFunc(run.Nodes().Clone(), func(n result.Node) bool {
		eventful := n.Timeline().Len() > 1 || result.StatusOf(n.State()) != result.NodeWell || marks[n.ID()].evicted || n.Like() != result.None
		return !eventful && run.Nodes().Len() > scene.FewNodes
	})
	from, to, pager := tl.Page("lanes", len(nodes), nodesOnAPage)
	for _, n := range nodes[from:to] {
		lanes = append(lanes, lane{scene.HostName(n.Name()), action.Target, "node " + n.Name(), append(tl.nodeMarks(n), tl.drawPods(marks[n.ID()])...)})
	}
	return lanes, run.Nodes().Len() - len(nodes), pager
}

// pendingMarks joins the overlapping waits of pods. Those of CronJobs are on their own lanes.
func (tl *Timeline) pendingMarks() (marks []ui.Node) {
	var names []string
	var from, to result.Time
	flush := func() {
		if names != nil && len(marks) < 100 {
			label := words.Some(names, 2) + " Pending"
			marks = append(marks, tl.stretch("late", "Pending", from, to, label, label+" from "+ui.Offset(from)))
		}
		names = nil
	}
	for p := range tl.Run.Pods().Values() {
		until := min(p.Bound(), p.Stopped())
		if until == p.Created() || tl.Run.Root(p).IsCronJob() {
			continue
		}
		if p.Created() > to || names == nil {
			flush()
			from = p.Created()
		}
		to = max(to, until)
		if len(names) < 100 && !slices.Contains(names, tl.Run.Root(p).Name()) {
			names = append(names, tl.Run.Root(p).Name())
		}
	}
	flush()
	return marks
}

func (tl *Timeline) controlPlaneMarks() (marks []ui.Node) {
	for i, phase := range tl.Run.Phases().All() {
		if to := tl.Run.End(); phase.Progressing || phase.Degraded {
			if i+1 < tl.Run.Phases().Len() {
				to = tl.Run.Phases().At(i + 1).From
			}
			name := ui.Choose(phase.Degraded, "Degraded", "Progressing")
			marks = append(marks, tl.stretch(ui.Choose(phase.Degraded, "down", "drain"), name, phase.From, to, name, phase.Conditions()))
		}
	}
	for outage := range tl.Run.Outages().Values() {
		marks = append(marks, tl.stretch("down", "down", outage.From, outage.To, outage.Component.String()+" down", outage.Component.String()+" down"))
	}
	return marks
}
