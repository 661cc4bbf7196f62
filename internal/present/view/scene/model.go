package scene

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/analysis/review"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/present/say"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// Model is a finished simulation, with a cache of what has been computed from it. Playback draws the same model many times.
type Model struct {
	Run         *result.Run
	Diagnostics []manifest.Diagnostic

	replay       result.Replay
	explanations map[int]*placement.Explanation
	Departures   []result.Departure
	outlooks     []result.Outlook
	outlooksAt   result.Time
	caches       map[reflect.Type]any
}

// NewModel wraps a finished simulation.
func NewModel(run *result.Run) *Model {
	return &Model{
		Run: run, Diagnostics: say.Diagnostics(run), replay: run.Replay(),
		explanations: map[int]*placement.Explanation{}, Departures: run.Departures(), outlooksAt: -1, caches: map[reflect.Type]any{},
	}
}

// Cache returns the model's single value of type T, where a pane can keep what it has computed. It starts as the zero value.
func Cache[T any](m *Model) *T {
	key := reflect.TypeFor[T]()
	if m.caches[key] == nil {
		m.caches[key] = new(T)
	}
	return m.caches[key].(*T)
}

// Explain returns the scheduler's reasoning for the scheduling attempt with the given index.
func (m *Model) Explain(attempt int) *placement.Explanation {
	const mostKept = 64
	if m.explanations[attempt] == nil {
		if len(m.explanations) == mostKept {
			clear(m.explanations)
		}
		m.explanations[attempt] = new(m.replay.Explain(m.Run.Attempts().At(attempt)))
	}
	return m.explanations[attempt]
}

// AttemptOf returns the pod's latest scheduling attempt up to the given time, or its first attempt if there was none by then.
func (m *Model) AttemptOf(p result.Pod, at result.Time) int {
	found := p.Attempt()
	for i := p.Attempt(); i >= 0 && m.Run.Attempts().At(found).At > at && m.Run.Attempts().At(i).At >= p.Created(); i-- {
		if m.Run.Attempts().At(i).Pod == p.ID() {
			found = i
		}
	}
	return found
}

// OutlooksFor returns what would happen to each running pod if its node failed at the given time. It caches the last result.
func (m *Model) OutlooksFor(at result.Time) []result.Outlook {
	if m.outlooksAt != at {
		all := m.Run.Outlooks(at)
		m.outlooks, m.outlooksAt = make([]result.Outlook, 0, len(all)), at
		for _, never := range []bool{false, true} { // Pods that are never evicted go last, or a dump would start with pages of DaemonSet pods.
			for _, o := range all {
				if (o.Total == result.Never) == never {
					m.outlooks = append(m.outlooks, o)
				}
			}
		}
	}
	return m.outlooks
}

// Resolve parses the argument of a source link, which is a kind, an index into the simulation's list of that kind, and a path.
func (m *Model) Resolve(reference string) (item *manifest.Item, path string) {
	kind, rest, _ := strings.Cut(reference, " ")
	number, path, _ := strings.Cut(rest, " ")
	i, err := strconv.Atoi(number)
	within := func(length int) bool { return err == nil && i >= 0 && i < length }
	switch run := m.Run; {
	case kind == "pod" && within(run.Pods().Len()):
		item, spec := run.Written(run.Pod(i))
		if path == "" {
			return item, "metadata.name"
		}
		return item, spec + "." + path
	case kind == "workload" && within(run.Workloads().Len()):
		return run.Workload(run.Workload(i).Root()).Item(), path
	case kind == "claim" && within(len(run.Claims())):
		return run.Claims()[i].Item(), path
	case kind == "node" && within(run.Nodes().Len()):
		return run.Node(i).Item(), path
	case kind == "schedule" && within(run.Schedules().Len()):
		return run.Schedules().At(i).Item(), run.Schedules().At(i).Path()
	case kind == "drain" && within(len(run.Drains())):
		return run.Drain(i).Item(), run.Drain(i).Path()
	case kind == "upgrade" && within(len(run.Upgrades())):
		return run.Upgrades()[i].Item(), run.Upgrades()[i].Path()
	case kind == "finding":
		return review.Item(run, number), path
	case kind == "object" && within(len(run.Input().Items)):
		return run.Input().Items[i], path
	}
	return nil, ""
}

