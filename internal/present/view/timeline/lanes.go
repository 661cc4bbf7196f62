package timeline

import (
	"fmt"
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
	does     action.Action // This selects the lane's subject. It may be None.
	argument string
	marks    []ui.Node
}

func (tl *Timeline) mark(mark ui.Mark, at result.Time, title string, onClick ui.Node) ui.Node {
	tl.note(mark)
	return ui.Glyph(mark, tl.Clock.X(at), onClick, ui.Tip(title))
}

// stretch draws a bar and adds it to the legend. Bars with different legend entries must have different classes.
// The label's class gives the narrowest track that the label fits on, and the stylesheet hides it on narrower ones.
func (tl *Timeline) stretch(class, legend string, from, to result.Time, label, title string) ui.Node {
	c := tl.Clock
	if !c.Covers(from, to) || to <= from {
		return nil
	}
	tl.note(ui.Mark{Class: class, Text: legend})
	left, right := max(0, c.X(from)), min(1, c.X(to))
	marks := ui.Group{ui.Bar(class, left, right, 4, 16, ui.Tip(title))}
	if track := narrowestTrack(label, right-left, 16); track != "" {
		marks = append(marks, ui.El("text.inside."+track, ui.Attrs("x", ui.Percent(left), "dx", "8", "y", "16"), label))
	}
	return marks
}

// narrowestTrack returns the class for the narrowest track on which a label and its margins fit in a share of the width. It returns "" if there is none.
func narrowestTrack(label string, share, margins float64) string {
	const letter = 6.6
	for _, track := range []int{200, 320, 480, 640, 800} {
		if label != "" && share*float64(track) > letter*float64(len(label))+margins {
			return "from" + strconv.Itoa(track)
		}
	}
	return ""
}

// lanes draws a lane for every schedule and node of a small cluster. For a large cluster, it combines the schedules into one lane,
// and adds a few maintenance windows, the selected schedule and one page of the nodes that have events.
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
		lanes = append(lanes, lane{label: "Control plane", marks: tl.controlPlaneMarks()})
	}
	if waits := tl.pendingMarks(); waits != nil {
		lanes = append(lanes, lane{label: "Pending pods", marks: waits})
	}
	if tl.HidesNodes {
		return lanes, 0, nil
	}
	marks := tl.podMarks()
	nodes := slices.DeleteFunc(run.Nodes().Clone(), func(n result.Node) bool {
		eventful := n.Timeline().Len() > 1 || result.StatusOf(n.State()) != result.NodeWell || marks[n.ID()].evicted || n.Added()
		return !eventful && run.Nodes().Len() > scene.FewNodes
	})
	from, to, pager := tl.Page("lanes", len(nodes), nodesOnAPage)
	for _, n := range nodes[from:to] {
		lanes = append(lanes, lane{scene.HostName(n.Name()), action.Target, "node " + n.Name(), append(tl.nodeMarks(n), tl.drawPods(marks[n.ID()])...)})
	}
	return lanes, run.Nodes().Len() - len(nodes), pager
}

const podPending = "Pod Pending"

// pendingMarks draws the periods in which pods are Pending, and merges those that overlap. A CronJob's pods are drawn on its own lane instead.
func (tl *Timeline) pendingMarks() (marks []ui.Node) {
	var names []string
	var from, to result.Time
	flush := func() {
		if names != nil && len(marks) < 100 {
			label := words.Some(names, 2)
			marks = append(marks, tl.stretch("late", podPending, from, to, label, fmt.Sprintf("Pending from %s: %s", ui.Offset(from), label)))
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
			class, legend, label := "progressing", "Latency profile rolling out", "Progressing"
			if phase.Degraded {
				class, legend, label = "degraded", "Latency profile rejected", "Degraded"
			}
			marks = append(marks, tl.stretch(class, legend, phase.From, to, label, phase.Conditions()))
		}
	}
	for outage := range tl.Run.Outages().Values() {
		label := outage.Component.String() + " down"
		marks = append(marks, tl.stretch("outage", "Control plane component down", outage.From, outage.To, label, label+" from "+ui.Offset(outage.From)))
	}
	return marks
}
