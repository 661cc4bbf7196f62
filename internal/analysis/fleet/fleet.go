// Package fleet puts all of a simulation's schedules on one timeline. It shows when each schedule is active, and the resources that they request together.
// After the simulation's end, it uses the predicted runs.
package fleet

import (
	"slices"
	"time"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/manifest"
	"github.com/kubewhen/kubewhen/internal/kube"
	"github.com/kubewhen/kubewhen/internal/schedule"
	"github.com/kubewhen/kubewhen/internal/sim/placement"
)

// Columns is the number of time intervals in each row.
const Columns = 720

// MaxRuns limits how many runs a Picture visits, to bound its computing time. Schedules with identical runs count once.
const MaxRuns = 10_000_000

// Demand is the number of active Jobs in one minute, and the CPU and memory that they request.
type Demand struct{ Jobs, CPU, Memory int64 }

func (d *Demand) add(other Demand, times int64) {
	d.Jobs, d.CPU, d.Memory = d.Jobs+times*other.Jobs, d.CPU+times*other.CPU, d.Memory+times*other.Memory
}

// Row is one schedule.
type Row struct {
	result.Schedule
	Each         Demand // the demand of one run, which is zero for a window
	Busy         [Columns]bool
	Runs         int
	First        time.Time // when the first run starts, or zero
	AffectedRuns []schedule.AffectedRun
	// Moved is how far a DST change within the Picture shifts the schedule's runs relative to UTC.
	Moved time.Duration
}

// Peak is the first minute in which one part of the demand is at its highest.
type Peak struct {
	At time.Time
	Demand
}

// Change is a DST change in the time zone of at least one schedule.
type Change struct {
	schedule.ClockChange
	Zone                 *time.Location
	Moved, Lost, Doubled int // These count the affected schedules.
}

// Picture is the timeline of all schedules. It is computed in steps, because a month of a thousand schedules has millions of runs.
type Picture struct {
	From, To time.Time
	Rows     []*Row // one row for each schedule, until MaxRuns is reached
	// These fields are set when the Picture is done.
	Load                          [Columns]Demand // the highest demand within each column
	MostJobs, MostCPU, MostMemory Peak
	Changes                       []Change
	// Overlaps maps each window to the schedules that are active while it is open.
	Overlaps map[result.Schedule][]result.Schedule

	run     *result.Run
	steps   []Demand // how the demand changes at each minute
	alike   map[string]*pattern
	windows int // how many rows have been checked for overlaps
	traced  int // how many runs have been visited
	done    bool
}

// pattern is a set of runs. Equivalent schedules share one pattern for their runs after the simulation's end.
type pattern struct {
	Row
	minutes [][2]int32
	demand  Demand // the total for all schedules that share the pattern
}

// New prepares a Picture of the given period, with from rounded down to a whole minute. Call Step or Finish to compute it.
func New(run *result.Run, from time.Time, span time.Duration) *Picture {
	from = from.Truncate(time.Minute)
	return &Picture{From: from, To: from.Add(span), run: run, steps: make([]Demand, span/time.Minute+1),
		alike: map[string]*pattern{}, Overlaps: map[result.Schedule][]result.Schedule{}}
}

// Done reports whether the Picture is complete.
func (p *Picture) Done() bool { return p.done }

// Progress returns the fraction of the work that is done.
func (p *Picture) Progress() float64 {
	return float64(len(p.Rows)) / float64(p.run.Schedules().Len()+1)
}

// Finish computes the rest of the Picture.
func (p *Picture) Finish() *Picture {
	for p.Step() {
	}
	return p
}

// Step does a small part of the work, and reports whether any remains.
func (p *Picture) Step() bool {
	switch {
	case p.done:
	case len(p.Rows) < p.run.Schedules().Len() && p.traced < MaxRuns:
		p.addRow(p.run.Schedules().At(len(p.Rows)))
	case p.windows < len(p.Rows):
		p.findOverlaps(p.Rows[p.windows].Schedule)
		p.windows++
	default:
		p.addUp()
		p.findChanges()
		p.done, p.alike = true, nil
	}
	return !p.done
}

// Place returns the position of a time within the Picture, from 0 to 1.
func (p *Picture) Place(at time.Time) float64 {
	return float64(at.Sub(p.From)) / float64(p.To.Sub(p.From))
}

func (p *Picture) addRow(s result.Schedule) {
	run := p.run
	row := &Row{Schedule: s, Each: demandOf(run, s), AffectedRuns: run.AffectedRuns(s, p.From, p.To)}
	p.Rows = append(p.Rows, row)
	own := &pattern{demand: row.Each}
	key, shared := run.EquivalenceKey(s)
	if key == "" || shared.After(p.To) {
		key, shared = "", p.To
	} else if shared.Before(p.From) {
		shared = p.From
	}
	p.trace(own, s, p.From, shared, true)
	p.charge(own)
	row.Busy, row.Runs, row.First = own.Busy, own.Runs, own.First
	if key == "" {
		return
	}
	like := p.alike[key]
	if like == nil {
		like = &pattern{}
		p.alike[key] = like
		p.trace(like, s, shared, p.To, false)
	}
	like.demand.add(row.Each, 1)
	for column, busy := range like.Busy {
		row.Busy[column] = row.Busy[column] || busy
	}
	row.Runs += like.Runs
	if row.First.IsZero() {
		row.First = like.First
	}
}

