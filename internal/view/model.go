package view

import (
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"

	g "maragu.dev/gomponents"

	"github.com/kubewhen/kubewhen/internal/answer"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/manifest"
	"github.com/kubewhen/kubewhen/internal/placement"
	"github.com/kubewhen/kubewhen/internal/sim"
	"github.com/kubewhen/kubewhen/internal/whatif"
)

// Model is a finished run, and what has been worked out from it so far. Playback draws it many times.
type Model struct {
	Run         *sim.Run
	Diagnostics []manifest.Diagnostic

	replay       *sim.Replay
	explanations map[int]*placement.Explanation
	stories      []story
	losing       map[*sim.Schedule]bool
	delays       map[delayed]g.Node
	outlooks     []sim.Outlook
	outlooksAt   sim.Time
}

// NewModel wraps a finished run.
func NewModel(run *sim.Run) *Model {
	return &Model{
		Run: run, Diagnostics: answer.Diagnostics(run), replay: run.Replay(),
		explanations: map[int]*placement.Explanation{}, stories: tellStories(run), outlooksAt: -1, losing: map[*sim.Schedule]bool{},
		delays: map[delayed]g.Node{},
	}
}

func (m *Model) explain(attempt int) *placement.Explanation {
	const mostKept = 64
	if m.explanations[attempt] == nil {
		if len(m.explanations) == mostKept {
			clear(m.explanations)
		}
		m.explanations[attempt] = new(m.replay.Explain(&m.Run.Attempts[attempt]))
	}
	return m.explanations[attempt]
}

// attemptOf returns the pod's latest attempt up to the moment, or its first if none has been made by then.
func (m *Model) attemptOf(p *sim.Pod, at sim.Time) int {
	found := p.Attempt
	for i := p.Attempt; i >= 0 && m.Run.Attempts[found].At > at && m.Run.Attempts[i].At >= p.Created; i-- {
		if m.Run.Attempts[i].Pod == p.ID {
			found = i
		}
	}
	return found
}

func (m *Model) losesRuns(schedule *sim.Schedule) bool {
	if _, known := m.losing[schedule]; !known {
		m.losing[schedule] = whatif.LosesRuns(m.Run, schedule)
	}
	return m.losing[schedule]
}

// outlooksFor is cached while the cursor stands still.
func (m *Model) outlooksFor(at sim.Time) []sim.Outlook {
	if m.outlooksAt != at {
		all := m.Run.Outlooks(at)
		m.outlooks, m.outlooksAt = make([]sim.Outlook, 0, len(all)), at
		for _, never := range []bool{false, true} { // else a dump begins with pages of DaemonSet pods
			for _, o := range all {
				if (o.Total == sim.Never) == never {
					m.outlooks = append(m.outlooks, o)
				}
			}
		}
	}
	return m.outlooks
}

// moment is the cluster at the cursor.
type moment struct {
	pods, pending []*sim.Pod
	byNode        [][]*sim.Pod
	running       int
	disputed      []*sim.Pod    // Pending in the dump, but placed at the start here
	next          *sim.Schedule // the first to fire after the cursor, once asked for
	nextAt        time.Time
	counting      map[int]*story // by pod, once asked for
}

func (m *Model) momentAt(at sim.Time) moment {
	now := moment{byNode: make([][]*sim.Pod, len(m.Run.Nodes))}
	for _, p := range m.Run.Pods {
		if p.Created > at {
			break
		}
		if at >= p.Gone {
			continue
		}
		if now.pods = append(now.pods, p); at < p.Bound {
			now.pending = append(now.pending, p)
			continue
		}
		if now.byNode[p.Node] = append(now.byNode[p.Node], p); answer.Status(m.Run, p, at) == "Running" {
			now.running++
		}
		if p.Disputed() {
			now.disputed = append(now.disputed, p)
		}
	}
	return now
}

