package view

import (
	"slices"
	"strconv"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/text/words"
)

// fewNodes is the largest cluster that is drawn whole.
const fewNodes = 6

// lane is one row of the timeline.
type lane struct {
	label            string
	action, argument string // select what it is about
	marks            []node
}

// Shapes differ, so that no mark is told by colour alone.
var (
	markFires   = legendKey{"fire", "M-1 2h2v20h-2z", "fires"}
	markSkipped = legendKey{"skip", "M-4 8l8 8M4 8l-8 8", "skipped"}
	markExpired = legendKey{"skip", "M-4 8l8 8M4 8l-8 8M-5 19h10", "past its deadline"}
	markLost    = legendKey{"skip.lost", "M-4.5 12a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0M-4 16l8-8", "lost to a clock change"}
	markDoubled = legendKey{"twice", "M0 6l5 6-5 6-5-6z", "added by a clock change"}
	markEvicted = legendKey{"evict", "M-5 0h10L0 7.5z", "pod evicted"}
	markPlaced  = legendKey{"land", "M-3.5 12a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0", "pod placed"}
)

func glyph(mark legendKey, x float64, parts ...any) node {
	return el("svg.glyph", attrs("x", percent(x)), el("path."+mark.class, parts, attrs("d", mark.shape)))
}

func (tl *timeline) mark(mark legendKey, at result.Time, title string, action node) node {
	tl.note(mark)
	return glyph(mark, tl.clock.x(at), action, tip(title))
}

// stretch is a bar of a kind. Its label has the class of the narrowest track on which it fits.
func (tl *timeline) stretch(class, kind string, from, to result.Time, label, title string) node {
	const letter, margins = 6.6, 16
	c := tl.clock
	if !c.covers(from, to) || to <= from {
		return nil
	}
	tl.note(legendKey{class: class, text: kind})
	left, right := max(0, c.x(from)), min(1, c.x(to))
	marks := group{bar(class, left, right, 4, 16, tip(title))}
	for _, track := range []int{200, 320, 480, 640, 800} {
		if label != "" && (right-left)*float64(track) > letter*float64(len(label))+margins {
			return append(marks, el("text.inside.from"+strconv.Itoa(track), attrs("x", percent(left), "dx", "8", "y", "16"), label))
		}
	}
	return marks
}

// lanes draws all of a small cluster. Of a large one it draws all schedules as one, some windows, the chosen schedule, and a page of the nodes to which something happens.
func (tl *timeline) lanes() (lanes []lane, hidden int, pager node) {
	const fewSchedules, nodesOnAPage = 8, 12
	run := tl.Run
	windows := 0
	for schedule := range run.Schedules().Values() {
		if schedule.Lasts() {
			windows++
		}
		if run.Schedules().Len() <= fewSchedules || schedule.Lasts() && windows <= fewSchedules/2 || schedule.ID() == tl.state.Schedule {
			lanes = append(lanes, lane{tl.scheduleName(schedule), "schedule", schedule.ID(), tl.scheduleMarks(schedule)})
		}
	}
	if run.Schedules().Len() > fewSchedules {
		lanes = append([]lane{{words.Count(run.Schedules().Len(), "schedule"), "tab", tabSchedules, tl.fleetMarks()}}, lanes...)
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
		return !eventful && run.Nodes().Len() > fewNodes
	})
	from, to, pager := tl.page("lanes", len(nodes), nodesOnAPage)
	for _, n := range nodes[from:to] {
		lanes = append(lanes, lane{hostName(n.Name()), "target", "node " + n.Name(), append(tl.nodeMarks(n), tl.drawPods(marks[n.ID()])...)})
	}
	return lanes, run.Nodes().Len() - len(nodes), pager
}

// pendingMarks joins the overlapping waits of pods. Those of CronJobs are on their own lanes.
func (tl *timeline) pendingMarks() (marks []node) {
	var names []string
	var from, to result.Time
	flush := func() {
		if names != nil && len(marks) < 100 {
			label := words.Some(names, 2) + " Pending"
			marks = append(marks, tl.stretch("late", "Pending", from, to, label, label+" from "+offset(from)))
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

func (tl *timeline) controlPlaneMarks() (marks []node) {
	for i, phase := range tl.Run.Phases().All() {
		if to := tl.Run.End(); phase.Progressing || phase.Degraded {
			if i+1 < tl.Run.Phases().Len() {
				to = tl.Run.Phases().At(i + 1).From
			}
			name := choose(phase.Degraded, "Degraded", "Progressing")
			marks = append(marks, tl.stretch(choose(phase.Degraded, "down", "drain"), name, phase.From, to, name, phase.Conditions()))
		}
	}
	for outage := range tl.Run.Outages().Values() {
		marks = append(marks, tl.stretch("down", "down", outage.From, outage.To, outage.Component.String()+" down", outage.Component.String()+" down"))
	}
	return marks
}