// trace adds the runs that start in [from, to) to the pattern. If underWay is set, it also adds those that are already active at from.
func (p *Picture) trace(into *pattern, s result.Schedule, from, to time.Time, underWay bool) {
	whole, begin := p.To.Unix()-p.From.Unix(), p.From.Unix()
	var lastUntil int64
	p.run.VisitSpans(s, from, to, func(f result.Firing) bool {
		if !underWay && f.Start.Before(from) {
			return true
		}
		start := max(0, f.Start.Unix()-begin)
		until := min(whole, max(f.Until.Unix()-begin, start+1))
		if start >= whole {
			return false
		}
		for column := start * Columns / whole; column <= (until-1)*Columns/whole; column++ {
			into.Busy[column] = true
		}
		first, last := int32(start/60), int32((until+59)/60)
		// Merge consecutive runs that share a minute, so that they don't count as concurrent.
		if count := len(into.minutes); count > 0 && start >= lastUntil && first <= into.minutes[count-1][1] {
			into.minutes[count-1][1] = max(last, into.minutes[count-1][1])
		} else {
			into.minutes = append(into.minutes, [2]int32{first, last})
		}
		into.Runs++
		if into.First.IsZero() {
			into.First = f.Start
		}
		lastUntil = until
		p.traced++
		return true
	})
}

func (p *Picture) charge(runs *pattern) {
	for _, minutes := range runs.minutes {
		p.steps[minutes[0]].add(runs.demand, 1)
		p.steps[minutes[1]].add(runs.demand, -1)
	}
}

func demandOf(run *result.Run, s result.Schedule) Demand {
	if s.Workload() == result.None {
		if s.Lasts() {
			return Demand{}
		}
		return Demand{Jobs: 1}
	}
	const most = 1 << 50 // This cap keeps the sums from overflowing.
	w := run.Workload(s.Workload())
	spec := &w.CronVersion().Object.Spec.JobTemplate.Spec
	pods := min(kube.Or(spec.Parallelism, 1), manifest.MaxPods)
	pods = max(1, min(pods, kube.Or(spec.Completions, pods)))
	requests := placement.NewShape(w.Namespace(), nil, &spec.Template.Spec, nil, nil).Requests
	return Demand{1, pods * min(requests.CPU, most/pods), pods * min(requests.Memory, most/pods)}
}

func (p *Picture) addUp() {
	for _, like := range p.alike {
		p.charge(like)
	}
	var now Demand
	minutes := len(p.steps) - 1
	for minute, step := range p.steps[:minutes] {
		now.add(step, 1)
		peak := Peak{p.From.Add(time.Duration(minute) * time.Minute), now}
		if now.Jobs > p.MostJobs.Jobs {
			p.MostJobs = peak
		}
		if now.CPU > p.MostCPU.CPU {
			p.MostCPU = peak
		}
		if now.Memory > p.MostMemory.Memory {
			p.MostMemory = peak
		}
		for column := minute * Columns / minutes; column <= ((minute+1)*Columns-1)/minutes; column++ {
			highest := &p.Load[column]
			*highest = Demand{max(highest.Jobs, now.Jobs), max(highest.CPU, now.CPU), max(highest.Memory, now.Memory)}
		}
	}
}

func (p *Picture) findOverlaps(window result.Schedule) {
	if !window.Lasts() {
		return
	}
	overlaps, met := p.run.Overlaps(), map[result.Schedule]bool{}
	p.run.VisitSpans(window, p.From, p.To, func(f result.Firing) bool {
		for _, other := range overlaps.Of(window, f) {
			met[other] = other != window
		}
		return len(met) < len(p.Rows)
	})
	p.Overlaps[window] = slices.DeleteFunc(p.run.Schedules().Clone(), func(s result.Schedule) bool { return !met[s] })
}

func (p *Picture) findChanges() {
	for _, row := range p.Rows {
		for _, found := range schedule.ClockChanges(row.Zone(), p.From, p.To) {
			at := slices.IndexFunc(p.Changes, func(c Change) bool { return c.Zone == row.Zone() && c.At.Equal(found.At) })
			if at < 0 {
				at, p.Changes = len(p.Changes), append(p.Changes, Change{ClockChange: found, Zone: row.Zone()})
			}
			change := &p.Changes[at]
			if p.moves(row, found) {
				row.Moved = -found.Shift
				change.Moved++
			}
			if slices.ContainsFunc(row.AffectedRuns, func(u schedule.AffectedRun) bool { return u.Effect == schedule.Lost }) {
				change.Lost++
			} else if len(row.AffectedRuns) > 0 {
				change.Doubled++
			}
		}
	}
}

// moves reports whether the schedule follows local time, so that its runs in UTC differ from those of the week before the change.
func (p *Picture) moves(row *Row, change schedule.ClockChange) bool {
	const week, looks = 7 * 24 * time.Hour, 30
	after := change.At.Add(3 * time.Hour)
	for _, next := range schedule.Take(row.Series(), after, looks) {
		if earlier, _ := row.Series().Next(next.Add(-week - 1)); next.Sub(change.At) > week || !earlier.Equal(next.Add(-week)) {
			return !row.Times().IsInterval()
		}
	}
	return false
}

// Spans maps the name of each period that a Picture can show to its length.
var Spans = map[string]time.Duration{"day": 24 * time.Hour, "week": 7 * 24 * time.Hour, "month": 31 * 24 * time.Hour}
