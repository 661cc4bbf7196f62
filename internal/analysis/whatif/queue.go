package whatif

import (
	"slices"

	"github.com/kubewhen/kubewhen/internal/analysis/result"
	"github.com/kubewhen/kubewhen/internal/input/scenario"
	"github.com/kubewhen/kubewhen/internal/sim"
)

// Queue runs simulations one after another, in small steps. The zero value is empty.
type Queue struct {
	jobs    []job // The next job is last.
	added   []job // These were added by the last job, and run before the others.
	running *sim.Simulation
	current job
}

type job struct {
	start   func() *sim.Simulation
	settles bool
	then    func(*result.Run)
}

// Then adds a function to call when the work that was added before it is done, including any work that this adds in turn.
func (q *Queue) Then(do func()) { q.added = append(q.added, job{then: func(*result.Run) { do() }}) }

// Finish adds a simulation that runs to its end.
func (q *Queue) Finish(start func() *sim.Simulation, then func(*result.Run)) {
	q.added = append(q.added, job{start, false, then})
}

// Settle adds a simulation that runs until its initial state has settled.
func (q *Queue) Settle(start func() *sim.Simulation, then func(*result.Run)) {
	q.added = append(q.added, job{start, true, then})
}

// Await adds other work that runs in steps. The function reports whether any of that work is left.
func (q *Queue) Await(step func() bool) {
	q.Then(func() {
		if step() {
			q.Await(step)
		}
	})
}

// Done reports whether no work is left.
func (q *Queue) Done() bool { return q.running == nil && len(q.jobs)+len(q.added) == 0 }

// Step does a small amount of work, and reports whether any is left.
func (q *Queue) Step() bool {
	switch s := q.running; {
	case q.Done():
	case s == nil:
		q.next()
	case q.current.settles && s.HasSettled():
		q.running = nil
		q.current.then(result.Settle(s))
	case !s.Step():
		q.running = nil
		q.current.then(result.Finish(s))
	}
	return !q.Done()
}

func (q *Queue) next() {
	slices.Reverse(q.added)
	q.jobs, q.added = append(q.jobs, q.added...), nil
	last := len(q.jobs) - 1
	q.current = q.jobs[last]
	q.jobs = slices.Delete(q.jobs, last, last+1)
	if q.current.start == nil {
		q.current.then(nil)
	} else {
		q.running = q.current.start()
	}
}

// Whole calls a function with a simulation's settled start. If the Scenario constructs a placement, the input is first settled again without it.
func (q *Queue) Whole(run *result.Run, then func(settled *result.Run)) {
	if run.Spec().Placement == nil {
		then(run.Settled())
		return
	}
	q.Settle(func() *sim.Simulation {
		return sim.New(run.Input(), sim.Options{Now: run.Start(), Placement: &scenario.Placement{}})
	}, then)
}