// selectedPod is the reader's choice; else a Pending pod, since that is what people come to ask about;
// else one that preempted; else, at the start, one that the dump shows not ready; else the latest to land.
func (s *Screen) selectedPod() (chosen *sim.Pod) {
	for _, p := range s.Run.Pods {
		if p.Name == s.State["pod"] && (chosen == nil || p.Created <= s.clock.Cursor) {
			chosen = p
		}
	}
	switch {
	case chosen != nil:
		return chosen
	case len(s.now.pending) > 0:
		return s.now.pending[0]
	case len(s.now.disputed) > 0:
		return s.now.disputed[0]
	}
	for _, e := range s.Run.Evictions {
		if e.Cause == sim.ByPreemption && e.At <= s.clock.Cursor && s.Run.Pods[e.By].Gone > s.clock.Cursor {
			return s.Run.Pods[e.By]
		}
	}
	for _, p := range s.now.pods {
		if p.Ailment() != "" && s.clock.Cursor == 0 {
			return p
		}
		if p.Attempt != sim.None && (chosen == nil || p.Bound > chosen.Bound && s.Run.Root(p).Cron == nil) {
			chosen = p
		}
	}
	if chosen == nil && len(s.now.pods) > 0 {
		return s.now.pods[0]
	}
	return chosen
}

// Resolve reads the argument of a link to the text: a kind, an index into the run's list of those, and a path.
func (m *Model) Resolve(reference string) (item *manifest.Item, path string) {
	kind, rest, _ := strings.Cut(reference, " ")
	number, path, _ := strings.Cut(rest, " ")
	i, err := strconv.Atoi(number)
	within := func(length int) bool { return err == nil && i >= 0 && i < length }
	switch run := m.Run; {
	case kind == "pod" && within(len(run.Pods)):
		item, spec := run.Written(run.Pods[i])
		if path == "" {
			return item, "metadata.name"
		}
		return item, spec + "." + path
	case kind == "node" && within(len(run.Nodes)):
		return run.Nodes[i].Item, path
	case kind == "schedule" && within(len(run.Schedules)):
		return run.Schedules[i].Item, run.Schedules[i].Path
	case kind == "drain" && within(len(run.Drains)):
		return run.Drains[i].Item, run.Drains[i].Path
	case kind == "object" && within(len(run.Input.Items)):
		return run.Input.Items[i], path
	}
	return nil, ""
}

// Neighbour returns the moment of the next event after the cursor, or of the one before it; else that end of the run.
func (m *Model) Neighbour(cursor sim.Time, forwards bool) sim.Time {
	run := m.Run
	moments := []sim.Time{0, run.End}
	i := sort.Search(len(run.Events), func(i int) bool { return run.Events[i].At > cursor || !forwards && run.Events[i].At == cursor })
	for _, near := range run.Events[max(0, i-1):min(i+1, len(run.Events))] {
		moments = append(moments, near.At)
	}
	for _, s := range run.Schedules {
		if s.Workload == sim.None {
			moments = append(moments, m.nearFirings(s, cursor)...)
		}
	}
	slices.Sort(moments)
	if !forwards {
		slices.Reverse(moments)
	}
	for _, t := range moments {
		if t <= run.End && (forwards && t > cursor || !forwards && t < cursor) {
			return t
		}
	}
	return cursor
}

// nearFirings gives the moments of a schedule that logs no events, looking back over ever longer stretches.
func (m *Model) nearFirings(s *sim.Schedule, cursor sim.Time) (moments []sim.Time) {
	const most = 2000
	run := m.Run
	firings := run.Firings(s, run.Clock(cursor), run.Clock(run.End+1), 2)
	for back := time.Minute; back/8 < cursor; back *= 8 {
		if earlier := run.Firings(s, run.Clock(cursor-back), run.Clock(cursor), most); len(earlier) > 0 || back > kube.Longest/8 {
			firings = append(firings, earlier...)
			break
		}
	}
	for _, f := range firings {
		if moments = append(moments, run.Offset(f.At)); !f.End.IsZero() {
			moments = append(moments, run.Offset(f.Cutoff), run.Offset(f.End))
		}
	}
	return moments
}