// Neighbor returns the time of the next or previous event from the playhead. If there is none, it returns the simulation's end or start.
func (m *Model) Neighbor(cursor result.Time, forwards bool) result.Time {
	run := m.Run
	moments := []result.Time{0, run.End()}
	next := run.EventsUntil(cursor)
	if !forwards {
		next = run.EventsUntil(cursor - 1)
	}
	for i := max(0, next-1); i < min(next+1, run.EventCount()); i++ {
		moments = append(moments, run.Event(i).At)
	}
	for s := range run.Schedules().Values() {
		if s.Workload() == result.None {
			moments = append(moments, m.nearFirings(s, cursor)...)
		}
	}
	slices.Sort(moments)
	if !forwards {
		slices.Reverse(moments)
	}
	for _, t := range moments {
		if t <= run.End() && (forwards && t > cursor || !forwards && t < cursor) {
			return t
		}
	}
	return cursor
}

// nearFirings returns the times of the runs near the playhead, for a schedule that logs no events.
// It searches backward over longer and longer periods until it finds a run.
func (m *Model) nearFirings(s result.Schedule, cursor result.Time) (moments []result.Time) {
	const most = 2000
	run := m.Run
	firings := run.Firings(s, run.Clock(cursor), run.Clock(run.End()+1), 2)
	for back := time.Minute; back/8 < cursor; back *= 8 {
		if earlier := run.Firings(s, run.Clock(cursor-back), run.Clock(cursor), most); len(earlier) > 0 || back > kube.Longest/8 {
			firings = append(firings, earlier...)
			break
		}
	}
	for _, f := range firings {
		moments = append(moments, run.Offset(f.At))
		if !f.End.IsZero() {
			moments = append(moments, run.Offset(f.Cutoff), run.Offset(f.End))
		}
	}
	return moments
}

// ZoneFor returns the one time zone in which the overview shows times of day. That is the zone of the schedules, if they share one.
// Otherwise it is UTC if the Scenario sets the start time, so that an example reads the same everywhere, and else the user's own zone.
func (m *Model) ZoneFor(reader *time.Location) *time.Location {
	name := func(s result.Schedule) string { return strings.TrimPrefix(s.Zone().String(), "Etc/") }
	switch all := m.Run.Schedules(); {
	case all.Len() > 0 && !all.ContainsFunc(func(s result.Schedule) bool { return name(s) != name(all.At(0)) }):
		return all.At(0).Zone()
	case !m.Run.Spec().Start.IsZero():
		return time.UTC
	}
	return reader
}

// HasLastingPods reports whether the input has a pod or a workload that keeps running, as opposed to only CronJobs and hooks.
func (m *Model) HasLastingPods() bool {
	return slices.ContainsFunc(m.Run.Roots(), func(w result.Workload) bool { return !w.IsCronJob() && !w.IsHook() })
}

// IsLarge reports whether the cluster has too many workloads to read through one by one.
func (m *Model) IsLarge() bool {
	const many = 15
	return len(m.Run.Roots()) >= many || m.Run.Input().HasDump && m.Run.Nodes().Len() > 0
}

// IsRealWorld reports whether the input is a cluster or an application, rather than a snippet with which someone asks about one rule.
// An application comes with Services, with objects that kubewhen doesn't model, or with the labels that charts use.
func (m *Model) IsRealWorld() bool {
	const several = 5
	input, workloads, isLabeled := m.Run.Input(), 0, false
	for _, w := range m.Run.Roots() {
		if kube.ReplicatedOf(w.Object()) != nil {
			labels := w.Object().Head().Metadata.Labels
			workloads, isLabeled = workloads+1, isLabeled || labels["app.kubernetes.io/name"]+labels["helm.sh/chart"]+labels["chart"] != ""
		}
	}
	return m.IsLarge() || input.Script == nil && (workloads >= several || workloads > 0 && (isLabeled || input.Mentions("Service") || len(input.Ignored) > 0))
}
